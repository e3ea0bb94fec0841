// Draws the leader or a follower: its trail, its body and its name.

import { countUpTo, formatValue } from "web/common/numbers.js";
import { SHAPES, drawShape } from "web/common/shapes.js";
import { BODY_HEIGHT, Y } from "web/replay/bounds.js";
/** @import { Actor } from "web/replay/actor.js" */
/** @import { Pen } from "web/replay/pens.js" */
/** @import { Projection } from "web/replay/projection.js" */

/**
 * The path of the feet, broken at teleports.
 * @param {Projection} view
 * @param {Actor} actor
 * @param {number} first
 * @param {number} last
 * @param {number} points
 * @param {Pen} pen
 */
export function drawTrail(view, actor, first, last, points, pen) {
  const { context } = view;
  const stride = Math.max(1, Math.ceil((last - first) / points));
  view.beginStroke(pen.colour, 1.75, pen.dashes, pen.chosen ? 0.9 : 0.55);
  let teleportsBefore = -1;
  let wasPresent = false;
  for (let sample = first; sample < last + stride; sample += stride) {
    const frame = Math.min(sample, last);
    const [x, y] = view.pixel(actor.position(frame));
    const teleports = countUpTo(actor.teleports, frame) + countUpTo(actor.failsafes, frame);
    // A thinned trail may have a teleport in every stretch, and breaking at each would erase it.
    if (wasPresent && (teleports === teleportsBefore || stride > 1)) context.lineTo(x, y);
    else context.moveTo(x, y);
    teleportsBefore = teleports;
    wasPresent = actor.isPresent(frame);
  }
  context.stroke();
}

/**
 * @param {Projection} view
 * @param {Actor} actor
 * @param {number} first
 * @param {number} last
 * @param {number} most
 * @param {Pen} pen
 */
export function drawTrailMarks(view, actor, first, last, most, pen) {
  const latest = (/** @type {number[]} */ frames) => {
    const end = countUpTo(frames, last);
    return frames.slice(Math.max(countUpTo(frames, first), end - most), end);
  };
  const leaps = [
    ...latest(actor.teleports).map((frame) => ({ frame, shape: SHAPES.teleport })),
    ...latest(actor.failsafes).map((frame) => ({ frame, shape: SHAPES.failsafe })),
  ];
  for (const { frame, shape } of leaps) {
    const arrival = view.pixel(actor.position(frame));
    view.beginStroke(pen.colour, 1, [1, 3], pen.chosen ? 1 : 0.5);
    view.context.moveTo(...view.pixel(actor.position(frame - 1)));
    view.context.lineTo(...arrival);
    view.context.stroke();
    drawShape(view.context, shape, ...arrival, pen.colour);
  }
  view.context.globalAlpha = pen.chosen ? 1 : 0.5;
  for (const frame of latest(actor.jumps)) {
    drawShape(view.context, SHAPES.jump, ...view.pixel(actor.position(frame)), pen.colour);
  }
}

/** @param {Projection} view @param {Actor} actor @param {number} frame */
function outline(view, actor, frame) {
  const [x, y] = view.pixel(actor.position(frame));
  const width = Math.max(view.scale, 5);
  const height = view.up === Y ? BODY_HEIGHT * width : width;
  return { left: x - width / 2, top: y - (view.up === Y ? height : height / 2), width, height };
}

/** @param {Projection} view @param {Actor} actor @param {number} frame @param {Pen} pen @param {boolean} bold */
export function drawBody(view, actor, frame, pen, bold) {
  if (!actor.isPresent(frame)) return;
  const { context } = view;
  const { left, top, width, height } = outline(view, actor, frame);
  view.beginStroke(pen.colour, bold ? 3 : 1.5, pen.dashes);
  context.strokeRect(left, top, width, height);
  if (!pen.chosen) return;
  drawShape(context, SHAPES.dot, ...view.pixel(actor.position(frame)), pen.colour);
  context.globalAlpha = actor.value("digging", frame) ? 0.06 : 0.28;
  context.fillRect(left, top, width, height);
}

/** @param {Projection} view @param {Actor} actor @param {number} frame */
export function drawName(view, actor, frame) {
  const { left, top, width } = outline(view, actor, frame);
  const states = ["startdig", "digging", "flying", "shield", "dashing"].filter((flag) =>
    actor.value(flag, frame),
  );
  // A name stays with its body when a switch moves the characters.
  const animid = actor.value("animid", frame);
  if (animid !== actor.value("animid", 0)) states.push(`now animid ${formatValue(animid)}`);
  const text = states.length ? `${actor.name} (${states.join(", ")})` : actor.name;
  view.label(
    text,
    left + (width - view.context.measureText(text).width) / 2,
    top - 15,
    view.palette.ink,
  );
}
