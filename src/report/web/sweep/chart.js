// Draws a measure as a line plot over one key or a heat map over two, with a cursor on the selected
// variant.

import {
  SHAPES,
  axisTicks,
  drawAxes,
  drawShape,
  prepareCanvas,
  readPalette,
} from "web/common/charts.js";
import { element } from "web/common/dom.js";
import { clamp, formatValue } from "web/common/numbers.js";
import { keyAxis } from "web/sweep/data.js";
import { measureAxis } from "web/sweep/measures.js";
/** @import { Axis, Palette, Rect } from "web/common/charts.js" */
/** @import { Cell, Sample, SweptKey } from "web/sweep/data.js" */
/** @import { MeasureRange } from "web/sweep/measures.js" */

/** Maps grid cells to pixels, and back. */
class ChartLayout {
  /**
   * @param {Rect} area @param {number} columns @param {number} rows
   * @param {Axis | null} valueAxis The vertical axis of a plot; null for a heat map.
   */
  constructor(area, columns, rows, valueAxis) {
    this.area = area;
    this.columns = columns;
    this.rows = rows;
    this.valueAxis = valueAxis;
  }

  /** @param {number} column */
  columnX(column) {
    return this.area.left + ((column + 0.5) / this.columns) * this.area.width;
  }

  /** @param {number} row */
  rowY(row) {
    return this.area.top + (1 - (row + 0.5) / this.rows) * this.area.height;
  }

  /** @param {Cell & {value?: number}} cell */
  sampleY({ row, value = NaN }) {
    const { area, valueAxis } = this;
    if (!valueAxis || !Number.isFinite(value)) return this.rowY(row);
    return area.top + ((valueAxis.to - value) / (valueAxis.to - valueAxis.from)) * area.height;
  }

  /**
   * Hit testing. If cells are too small to aim at, it snaps to a nearby sample.
   * @param {{x: number, y: number}} pointer @param {Sample[]} samples
   * @returns {Cell}
   */
  cellAt({ x, y }, samples) {
    const { left, top, width, height } = this.area;
    let best = {
      column: clamp(Math.floor(((x - left) / width) * this.columns), 0, this.columns - 1),
      row: clamp(Math.floor((1 - (y - top) / height) * this.rows), 0, this.rows - 1),
    };
    if (Math.min(width / this.columns, height / this.rows) >= 3) return best;
    let bestSquared = 6 ** 2;
    for (const sample of samples) {
      const squared =
        (this.columnX(sample.column) - x) ** 2 +
        (this.valueAxis ? 0 : (this.sampleY(sample) - y) ** 2);
      if (squared < bestSquared) [best, bestSquared] = [sample, squared];
    }
    return best;
  }
}

/** The viridis colour map, which stays readable in greyscale and with colour blindness. */
const VIRIDIS_STOPS = [
  [68, 1, 84],
  [71, 45, 123],
  [59, 82, 139],
  [44, 114, 142],
  [33, 145, 140],
  [40, 174, 128],
  [94, 201, 98],
  [173, 220, 48],
  [253, 231, 37],
];

const COLOUR_MAP = Array.from({ length: 256 }, (_, level) => {
  const position = (level / 255) * (VIRIDIS_STOPS.length - 1);
  const stop = Math.min(Math.floor(position), VIRIDIS_STOPS.length - 2);
  return VIRIDIS_STOPS[stop].map((low, channel) =>
    Math.round(low + (VIRIDIS_STOPS[stop + 1][channel] - low) * (position - stop)),
  );
});

export const NOT_FINITE_COLOUR = [204, 121, 167];

export const HATCH_SHAPE = "M-6-1-1-6H1L-6 1ZM-6 5 5-6H6V-5L-5 6H-6ZM-1 6 6-1V1L1 6Z";

/** @param {number[]} rgb */
export function cssColour(rgb) {
  return `rgb(${rgb.join(" ")})`;
}

