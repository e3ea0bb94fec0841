// Draws a measure over two keys.

import { axisTicks } from "web/common/axes.js";
import { formatValue } from "web/common/numbers.js";
import { HEAT_COLOURS, NOT_FINITE_COLOUR, cssColour, hatch } from "web/sweep/colours.js";
/** @import { Palette } from "web/common/canvas.js" */
/** @import { Sample } from "web/sweep/grid.js" */
/** @import { Layout } from "web/sweep/layout.js" */
/** @import { MeasureRange } from "web/sweep/measures.js" */

/**
 * @param {Layout} layout
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {MeasureRange} range
 * @param {Sample[]} samples
 */
export function drawHeatMap(layout, context, palette, { low, high }, samples) {
  hatch(layout, context, palette, layout.area.left, layout.area.width);
  // Written as pixels: filling a rectangle for each of 200,000 cells takes seconds.
  const { width, height } = context.canvas;
  const cells = new OffscreenCanvas(width || 1, height || 1);
  const image = new ImageData(cells.width, cells.height);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = new Uint32Array(
    Uint8Array.from([...HEAT_COLOURS, NOT_FINITE_COLOUR].flatMap((rgb) => [...rgb, 255])).buffer,
  );
  const density = devicePixelRatio;
  for (const sample of samples) {
    const level = high > low ? (sample.value - low) / (high - low) : 0.5;
    const colour = colours[Number.isFinite(sample.value) ? Math.round(level * 255) : 256];
    const left = Math.round(layout.x(sample.column - 0.5) * density);
    const right = Math.max(Math.round(layout.x(sample.column + 0.5) * density), left + 1);
    const top = Math.round(layout.rowY(sample.row + 0.5) * density);
    const bottom = Math.max(Math.round(layout.rowY(sample.row - 0.5) * density), top + 1);
    for (let y = top; y < bottom; y++) pixels.fill(colour, y * width + left, y * width + right);
  }
  cells.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(cells, 0, 0, width / density, height / density);
}

/**
 * @param {Layout} layout
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {MeasureRange} range
 */
export function drawColourScale(layout, context, palette, { title, whole, low, high }) {
  const { top, height } = layout.area;
  const left = layout.area.left + layout.area.width + 12;
  const levels = whole || high === low ? Math.min(high - low + 1, 256) : 256;
  for (let level = 0; level < levels; level++) {
    context.fillStyle = cssColour(
      HEAT_COLOURS[levels > 1 ? Math.round((level / (levels - 1)) * 255) : 128],
    );
    context.fillRect(left, top, 12, height * (1 - level / levels));
  }
  const margin = whole ? 0.5 : 0;
  const ticks =
    high > low
      ? axisTicks({ title, whole, from: low - margin, to: high + margin }, height / 40)
      : [{ text: formatValue(low), along: 0.5 }];
  context.save();
  Object.assign(context, { fillStyle: palette.muted, textBaseline: "middle" });
  for (const { text, along } of ticks) {
    const y = Math.round(top + (1 - along) * height);
    context.fillRect(left + 12, y, 3, 1);
    context.fillText(text, left + 18, y, 36);
  }
  context.rotate(-Math.PI / 2);
  context.textAlign = "center";
  context.fillText(title, -top - height / 2, left + 62, height);
  context.restore();
}
