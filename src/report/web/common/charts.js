// Drawing helpers for the replay and the sweep: high-DPI canvases, the theme's colours, axes,
// markers and legends.

import { element, svgElement } from "web/common/dom.js";
import { clamp } from "web/common/numbers.js";
/** @import { Attributes } from "web/common/dom.js" */

/** @typedef {{left: number, top: number, width: number, height: number}} Rect In CSS pixels. */
/** @typedef {ReturnType<typeof readPalette>} Palette */

const CANVAS_FONT = '11px system-ui, "Liberation Sans", sans-serif';

export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    card: read("card"),
    ink: read("ink"),
    muted: read("muted"),
    line: read("line"),
    grid: read("grid"),
    solid: read("solid"),
    solidEdge: read("solid-edge"),
    failure: read("failure"),
    series: [0, 1, 2, 3, 4, 5].map((index) => read(`series-${index}`)),
  };
}

/** @param {number} index */
export function seriesDashes(index) {
  return [[], [9, 4], [2, 2], [9, 3, 2, 3], [13, 6], [2, 7]][index % 6];
}

/** @param {number} index */
export function seriesColour(index) {
  return `var(--series-${index % 6})`;
}

/** Clears a canvas, and scales it to the device pixel ratio. @param {HTMLCanvasElement} canvas */
export function prepareCanvas(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = CANVAS_FONT;
  context.lineJoin = "round";
  context.setLineDash([]);
  return context;
}

/**
 * Calls `redraw` when the size, colour scheme or pixel ratio changes.
 * @param {Element} node @param {() => void} redraw @param {AbortSignal} [signal] Unsubscribes.
 */
export function onAppearanceChange(node, redraw, signal) {
  const observer = new ResizeObserver(redraw);
  observer.observe(node);
  signal?.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
  const watchPixelRatio = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      () => {
        redraw();
        watchPixelRatio();
      },
      { once: true, signal },
    );
  watchPixelRatio();
}

/**
 * @typedef {{title: string, from: number, to: number, isInteger?: boolean,
 *   fixedTicks?: number[], labels?: string[]}} Axis With `labels`, it is categorical: each has the
 *   position of its index.
 */

/**
 * The axis's fixed ticks if they fit, or else ticks at round values. `fraction` is the position
 * along the axis, from 0 to 1.
 * @param {Axis} axis
 * @param {number} maxTicks An approximate limit.
 */
export function axisTicks({ from, to, isInteger, fixedTicks, labels }, maxTicks) {
  const format = (/** @type {number} */ value) =>
    labels?.[value] ?? (Math.abs(value) >= 1e6 ? value.toExponential() : String(value));
  const tick = (/** @type {number} */ value) => ({
    text: format(value).replace(/^-/, "−"),
    fraction: (value - from) / (to - from),
  });
  if (labels) {
    const stride = Math.ceil(labels.length / Math.max(maxTicks, 1));
    return [...labels.keys()].filter((index) => index % stride === 0).map(tick);
  }
  if (fixedTicks && fixedTicks.length <= maxTicks) return fixedTicks.map(tick);
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const minStep = Math.max((high - low) / Math.max(maxTicks, 2), isInteger ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= minStep) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const count = clamp(Math.floor(high / step + 1e-9) - first + 1, 0, 100) || 0;
  return Array.from({ length: count }, (_, index) =>
    tick(Number(((first + index) * step).toPrecision(12))),
  );
}

/**
 * Draws a grid in the area, and ticks and titles to its left and below it.
 * @param {CanvasRenderingContext2D} context @param {Palette} palette @param {Rect} area
 * @param {Axis} xAxis @param {Axis} yAxis
 */
export function drawAxes(context, palette, area, xAxis, yAxis) {
  const bottom = area.top + area.height;
  /** @type {(text: string, x: number, y: number, maxWidth?: number) => void} */
  const drawLabel = (text, x, y, maxWidth) => {
    context.fillStyle = palette.muted;
    context.fillText(text, x, y, maxWidth);
  };
  context.save();
  context.textBaseline = "middle";
  context.textAlign = "right";
  for (const { text, fraction } of axisTicks(yAxis, area.height / 30)) {
    const y = Math.round(bottom - fraction * area.height);
    context.fillStyle = palette.grid;
    context.fillRect(area.left - 3, y, area.width + 3, 1);
    drawLabel(text, area.left - 6, y, area.left - 20);
  }
  context.textAlign = "center";
  for (const { text, fraction } of axisTicks(xAxis, area.width / 55)) {
    const x = Math.round(area.left + fraction * area.width);
    context.fillStyle = palette.grid;
    context.fillRect(x, area.top, 1, area.height + 3);
    drawLabel(text, x, bottom + 11);
  }
  context.strokeStyle = palette.line;
  context.lineWidth = 1;
  context.strokeRect(area.left - 0.5, area.top - 0.5, area.width + 1, area.height + 1);
  drawLabel(xAxis.title, area.left + area.width / 2, bottom + 25, area.width);
  context.rotate(-Math.PI / 2);
  drawLabel(yAxis.title, -area.top - area.height / 2, 7, area.height);
  context.restore();
}

/** SVG paths centred on the origin. They differ in shape, so that none relies on colour alone. */
export const SHAPES = {
  jump: "M0-5.5 5.5 4.5H-5.5Z",
  teleport: "M0-6 6 0 0 6-6 0Z",
  failure: "M-5.5-3.5l2-2L0-2l3.5-3.5 2 2L2 0l3.5 3.5-2 2L0 2l-3.5 3.5-2-2L-2 0Z",
  failsafe: "M0-6 6 0 0 6-6 0ZM0-2.5-2.5 0 0 2.5 2.5 0Z",
  violation: "M-2-7H2L1.2 2H-1.2ZM-2 3.5H2V7H-2Z",
  remark: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M-3 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0",
  divergence: "M-1 7V1L-6-4l1.5-1.5L0-1l4.5-4.5L6-4 1 1V7Z",
  target: "M-5-1H-1V-5H1V-1H5V1H1V5H-1V1H-5Z",
  input: "M-3.5-3.5H3.5V3.5H-3.5Z",
  found: "M0-7 2-2.4 7-2 3.2 1.3 4.3 6.2 0 3.6-4.3 6.2-3.2 1.3-7-2-2-2.4Z",
  square: "M-5-5H5V5H-5Z",
  dot: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
};

/**
 * @param {CanvasRenderingContext2D} context @param {string} shape @param {number} x
 * @param {number} y @param {string} colour
 */
export function drawShape(context, shape, x, y, colour) {
  context.translate(x, y);
  context.fillStyle = colour;
  context.fill(new Path2D(shape));
  context.translate(-x, -y);
}

/**
 * @param {string} text
 * @param {string | number[]} symbol One of `SHAPES`, or a line's dash pattern.
 * @param {string} colour
 */
export function legendEntry(text, symbol, colour) {
  const isShape = typeof symbol === "string";
  const width = isShape ? 14 : 28;
  /** @type {Attributes} */
  const path = isShape
    ? { d: symbol, fill: colour }
    : { d: "M-14 0H14", stroke: colour, "stroke-width": 2, "stroke-dasharray": symbol.join(" ") };
  const svgAttributes = {
    width,
    height: 14,
    viewBox: `${-width / 2} -7 ${width} 14`,
    "aria-hidden": "true",
  };
  return element("li", {}, svgElement("svg", svgAttributes, svgElement("path", path)), text);
}
