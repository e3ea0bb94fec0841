// Draws one frame into a viewport: the terrain, the selected follower's radii, and each entity's
// trail, body and name.

import { SHAPES, seriesDashes } from "web/common/charts.js";
import { clamp, formatValue, upperBound } from "web/common/numbers.js";
import { BODY_HEIGHT } from "web/replay/camera.js";
import { Y } from "web/replay/run.js";
/** @import { ViewState } from "web/replay/playback.js" */
/** @import { EntityTrack, Run } from "web/replay/run.js" */
/** @import { Viewport } from "web/replay/viewport.js" */

/**
 * @typedef {object} Drawable An entity of one run at one frame. Its trail begins at `firstFrame`.
 * @property {EntityTrack} entity
 * @property {number} frame
 * @property {number} firstFrame
 * @property {string} colour
 * @property {number[]} dashes
 * @property {boolean} isSelectedRun
 */

export const FOLLOW_RADIUS_DASHES = /** @type {number[]} */ ([]);
export const TELEPORT_RADIUS_DASHES = [4, 4];
const TRAIL_SECONDS = 5;
/** Limits per view, which keep the longest runs playing smoothly. */
const [MAX_TRAIL_POINTS, MAX_TRAIL_MARKERS] = [8000, 400];

/**
 * @param {Viewport} viewport @param {Run} run @param {number} frame
 * @param {number[]} focus In the side view, boxes at another depth than this point are faded.
 */
function drawTerrain(viewport, run, frame, focus) {
  const { context, area, palette, horizontalAxis, verticalAxis } = viewport;
  const depthAxis = 3 - horizontalAxis - verticalAxis;
  const boxes = run.boxesAt(frame).sort((a, b) => a.max[Y] - b.max[Y]);
  if (run.data.floor && viewport.isSideView) {
    boxes.unshift({
      name: null,
      min: [-Infinity, -Infinity, -Infinity],
      max: [Infinity, 0, Infinity],
    });
  }
  const clampX = (/** @type {number} */ value) =>
    clamp(viewport.toX(value), area.left - 2, area.left + area.width + 2);
  const clampY = (/** @type {number} */ value) =>
    clamp(viewport.toY(value), area.top - 2, area.top + area.height + 2);
  for (const { name, min, max } of boxes) {
    const [left, top] = [clampX(min[horizontalAxis]), clampY(max[verticalAxis])];
    const [width, height] = [clampX(max[horizontalAxis]) - left, clampY(min[verticalAxis]) - top];
    if (!(width > 0 && height > 0)) continue;
    const inLine =
      depthAxis === Y ||
      (focus[depthAxis] > min[depthAxis] - 0.5 && focus[depthAxis] < max[depthAxis] + 0.5);
    viewport.beginStroke(palette.solidEdge, 1, [], inLine ? 0.7 : 0.25);
    context.fillStyle = palette.solid;
    context.fillRect(left, top, width, height);
    context.strokeRect(left, top, width, height);
    const caption = [name, depthAxis === Y && `top at y = ${formatValue(max[Y])}`]
      .filter(Boolean)
      .join(", ");
    if (caption && height > 16 && width > 20 && context.measureText(caption).width < width - 10) {
      Object.assign(context, { fillStyle: palette.muted, globalAlpha: 1, textBaseline: "bottom" });
      context.fillText(caption, left + 6, top + height - 4);
    }
  }
}

/**
 * A horizontal radius is a cylinder: a circle from above, and two vertical lines from the side.
 * @param {Viewport} viewport @param {number[]} centre @param {number} radius @param {string} colour
 * @param {number[]} dashes
 */
function drawRadius(viewport, centre, radius, colour, dashes) {
  const { context, area } = viewport;
  const [x, y] = viewport.project(centre);
  const pixels = radius * viewport.scale;
  if (!(pixels < 1e4)) return;
  viewport.beginStroke(colour, 1.25, dashes, viewport.isSideView ? 0.45 : 0.85);
  if (viewport.isSideView) {
    for (const wall of [x - pixels, x + pixels]) {
      context.moveTo(wall, area.top);
      context.lineTo(wall, area.top + area.height);
    }
  } else {
    context.arc(x, y, pixels, 0, 2 * Math.PI);
  }
  context.stroke();
}

/**
 * Draws the path of an entity's feet, with gaps at teleports, downsampled to `maxPoints`.
 * @param {Viewport} viewport @param {Drawable} drawable @param {number} maxPoints
 */
function drawTrail(viewport, drawable, maxPoints) {
  const { entity, firstFrame, frame: lastFrame, colour, dashes, isSelectedRun } = drawable;
  const { context } = viewport;
  const stride = Math.max(1, Math.ceil((lastFrame - firstFrame) / maxPoints));
  viewport.beginStroke(colour, 1.75, dashes, isSelectedRun ? 0.9 : 0.55);
  let teleportsBefore = -1;
  let wasPresent = false;
  for (let sample = firstFrame; sample < lastFrame + stride; sample += stride) {
    const frame = Math.min(sample, lastFrame);
    const [x, y] = viewport.project(entity.positionAt(frame));
    const teleports =
      upperBound(entity.teleportFrames, frame) + upperBound(entity.failsafeFrames, frame);
    // A downsampled trail may have a teleport in every segment, so gaps would erase it.
    if (wasPresent && (teleports === teleportsBefore || stride > 1)) context.lineTo(x, y);
    else context.moveTo(x, y);
    teleportsBefore = teleports;
    wasPresent = entity.isPresent(frame);
  }
  context.stroke();
}

