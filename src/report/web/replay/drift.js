// How far each follower is from where the first run has it. docs/scenarios.md has the rule.

import { upperBound, isGreater } from "web/common/numbers.js";
import { subtract } from "web/replay/comparison.js";
/** @import { Run } from "web/replay/run.js" */

const PHYSICS_STEPS_A_SECOND = 50;

/**
 * @typedef {object} Drift Of one follower in one run.
 * @property {number} run
 * @property {number} follower
 * @property {(number | undefined)[]} distances The greatest at each frame of the first run.
 * @property {{distance: number, frame: number} | null} peak
 */

/** A whole number, so that sums with 59.94 are exact. @param {Run} run */
function framesInAThousandSeconds(run) {
  return Math.round(run.data.fps * 1000);
}

/** @param {Run} run @param {number} frame */
function physicsSteps(run, frame) {
  return Math.floor((PHYSICS_STEPS_A_SECOND * 1000 * frame) / framesInAThousandSeconds(run));
}

/** The other run's first frame at or after this one. @param {Run} run @param {number} frame @param {Run} other */
function nextFrame(run, frame, other) {
  return Math.ceil((frame * framesInAThousandSeconds(other)) / framesInAThousandSeconds(run));
}

/**
 * The frame of the other run that is nearest in time and has seen as many physics steps and acts.
 * @param {Run} run @param {number} frame @param {Run} other
 */
function nearestFrame(run, frame, other) {
  const next = nextFrame(run, frame, other);
  return [next, next - 1].find(
    (candidate) =>
      candidate > 0 &&
      candidate <= other.lastFrame &&
      physicsSteps(other, candidate) === physicsSteps(run, frame) &&
      upperBound(other.data.acts, candidate) === upperBound(run.data.acts, frame),
  );
}

/**
 * The frames of the slower run that a frame of the faster is held against: none, its counterpart, or
 * a counterpart that is still to come and the frame before that.
 * @param {Run} faster @param {number} frame @param {Run} slower
 */
function counterparts(faster, frame, slower) {
  const next = nextFrame(faster, frame, slower);
  const chooser = [next - 1, next].find(
    (own) => own > 0 && own <= slower.lastFrame && nearestFrame(slower, own, faster) === frame,
  );
  if (chooser !== undefined) return [chooser];
  const nearest = nearestFrame(faster, frame, slower);
  if (nearest === undefined) return [];
  return nearest === next ? [next, next - 1] : [nearest];
}

/** @param {Run[]} runs @param {number} run @param {number} follower @returns {Drift} */
function measureDrift(runs, run, follower) {
  const isFaster = runs[run].data.fps > runs[0].data.fps;
  const [faster, slower] = isFaster ? [runs[run], runs[0]] : [runs[0], runs[run]];
  const [ours, theirs] = [faster.followers[follower], slower.followers[follower]];
  /** @type {Drift} */
  const drift = { run, follower, distances: [], peak: null };
  for (let own = 1; own <= faster.lastFrame; own++) {
    const matches = counterparts(faster, own, slower);
    if (!matches.length || !ours.isPresent(own) || !theirs.isPresent(matches[0])) continue;
    const distance = matches
      .map((match) => Math.hypot(...subtract(theirs.positionAt(match), ours.positionAt(own))))
      .reduce((least, other) => (other < least ? other : least));
    const frame = isFaster ? matches[0] : own;
    const earlier = drift.distances[frame];
    if (earlier === undefined || isGreater(distance, earlier)) drift.distances[frame] = distance;
    if (!drift.peak || isGreater(distance, drift.peak.distance)) drift.peak = { distance, frame };
  }
  return drift;
}

/** For each follower, its drift in each run after the first. @param {Run[]} runs */
export function measureDrifts(runs) {
  return runs[0].followers.map((_, follower) =>
    runs.slice(1).map((_, later) => measureDrift(runs, later + 1, follower)),
  );
}