/**
 * @param {ChartLayout} layout @param {CanvasRenderingContext2D} context @param {Palette} palette
 * @param {number} left @param {number} width
 */
function drawHatching(layout, context, palette, left, width) {
  const { top, height } = layout.area;
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  context.beginPath();
  for (let x = left - height - (left % 8); x < left + width; x += 8) {
    context.moveTo(x, top + height);
    context.lineTo(x + height, top);
  }
  Object.assign(context, { strokeStyle: palette.line, lineWidth: 1 });
  context.stroke();
  context.restore();
}

/**
 * @param {ChartLayout} layout @param {CanvasRenderingContext2D} context @param {Palette} palette
 * @param {Sample[]} samples
 */
function drawLinePlot(layout, context, palette, samples) {
  let previous = -1;
  for (const column of [...samples.map((sample) => sample.column), layout.columns]) {
    const [left, right] = [layout.columnX(previous + 0.5), layout.columnX(column - 0.5)];
    if (right - left >= 1) drawHatching(layout, context, palette, left, right - left);
    previous = column;
  }
  const finite = samples.filter(({ value }) => Number.isFinite(value));
  const hasRoomForMarkers = layout.area.width / layout.columns >= 4;
  // Skip the line if there are far more points than pixels: it is slow and adds nothing.
  if (layout.columns <= 4 * layout.area.width) {
    context.beginPath();
    finite.forEach((sample, index) => {
      if (finite[index - 1]?.column === sample.column - 1)
        context.lineTo(layout.columnX(sample.column), layout.sampleY(sample));
      else context.moveTo(layout.columnX(sample.column), layout.sampleY(sample));
    });
    Object.assign(context, { strokeStyle: palette.series[0], lineWidth: 1.5 });
    context.stroke();
  }
  const drawn = new Set();
  for (const sample of samples) {
    const [x, y] = [layout.columnX(sample.column), layout.sampleY(sample)];
    const failed = sample.variant.failed.length > 0;
    // Draw at most one passing and one failing point in each 3×3 block of pixels.
    const bucket = (Math.round(x / 3) * 4096 + Math.round(y / 3)) * 2 + Number(failed);
    if (drawn.has(bucket)) continue;
    drawn.add(bucket);
    const colour = failed ? palette.failure : palette.series[0];
    if (!Number.isFinite(sample.value)) {
      context.fillStyle = cssColour(NOT_FINITE_COLOUR);
      context.fillRect(x - 1, layout.area.top, 2, layout.area.height);
    } else if (hasRoomForMarkers || samples.length < 200) {
      drawShape(context, failed ? SHAPES.failure : SHAPES.dot, x, y, colour);
    } else {
      context.fillStyle = colour;
      context.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }
}

/**
 * @param {ChartLayout} layout @param {CanvasRenderingContext2D} context @param {Palette} palette
 * @param {MeasureRange} range @param {Sample[]} samples
 */
function drawHeatMap(layout, context, palette, { low, high }, samples) {
  drawHatching(layout, context, palette, layout.area.left, layout.area.width);
  // Write pixels directly: `fillRect` for each of 200,000 cells takes seconds.
  const { width, height } = context.canvas;
  const cells = new OffscreenCanvas(width || 1, height || 1);
  const image = new ImageData(cells.width, cells.height);
  const pixels = new Uint32Array(image.data.buffer);
  const colours = new Uint32Array(
    Uint8Array.from([...COLOUR_MAP, NOT_FINITE_COLOUR].flatMap((rgb) => [...rgb, 255])).buffer,
  );
  const pixelRatio = devicePixelRatio;
  for (const sample of samples) {
    const level = high > low ? (sample.value - low) / (high - low) : 0.5;
    const colour = colours[Number.isFinite(sample.value) ? Math.round(level * 255) : 256];
    const left = Math.round(layout.columnX(sample.column - 0.5) * pixelRatio);
    const right = Math.max(Math.round(layout.columnX(sample.column + 0.5) * pixelRatio), left + 1);
    const top = Math.round(layout.rowY(sample.row + 0.5) * pixelRatio);
    const bottom = Math.max(Math.round(layout.rowY(sample.row - 0.5) * pixelRatio), top + 1);
    for (let y = top; y < bottom; y++) pixels.fill(colour, y * width + left, y * width + right);
  }
  cells.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(cells, 0, 0, width / pixelRatio, height / pixelRatio);
}

/**
 * @param {ChartLayout} layout @param {CanvasRenderingContext2D} context @param {Palette} palette
 * @param {MeasureRange} range
 */
function drawColourScale(layout, context, palette, { title, isInteger, low, high }) {
  const { top, height } = layout.area;
  const left = layout.area.left + layout.area.width + 12;
  const levels = isInteger || high === low ? Math.min(high - low + 1, 256) : 256;
  for (let level = 0; level < levels; level++) {
    context.fillStyle = cssColour(
      COLOUR_MAP[levels > 1 ? Math.round((level / (levels - 1)) * 255) : 128],
    );
    context.fillRect(left, top, 12, height * (1 - level / levels));
  }
  const margin = isInteger ? 0.5 : 0;
  const ticks =
    high > low
      ? axisTicks({ title, isInteger, from: low - margin, to: high + margin }, height / 40)
      : [{ text: formatValue(low), fraction: 0.5 }];
  context.save();
  Object.assign(context, { fillStyle: palette.muted, textBaseline: "middle" });
  for (const { text, fraction } of ticks) {
    const y = Math.round(top + (1 - fraction) * height);
    context.fillRect(left + 12, y, 3, 1);
    context.fillText(text, left + 18, y, 36);
  }
  context.rotate(-Math.PI / 2);
  context.textAlign = "center";
  context.fillText(title, -top - height / 2, left + 62, height);
  context.restore();
}

export class Chart {
  canvas = element("canvas");
  cursor = element("div", { id: "cursor" });
  node = element(
    "div",
    { id: "chart", tabindex: 0, role: "application" },
    this.canvas,
    this.cursor,
  );
  layout = new ChartLayout({ left: 0, top: 0, width: 1, height: 1 }, 1, 1, null);

  /**
   * @param {SweptKey} xKey @param {SweptKey | undefined} yKey @param {MeasureRange} range
   * @param {Sample[]} samples In grid order.
   */
  draw(xKey, yKey, range, samples) {
    const context = prepareCanvas(this.canvas);
    const palette = readPalette();
    const { clientWidth, clientHeight } = this.canvas;
    const area = {
      left: 58,
      top: 8,
      width: Math.max(clientWidth - (yKey ? 140 : 72), 1),
      height: clientHeight - 42,
    };
    this.layout = new ChartLayout(
      area,
      xKey.steps,
      yKey?.steps ?? 1,
      yKey ? null : measureAxis(range),
    );
    const subject = yKey
      ? `Heat map of ${range.title} over ${xKey.key} and ${yKey.key}`
      : `Plot of ${range.title} against ${xKey.key}`;
    this.node.setAttribute("aria-label", `${subject}. The arrow keys choose a variant.`);
    drawAxes(context, palette, area, keyAxis(xKey), yKey ? keyAxis(yKey) : measureAxis(range));
    if (yKey) {
      drawHeatMap(this.layout, context, palette, range, samples);
      if (samples.length) drawColourScale(this.layout, context, palette, range);
    } else {
      drawLinePlot(this.layout, context, palette, samples);
    }
  }

  /** @param {Cell | Sample} cell */
  moveCursor(cell) {
    const { layout } = this;
    const cellSize = [layout.area.width / layout.columns, layout.area.height / layout.rows];
    const [width, height] = layout.valueAxis
      ? [16, 16]
      : cellSize.map((size) => Math.max(size + 2, 9));
    this.cursor.classList.toggle("point", layout.valueAxis !== null);
    Object.assign(this.cursor.style, {
      left: `${layout.columnX(cell.column)}px`,
      top: `${layout.sampleY(cell)}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
