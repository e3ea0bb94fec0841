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
/** @import { Axis } from "web/common/charts.js" */
/** @import { Cell, Sample, SweptKey } from "web/sweep/data.js" */
/** @import { MeasureRange } from "web/sweep/measures.js" */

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

/** @param {Chart} chart @param {number} left @param {number} width */
function drawHatching({ area, context, palette }, left, width) {
  const { top, height } = area;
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

/** @param {Chart} chart @param {Sample[]} samples */
function drawLinePlot(chart, samples) {
  const { context, palette } = chart;
  let previous = -1;
  for (const column of [...samples.map((sample) => sample.column), chart.columns]) {
    const [left, right] = [chart.columnX(previous + 0.5), chart.columnX(column - 0.5)];
    if (right - left >= 1) drawHatching(chart, left, right - left);
    previous = column;
  }
  const finite = samples.filter(({ value }) => Number.isFinite(value));
  const hasRoomForMarkers = chart.area.width / chart.columns >= 4;
  // Skip the line if there are far more points than pixels: it is slow and adds nothing.
  if (chart.columns <= 4 * chart.area.width) {
    context.beginPath();
    finite.forEach((sample, index) => {
      if (finite[index - 1]?.column === sample.column - 1)
        context.lineTo(chart.columnX(sample.column), chart.sampleY(sample));
      else context.moveTo(chart.columnX(sample.column), chart.sampleY(sample));
    });
    Object.assign(context, { strokeStyle: palette.series[0], lineWidth: 1.5 });
    context.stroke();
  }
  const drawn = new Set();
  for (const sample of samples) {
    const [x, y] = [chart.columnX(sample.column), chart.sampleY(sample)];
    const failed = sample.variant.failed.length > 0;
    // Draw at most one passing and one failing point in each 3×3 block of pixels.
    const bucket = (Math.round(x / 3) * 4096 + Math.round(y / 3)) * 2 + Number(failed);
    if (drawn.has(bucket)) continue;
    drawn.add(bucket);
    const colour = failed ? palette.failure : palette.series[0];
    if (!Number.isFinite(sample.value)) {
      context.fillStyle = cssColour(NOT_FINITE_COLOUR);
      context.fillRect(x - 1, chart.area.top, 2, chart.area.height);
    } else if (hasRoomForMarkers || samples.length < 200) {
      drawShape(context, failed ? SHAPES.failure : SHAPES.dot, x, y, colour);
    } else {
      context.fillStyle = colour;
      context.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }
}

/** @param {Chart} chart @param {MeasureRange} range @param {Sample[]} samples */
function drawHeatMap(chart, { low, high }, samples) {
  const { area, context } = chart;
  drawHatching(chart, area.left, area.width);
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
    const left = Math.round(chart.columnX(sample.column - 0.5) * pixelRatio);
    const right = Math.max(Math.round(chart.columnX(sample.column + 0.5) * pixelRatio), left + 1);
    const top = Math.round(chart.rowY(sample.row + 0.5) * pixelRatio);
    const bottom = Math.max(Math.round(chart.rowY(sample.row - 0.5) * pixelRatio), top + 1);
    for (let y = top; y < bottom; y++) pixels.fill(colour, y * width + left, y * width + right);
  }
  cells.getContext("2d")?.putImageData(image, 0, 0);
  context.drawImage(cells, 0, 0, width / pixelRatio, height / pixelRatio);
}

/** @param {Chart} chart @param {MeasureRange} range */
function drawColourScale({ area, context, palette }, { title, isInteger, low, high }) {
  const { top, height } = area;
  const left = area.left + area.width + 12;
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
  context = prepareCanvas(this.canvas);
  palette = readPalette();
  area = { left: 58, top: 8, width: 1, height: 1 };
  columns = 1;
  rows = 1;
  /** The vertical axis of a line plot; null for a heat map. @type {Axis | null} */
  valueAxis = null;

  /**
   * @param {SweptKey} xKey @param {SweptKey | undefined} yKey @param {MeasureRange} range
   * @param {Sample[]} samples In grid order.
   */
  draw(xKey, yKey, range, samples) {
    this.context = prepareCanvas(this.canvas);
    this.palette = readPalette();
    this.area.width = Math.max(this.canvas.clientWidth - (yKey ? 140 : 72), 1);
    this.area.height = this.canvas.clientHeight - 42;
    this.columns = xKey.steps;
    this.rows = yKey?.steps ?? 1;
    this.valueAxis = yKey ? null : measureAxis(range);
    const subject = yKey
      ? `Heat map of ${range.title} over ${xKey.key} and ${yKey.key}`
      : `Plot of ${range.title} against ${xKey.key}`;
    this.node.setAttribute("aria-label", `${subject}. The arrow keys choose a variant.`);
    const yAxis = yKey ? keyAxis(yKey) : measureAxis(range);
    drawAxes(this.context, this.palette, this.area, keyAxis(xKey), yAxis);
    if (yKey) {
      drawHeatMap(this, range, samples);
      if (samples.length) drawColourScale(this, range);
    } else {
      drawLinePlot(this, samples);
    }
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

  /** @param {Cell | Sample} cell */
  moveCursor(cell) {
    const cellSize = [this.area.width / this.columns, this.area.height / this.rows];
    const [width, height] = this.valueAxis
      ? [16, 16]
      : cellSize.map((size) => Math.max(size + 2, 9));
    this.cursor.classList.toggle("point", this.valueAxis !== null);
    Object.assign(this.cursor.style, {
      left: `${this.columnX(cell.column)}px`,
      top: `${this.sampleY(cell)}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
