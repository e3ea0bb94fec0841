// Draws a measure over one key.

import { SHAPES, drawShape } from "web/common/shapes.js";
import { NOT_FINITE_COLOUR, cssColour, hatch } from "web/sweep/colours.js";
/** @import { Palette } from "web/common/canvas.js" */
/** @import { Sample } from "web/sweep/grid.js" */
/** @import { Layout } from "web/sweep/layout.js" */

/**
 * @param {Layout} layout
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {Sample[]} samples
 */
export function drawPlot(layout, context, palette, samples) {
  let previous = -1;
  for (const column of [...samples.map((sample) => sample.column), layout.columns]) {
    const [left, right] = [layout.x(previous + 0.5), layout.x(column - 0.5)];
    if (right - left >= 1) hatch(layout, context, palette, left, right - left);
    previous = column;
  }
  const finite = samples.filter(({ value }) => Number.isFinite(value));
  const roomy = layout.area.width / layout.columns >= 4;
  // A line through more points than there are pixels is slow to draw, and shows no more than they
  // do.
  if (layout.columns <= 4 * layout.area.width) {
    context.beginPath();
    finite.forEach((sample, index) => {
      if (finite[index - 1]?.column === sample.column - 1)
        context.lineTo(layout.x(sample.column), layout.y(sample));
      else context.moveTo(layout.x(sample.column), layout.y(sample));
    });
    Object.assign(context, { strokeStyle: palette.series[0], lineWidth: 1.5 });
    context.stroke();
  }
  const drawn = new Set();
  for (const sample of samples) {
    const [x, y] = [layout.x(sample.column), layout.y(sample)];
    const failed = sample.variant.failed.length > 0;
    // One point of each kind to a square of three pixels is all that can be seen.
    const place = (Math.round(x / 3) * 4096 + Math.round(y / 3)) * 2 + Number(failed);
    if (drawn.has(place)) continue;
    drawn.add(place);
    const colour = failed ? palette.failure : palette.series[0];
    if (!Number.isFinite(sample.value)) {
      context.fillStyle = cssColour(NOT_FINITE_COLOUR);
      context.fillRect(x - 1, layout.area.top, 2, layout.area.height);
    } else if (roomy || samples.length < 200) {
      drawShape(context, failed ? SHAPES.failure : SHAPES.dot, x, y, colour);
    } else {
      context.fillStyle = colour;
      context.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }
}
