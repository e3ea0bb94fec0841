// The axes of a chart.

import { clamp } from "web/common/numbers.js";
/** @import { Area, Palette } from "web/common/canvas.js" */

/** @typedef {{title: string, from: number, to: number, whole?: boolean, stops?: number[]}} Axis */

/**
 * The axis's own stops if they fit, or else round values, each with how far along it lies, 0 to 1.
 * @param {Axis} axis @param {number} room At most about this many are wanted.
 */
export function axisTicks({ from, to, whole, stops }, room) {
  const tick = (/** @type {number} */ value) => ({
    text: (Math.abs(value) >= 1e6 ? value.toExponential() : String(value)).replace(/^-/, "−"),
    along: (value - from) / (to - from),
  });
  if (stops && stops.length <= room) return stops.map(tick);
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const least = Math.max((high - low) / Math.max(room, 2), whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const count = clamp(Math.floor(high / step + 1e-9) - first + 1, 0, 100) || 0;
  return Array.from({ length: count }, (_, index) =>
    tick(Number(((first + index) * step).toPrecision(12))),
  );
}

/**
 * Draws a grid in the area, and ticks and titles to its left and below it.
 * @param {CanvasRenderingContext2D} context @param {Palette} palette @param {Area} area
 * @param {Axis} across @param {Axis} up
 */
export function drawAxes(context, palette, area, across, up) {
  const bottom = area.top + area.height;
  /** @type {(text: string, x: number, y: number, room?: number) => void} */
  const write = (text, x, y, room) => {
    context.fillStyle = palette.muted;
    context.fillText(text, x, y, room);
  };
  context.save();
  context.textBaseline = "middle";
  context.textAlign = "right";
  for (const { text, along } of axisTicks(up, area.height / 30)) {
    const y = Math.round(bottom - along * area.height);
    context.fillStyle = palette.grid;
    context.fillRect(area.left - 3, y, area.width + 3, 1);
    write(text, area.left - 6, y, area.left - 20);
  }
  context.textAlign = "center";
  for (const { text, along } of axisTicks(across, area.width / 55)) {
    const x = Math.round(area.left + along * area.width);
    context.fillStyle = palette.grid;
    context.fillRect(x, area.top, 1, area.height + 3);
    write(text, x, bottom + 11);
  }
  context.strokeStyle = palette.line;
  context.lineWidth = 1;
  context.strokeRect(area.left - 0.5, area.top - 0.5, area.width + 1, area.height + 1);
  write(across.title, area.left + area.width / 2, bottom + 25, area.width);
  context.rotate(-Math.PI / 2);
  write(up.title, -area.top - area.height / 2, 7, area.height);
  context.restore();
}
