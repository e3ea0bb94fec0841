// The marks of charts, and their legends.

import { element, svgElement } from "web/common/dom.js";
/** @import { Attributes } from "web/common/dom.js" */

/** Paths about the origin. Marks differ in shape, so that none relies on colour alone. */
export const SHAPES = {
  jump: "M0-5.5 5.5 4.5H-5.5Z",
  teleport: "M0-6 6 0 0 6-6 0Z",
  failure: "M-5.5-3.5l2-2L0-2l3.5-3.5 2 2L2 0l3.5 3.5-2 2L0 2l-3.5 3.5-2-2L-2 0Z",
  failsafe: "M0-6 6 0 0 6-6 0ZM0-2.5-2.5 0 0 2.5 2.5 0Z",
  violation: "M-2-7H2L1.2 2H-1.2ZM-2 3.5H2V7H-2Z",
  remark: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M-3 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0",
  parting: "M-1 7V1L-6-4l1.5-1.5L0-1l4.5-4.5L6-4 1 1V7Z",
  target: "M-5-1H-1V-5H1V-1H5V1H1V5H-1V1H-5Z",
  square: "M-5-5H5V5H-5Z",
  dot: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
};

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {string} colour
 */
export function drawShape(context, shape, x, y, colour) {
  context.translate(x, y);
  context.fillStyle = colour;
  context.fill(new Path2D(shape));
  context.translate(-x, -y);
}

/**
 * @param {string} text
 * @param {string | number[]} symbol A shape, or a line's dashes.
 * @param {string} colour
 */
export function legendEntry(text, symbol, colour) {
  const isShape = typeof symbol === "string";
  const width = isShape ? 14 : 28;
  /** @type {Attributes} */
  const path = isShape
    ? { d: symbol, fill: colour }
    : { d: "M-14 0H14", stroke: colour, "stroke-width": 2, "stroke-dasharray": symbol.join(" ") };
  const frame = {
    width,
    height: 14,
    viewBox: `${-width / 2} -7 ${width} 14`,
    "aria-hidden": "true",
  };
  return element("li", {}, svgElement("svg", frame, svgElement("path", path)), text);
}
