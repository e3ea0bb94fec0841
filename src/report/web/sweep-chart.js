// Draws one measure over one key as a plot, or over two as a heat map.
/* exported Chart */

/** @typedef {{key: string, from: number, to: number, steps: number}} SweptKey */
/**
 * @typedef {{title: string, whole: boolean, low: number, high: number}} MeasureRange Of a measure's
 *   finite values.
 */
/** @typedef {{column: number, row: number}} Cell Steps along the two axes. A plot has one row. */
/** @typedef {Cell & {value: number, variant: Variant}} Sample */

/** Stops of viridis, which reads the same to the colour-blind and in grey. */
const HEAT_STOPS = [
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
const HEAT_COLOURS = Array.from({ length: 256 }, (_, level) => {
  const place = (level / 255) * (HEAT_STOPS.length - 1);
  const stop = Math.min(Math.floor(place), HEAT_STOPS.length - 2);
  return HEAT_STOPS[stop].map((low, channel) =>
    Math.round(low + (HEAT_STOPS[stop + 1][channel] - low) * (place - stop)),
  );
});
const NOT_FINITE_COLOUR = [204, 121, 167];

/** @param {number[]} rgb */
function cssColour(rgb) {
  return `rgb(${rgb.join(" ")})`;
}

/** @param {SweptKey} key @param {number} step */
function keyValue({ from, to, steps }, step) {
  return steps > 1 ? from + ((to - from) * step) / (steps - 1) : from;
}

/** @param {SweptKey} key */
function keyTitle({ key }) {
  if (key.endsWith(".at")) return `${key} (s)`;
  if (key.startsWith("camera.")) return `${key} (degrees)`;
  return /\.(position|min|max|warp)\.[xyz]$/.test(key) ? `${key} (units)` : key;
}

/**
 * Half a step wider than the key at each end, so that each step has a whole cell.
 * @param {SweptKey} key
 * @returns {Axis}
 */
function keyAxis(key) {
  const half = (keyValue(key, 1) - key.from) / 2 || 0.5;
  const stop = (/** @type {number} */ step) => Number(formatValue(keyValue(key, step), 4));
  // With few steps, round ticks would fall between the cells.
  const hasFewSteps = key.steps <= 12 && Math.abs(half) > 1e-3;
  const stops = hasFewSteps
    ? Array.from({ length: key.steps }, (_, step) => stop(step))
    : undefined;
  return {
    title: keyTitle(key),
    from: key.from - half,
    to: keyValue(key, key.steps - 1) + half,
    stops,
  };
}

/** @param {MeasureRange} range @returns {Axis} */
function measureAxis({ title, whole, low, high }) {
  const margin = (high - low) * 0.06 || Math.max(1, Math.abs(low) * 0.06);
  return { title, whole, from: low - margin, to: high + margin };
}

class Chart {
  canvas = element("canvas");
  cursor = element("div", { id: "cursor" });
  node = element(
    "div",
    { id: "chart", tabindex: 0, role: "application" },
    this.canvas,
    this.cursor,
  );
  /** @type {Area} */
  area = { left: 0, top: 0, width: 1, height: 1 };
  columns = 1;
  rows = 1;
  /** The vertical axis of a plot; null for a heat map. @type {Axis | null} */
  valueAxis = null;

  /** @param {number} column */
  x(column) {
    return this.area.left + ((column + 0.5) / this.columns) * this.area.width;
  }

  /** @param {number} row */
  rowY(row) {
    return this.area.top + (1 - (row + 0.5) / this.rows) * this.area.height;
  }

  /** @param {Cell & {value?: number}} cell */
  y({ row, value = NaN }) {
    const { area, valueAxis } = this;
    if (!valueAxis || !Number.isFinite(value)) return this.rowY(row);
    return area.top + ((valueAxis.to - value) / (valueAxis.to - valueAxis.from)) * area.height;
  }

  /**
   * @param {SweptKey} across
   * @param {SweptKey | undefined} up
   * @param {MeasureRange} range
   * @param {Sample[]} samples In grid order.
   */
  draw(across, up, range, samples) {
    const context = prepareCanvas(this.canvas);
    const palette = readPalette();
    const { clientWidth, clientHeight } = this.canvas;
    this.area = {
      left: 58,
      top: 8,
      width: Math.max(clientWidth - (up ? 140 : 72), 1),
      height: clientHeight - 42,
    };
    this.columns = across.steps;
    this.rows = up?.steps ?? 1;
    this.valueAxis = up ? null : measureAxis(range);
    const subject = up
      ? `Heat map of ${range.title} over ${across.key} and ${up.key}`
      : `Plot of ${range.title} against ${across.key}`;
    this.node.setAttribute("aria-label", `${subject}. The arrow keys choose a variant.`);
    drawAxes(context, palette, this.area, keyAxis(across), up ? keyAxis(up) : measureAxis(range));
    if (up) {
      this.drawHeatMap(context, palette, range, samples);
      if (samples.length) this.drawColourScale(context, palette, range);
    } else {
      this.drawPlot(context, palette, samples);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Palette} palette
   * @param {number} left
   * @param {number} width
   */
  hatch(context, palette, left, width) {
    const { top, height } = this.area;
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
   * @param {CanvasRenderingContext2D} context
   * @param {Palette} palette
   * @param {Sample[]} samples
   */
  drawPlot(context, palette, samples) {
    let previous = -1;
    for (const column of [...samples.map((sample) => sample.column), this.columns]) {
      const [left, right] = [this.x(previous + 0.5), this.x(column - 0.5)];
      if (right - left >= 1) this.hatch(context, palette, left, right - left);
      previous = column;
    }
    const finite = samples.filter(({ value }) => Number.isFinite(value));
    const roomy = this.area.width / this.columns >= 4;
    // A line through more points than there are pixels is slow to draw, and shows no more than they
    // do.
    if (this.columns <= 4 * this.area.width) {
      context.beginPath();
      finite.forEach((sample, index) => {
        if (finite[index - 1]?.column === sample.column - 1)
          context.lineTo(this.x(sample.column), this.y(sample));
        else context.moveTo(this.x(sample.column), this.y(sample));
      });
      Object.assign(context, { strokeStyle: palette.series[0], lineWidth: 1.5 });
      context.stroke();
    }
    const drawn = new Set();
    for (const sample of samples) {
      const [x, y] = [this.x(sample.column), this.y(sample)];
      const failed = sample.variant.failed > 0;
      // One point of each kind to a square of three pixels is all that can be seen.
      const place = (Math.round(x / 3) * 4096 + Math.round(y / 3)) * 2 + Number(failed);
      if (drawn.has(place)) continue;
      drawn.add(place);
      const colour = failed ? palette.failure : palette.series[0];
      if (!Number.isFinite(sample.value)) {
        context.fillStyle = cssColour(NOT_FINITE_COLOUR);
        context.fillRect(x - 1, this.area.top, 2, this.area.height);
      } else if (roomy || samples.length < 200) {
        drawShape(context, failed ? SHAPES.failure : SHAPES.dot, x, y, colour);
      } else {
        context.fillStyle = colour;
        context.fillRect(x - 1.5, y - 1.5, 3, 3);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Palette} palette
   * @param {MeasureRange} range
   * @param {Sample[]} samples
   */
  drawHeatMap(context, palette, { low, high }, samples) {
    this.hatch(context, palette, this.area.left, this.area.width);
    // Written as pixels: filling a rectangle for each of 200,000 cells takes seconds.
    const { width, height } = this.canvas;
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
      const left = Math.round(this.x(sample.column - 0.5) * density);
      const right = Math.max(Math.round(this.x(sample.column + 0.5) * density), left + 1);
      const top = Math.round(this.rowY(sample.row + 0.5) * density);
      const bottom = Math.max(Math.round(this.rowY(sample.row - 0.5) * density), top + 1);
      for (let y = top; y < bottom; y++) pixels.fill(colour, y * width + left, y * width + right);
    }
    cells.getContext("2d")?.putImageData(image, 0, 0);
    context.drawImage(cells, 0, 0, width / density, height / density);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Palette} palette
   * @param {MeasureRange} range
   */
  drawColourScale(context, palette, { title, whole, low, high }) {
    const { top, height } = this.area;
    const left = this.area.left + this.area.width + 12;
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

  /**
   * The cell under the pointer. Where cells are too small to aim at, a sample close by wins.
   * @param {PointerEvent} event @param {Sample[]} samples @returns {Cell}
   */
  cellUnder(event, samples) {
    const { x, y } = pointerPosition(event, this.canvas);
    const { left, top, width, height } = this.area;
    let best = {
      column: clamp(Math.floor(((x - left) / width) * this.columns), 0, this.columns - 1),
      row: clamp(Math.floor((1 - (y - top) / height) * this.rows), 0, this.rows - 1),
    };
    if (Math.min(width / this.columns, height / this.rows) >= 3) return best;
    let bestSquared = 6 ** 2;
    for (const sample of samples) {
      const squared =
        (this.x(sample.column) - x) ** 2 + (this.valueAxis ? 0 : (this.y(sample) - y) ** 2);
      if (squared < bestSquared) [best, bestSquared] = [sample, squared];
    }
    return best;
  }

  /** @param {Cell | Sample} cell */
  pointAt(cell) {
    const cellSize = [this.area.width / this.columns, this.area.height / this.rows];
    const [width, height] = this.valueAxis
      ? [16, 16]
      : cellSize.map((size) => Math.max(size + 2, 9));
    this.cursor.classList.toggle("point", this.valueAxis !== null);
    Object.assign(this.cursor.style, {
      left: `${this.x(cell.column)}px`,
      top: `${this.y(cell)}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
