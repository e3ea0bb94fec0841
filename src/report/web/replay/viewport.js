// An orthographic projection of the scene onto one canvas, with axes and non-overlapping labels.
// The top view and the side view each have one.

import { drawAxes, drawShape, prepareCanvas } from "web/common/charts.js";
import { formatValue } from "web/common/numbers.js";
import { Y } from "web/replay/run.js";
/** @import { Palette, Rect } from "web/common/charts.js" */

const AXIS_NAMES = ["x", "y", "z"];

/** Converts scene coordinates to pixels. A new one is made for each render. */
export class Viewport {
  /**
   * @param {HTMLCanvasElement} canvas @param {number} horizontalAxis @param {number} verticalAxis
   * @param {Palette} palette
   */
  constructor(canvas, horizontalAxis, verticalAxis, palette) {
    this.canvas = canvas;
    this.horizontalAxis = horizontalAxis;
    this.verticalAxis = verticalAxis;
    this.isSideView = verticalAxis === Y;
    this.palette = palette;
    this.context = prepareCanvas(canvas);
    this.area = {
      left: 44,
      top: 6,
      width: Math.max(canvas.clientWidth - 52, 1),
      height: Math.max(canvas.clientHeight - 39, 1),
    };
    this.centre = [0, 0, 0];
    /** Pixels per unit. */
    this.scale = 1;
    /** The labels drawn so far. @type {Rect[]} */
    this.labelRects = [];
  }

  /** @param {number[]} size */
  scaleToFit(size) {
    const { width, height } = this.area;
    return Math.min(width / size[this.horizontalAxis], height / size[this.verticalAxis]);
  }

  /** @param {number} coordinate */
  toX(coordinate) {
    const { left, width } = this.area;
    return left + width / 2 + (coordinate - this.centre[this.horizontalAxis]) * this.scale;
  }

  /** @param {number} coordinate */
  toY(coordinate) {
    const { top, height } = this.area;
    return top + height / 2 - (coordinate - this.centre[this.verticalAxis]) * this.scale;
  }

  /** @param {number[]} point @returns {[number, number]} */
  project(point) {
    return [this.toX(point[this.horizontalAxis]), this.toY(point[this.verticalAxis])];
  }

  /**
   * Draws the axes, and then the contents, clipped to them.
   * @param {string} name @param {number[]} centre @param {number} scale
   * @param {() => void} drawContents
   */
  draw(name, centre, scale, drawContents) {
    const { context, area } = this;
    this.centre = centre;
    this.scale = scale;
    const axes = [
      [this.horizontalAxis, area.width],
      [this.verticalAxis, area.height],
    ].map(([axis, pixels]) => ({
      title: `${AXIS_NAMES[axis]} (units)`,
      from: centre[axis] - pixels / scale / 2,
      to: centre[axis] + pixels / scale / 2,
    }));
    const ranges = axes.map(
      ({ title, from, to }) => `${title} from ${formatValue(from, 2)} to ${formatValue(to, 2)}`,
    );
    this.canvas.setAttribute("aria-label", `${name}: ${ranges.join(", ")}`);
    drawAxes(context, this.palette, area, axes[0], axes[1]);
    context.save();
    context.beginPath();
    context.rect(area.left, area.top, area.width, area.height);
    context.clip();
    drawContents();
    context.globalAlpha = 1;
    this.drawLabel(name, area.left + 6, area.top + 5, this.palette.muted);
    context.restore();
  }

  /**
   * @param {string} colour @param {number} width @param {number[]} dashes @param {number} opacity
   */
  beginStroke(colour, width, dashes = [], opacity = 1) {
    Object.assign(this.context, {
      strokeStyle: colour,
      fillStyle: colour,
      lineWidth: width,
      globalAlpha: opacity,
    });
    this.context.setLineDash(dashes);
    this.context.beginPath();
  }

  /** @param {string} shape @param {number[]} point @param {string} colour */
  drawMarker(shape, point, colour) {
    drawShape(this.context, shape, ...this.project(point), colour);
  }

  /**
   * Draws a label. If it would overlap another, it is moved up and given a leader line, or else
   * skipped. So is one that the top of the view would cut.
   * @param {string} text @param {number} left @param {number} top @param {string} colour
   */
  drawLabel(text, left, top, colour) {
    const { context } = this;
    const box = { left, top, width: context.measureText(text).width + 3, height: 12 };
    const overlaps = (/** @type {Rect} */ other) =>
      box.left < other.left + other.width &&
      other.left < box.left + box.width &&
      Math.abs(box.top - other.top) < box.height - 1;
    for (let tries = 0; this.labelRects.some(overlaps); tries++) {
      if (tries === 3) return;
      box.top -= box.height;
    }
    if (box.top < this.area.top) return;
    this.labelRects.push(box);
    if (box.top < top) {
      this.beginStroke(this.palette.muted, 1, [], 0.5);
      context.fillRect(left + box.width / 2 - 2, box.top + box.height, 1, top - box.top + 2);
    }
    this.beginStroke(this.palette.card, 3);
    context.textBaseline = "top";
    context.strokeText(text, left, box.top);
    context.fillStyle = colour;
    context.fillText(text, left, box.top);
  }
}
