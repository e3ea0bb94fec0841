// Draws what the party moves among: the ground, the boxes and a follower's radii.

import { clamp, formatValue } from "web/common/numbers.js";
import { Y } from "web/replay/bounds.js";
/** @import { Projection } from "web/replay/projection.js" */
/** @import { Run } from "web/replay/run.js" */

/**
 * @param {Projection} view
 * @param {Run} run
 * @param {number} frame
 * @param {number[]} focus From the side, boxes not in line with this point are faint.
 */
export function drawTerrain(view, run, frame, focus) {
  const { context, area, palette } = view;
  const depth = 3 - view.across - view.up;
  const boxes = run.boxesAt(frame).sort((a, b) => a.max[Y] - b.max[Y]);
  if (run.data.floor && view.up === Y) {
    boxes.unshift({
      name: null,
      min: [-Infinity, -Infinity, -Infinity],
      max: [Infinity, 0, Infinity],
    });
  }
  const cropX = (/** @type {number} */ value) =>
    clamp(view.x(value), area.left - 2, area.left + area.width + 2);
  const cropY = (/** @type {number} */ value) =>
    clamp(view.y(value), area.top - 2, area.top + area.height + 2);
  for (const { name, min, max } of boxes) {
    const [left, top] = [cropX(min[view.across]), cropY(max[view.up])];
    const [width, height] = [cropX(max[view.across]) - left, cropY(min[view.up]) - top];
    if (!(width > 0 && height > 0)) continue;
    const inLine =
      depth === Y || (focus[depth] > min[depth] - 0.5 && focus[depth] < max[depth] + 0.5);
    view.beginStroke(palette.solidEdge, 1, [], inLine ? 0.7 : 0.25);
    context.fillStyle = palette.solid;
    context.fillRect(left, top, width, height);
    context.strokeRect(left, top, width, height);
    const caption = [name, depth === Y && `top at y = ${formatValue(max[Y])}`]
      .filter(Boolean)
      .join(", ");
    if (caption && height > 16 && width > 20 && context.measureText(caption).width < width - 10) {
      Object.assign(context, {
        fillStyle: palette.muted,
        globalAlpha: 1,
        textBaseline: "bottom",
      });
      context.fillText(caption, left + 6, top + height - 4);
    }
  }
}

/**
 * A flat distance is an upright cylinder: a circle from above, and two walls from the side.
 * @param {Projection} view
 * @param {number[]} centre @param {number} radius @param {string} colour @param {number[]} dashes
 */
export function drawRadius(view, centre, radius, colour, dashes) {
  const { context, area } = view;
  const [x, y] = view.pixel(centre);
  const pixels = radius * view.scale;
  if (!(pixels < 1e4)) return;
  view.beginStroke(colour, 1.25, dashes, view.up === Y ? 0.45 : 0.85);
  if (view.up === Y) {
    for (const wall of [x - pixels, x + pixels]) {
      context.moveTo(wall, area.top);
      context.lineTo(wall, area.top + area.height);
    }
  } else {
    context.arc(x, y, pixels, 0, 2 * Math.PI);
  }
  context.stroke();
}
