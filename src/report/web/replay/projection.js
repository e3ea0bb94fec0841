import { drawAxes } from "web/common/axes.js";
import { prepareCanvas } from "web/common/canvas.js";
import { formatValue } from "web/common/numbers.js";
/** @import { Area, Palette } from "web/common/canvas.js" */

const AXIS_NAMES = ["x", "y", "z"];

/** One picture of the scene, flattened onto two of its axes. */
export class Projection {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} across
   * @param {number} up
   * @param {Palette} palette
   */
  constructor(canvas, across, up, palette) {
    this.canvas = canvas;
    this.across = across;
    this.up = up;
    this.palette = palette;
    this.context = prepareCanvas(canvas);
    this.area = {
      left: 44,
      top: 6,
      width: Math.max(canvas.clientWidth - 52, 1),
      height: Math.max(canvas.clientHeight - 39, 1),
    };
    this.centre = [0, 0, 0];
    /** Pixels to a unit. */
    this.scale = 1;
    /** Where text has been written. @type {Area[]} */
    this.labels = [];
  }

  /** @param {number[]} size */
  scaleToFit(size) {
    return Math.min(this.area.width / size[this.across], this.area.height / size[this.up]);
  }

  /** @param {number} coordinate */
  x(coordinate) {
    return (
      this.area.left + this.area.width / 2 + (coordinate - this.centre[this.across]) * this.scale
    );
  }

  /** @param {number} coordinate */
  y(coordinate) {
    return this.area.top + this.area.height / 2 - (coordinate - this.centre[this.up]) * this.scale;
  }

  /** @param {number[]} point @returns {[number, number]} */
  pixel(point) {
    return [this.x(point[this.across]), this.y(point[this.up])];
  }

  /**
   * Draws the axes, and then the contents, clipped to them.
   * @param {string} name
   * @param {number[]} centre
   * @param {number} scale
   * @param {() => void} drawContents
   */
  draw(name, centre, scale, drawContents) {
    const { context, area } = this;
    this.centre = centre;
    this.scale = scale;
    const axes = [
      [this.across, area.width],
      [this.up, area.height],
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
    this.label(name, area.left + 6, area.top + 5, this.palette.muted);
    context.restore();
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   * @param {number} opacity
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

  /**
   * Writes text, raised on a stalk if it would cover earlier text.
   * @param {string} text
   * @param {number} left
   * @param {number} top
   * @param {string} colour
   */
  label(text, left, top, colour) {
    const { context } = this;
    const box = { left, top, width: context.measureText(text).width + 3, height: 12 };
    const covers = (/** @type {Area} */ other) =>
      box.left < other.left + other.width &&
      other.left < box.left + box.width &&
      Math.abs(box.top - other.top) < box.height - 1;
    for (let tries = 0; this.labels.some(covers); tries++) {
      if (tries === 3) return;
      box.top -= box.height;
    }
    this.labels.push(box);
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