/** @param {Viewport} viewport @param {Drawable} drawable @param {number} maxMarkers */
function drawTrailMarkers(viewport, drawable, maxMarkers) {
  const { entity, firstFrame, frame: lastFrame, colour, isSelectedRun } = drawable;
  const latest = (/** @type {number[]} */ frames) => {
    const end = upperBound(frames, lastFrame);
    return frames.slice(Math.max(upperBound(frames, firstFrame), end - maxMarkers), end);
  };
  const teleports = [
    ...latest(entity.teleportFrames).map((frame) => ({ frame, shape: SHAPES.teleport })),
    ...latest(entity.failsafeFrames).map((frame) => ({ frame, shape: SHAPES.failsafe })),
  ];
  for (const { frame, shape } of teleports) {
    const arrival = entity.positionAt(frame);
    viewport.beginStroke(colour, 1, [1, 3], isSelectedRun ? 1 : 0.5);
    viewport.context.moveTo(...viewport.project(entity.positionAt(frame - 1)));
    viewport.context.lineTo(...viewport.project(arrival));
    viewport.context.stroke();
    viewport.drawMarker(shape, arrival, colour);
  }
  viewport.context.globalAlpha = isSelectedRun ? 1 : 0.5;
  for (const frame of latest(entity.jumpFrames))
    viewport.drawMarker(SHAPES.jump, entity.positionAt(frame), colour);
}

/** @param {Viewport} viewport @param {EntityTrack} entity @param {number} frame */
function bodyRect(viewport, entity, frame) {
  const [x, y] = viewport.project(entity.positionAt(frame));
  const width = Math.max(viewport.scale, 5);
  const height = viewport.isSideView ? BODY_HEIGHT * width : width;
  const top = y - (viewport.isSideView ? height : height / 2);
  return { left: x - width / 2, top, width, height };
}

/**
 * Draws a capsule, which is a disc from above.
 * @param {Viewport} viewport @param {Drawable} drawable @param {boolean} isSelected
 */
function drawBody(viewport, { entity, frame, colour, dashes, isSelectedRun }, isSelected) {
  if (!entity.isPresent(frame)) return;
  const { context } = viewport;
  const { left, top, width, height } = bodyRect(viewport, entity, frame);
  viewport.beginStroke(colour, isSelected ? 3 : 1.5, dashes);
  const capsule = new Path2D();
  capsule.roundRect(left, top, width, height, width / 2);
  context.stroke(capsule);
  if (!isSelectedRun) return;
  viewport.drawMarker(SHAPES.dot, entity.positionAt(frame), colour);
  context.globalAlpha = entity.fieldAt("digging", frame) ? 0.06 : 0.28;
  context.fill(capsule);
}

/** @param {Viewport} viewport @param {EntityTrack} entity @param {number} frame */
function drawName(viewport, entity, frame) {
  const { left, top, width } = bodyRect(viewport, entity, frame);
  const states = ["startdig", "digging", "flying", "shield", "dashing"].filter((flag) =>
    entity.fieldAt(flag, frame),
  );
  // A party switch changes a body's animid, but not its name.
  const animid = entity.fieldAt("animid", frame);
  if (animid !== entity.fieldAt("animid", 0)) states.push(`now animid ${formatValue(animid)}`);
  const text = states.length ? `${entity.name} (${states.join(", ")})` : entity.name;
  const textLeft = left + (width - viewport.context.measureText(text).width) / 2;
  viewport.drawLabel(text, textLeft, top - 15, viewport.palette.ink);
}

/** @param {Viewport} viewport @param {Run[]} runs @param {ViewState} state */
export function drawScene(viewport, runs, { seconds, run: runIndex, follower, wholeScene }) {
  const { ink, series } = viewport.palette;
  const selectedRun = runs[runIndex];
  const selectedFrame = selectedRun.frameAt(seconds);
  const selected = selectedRun.followers.at(follower);
  const selectedColour = series[follower % series.length];
  const focus = selectedRun.focusEntity(follower, selectedFrame);
  drawTerrain(viewport, selectedRun, selectedFrame, focus.positionAt(selectedFrame));
  const followed = selectedRun.followTarget(follower, selectedFrame);
  if (followed) {
    const centre = followed.positionAt(selectedFrame);
    const radii = selectedRun.radii(follower, selectedFrame);
    drawRadius(viewport, centre, radii.follow, selectedColour, FOLLOW_RADIUS_DASHES);
    drawRadius(viewport, centre, radii.teleport, selectedColour, TELEPORT_RADIUS_DASHES);
  }

  const drawables = runs
    .flatMap((run, index) =>
      run.entities.map((entity, entityIndex) => ({
        entity,
        firstFrame: wholeScene ? 0 : run.frameAt(seconds - TRAIL_SECONDS),
        frame: run.frameAt(seconds),
        colour: entityIndex ? series[(entityIndex - 1) % series.length] : ink,
        dashes: seriesDashes(index),
        isSelectedRun: run === selectedRun,
      })),
    )
    .sort((a, b) => Number(a.isSelectedRun) - Number(b.isSelectedRun));
  for (const drawable of drawables) {
    drawTrail(viewport, drawable, MAX_TRAIL_POINTS / drawables.length);
    drawTrailMarkers(viewport, drawable, Math.ceil(MAX_TRAIL_MARKERS / drawables.length));
  }
  for (const drawable of drawables) drawBody(viewport, drawable, drawable.entity === selected);

  const target =
    focus.fieldAt("forcemove", selectedFrame) && focus.fieldAt("forcetarget", selectedFrame);
  if (Array.isArray(target)) {
    viewport.context.globalAlpha = 1;
    viewport.drawMarker(SHAPES.target, target.map(Number), selectedColour);
  }
  // Labels drawn first get the best positions, so start with the selected follower.
  for (const entity of new Set([focus, ...selectedRun.entities]))
    if (entity.isPresent(selectedFrame)) drawName(viewport, entity, selectedFrame);
}
