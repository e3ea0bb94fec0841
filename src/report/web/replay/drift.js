// How far each follower is from where the first run has it. docs/scenarios.md has the rule.

import { countUpTo, exceeds } from "web/common/numbers.js";
import { difference } from "web/replay/bounds.js";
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

/**
 * The frame of the slower run that is nearest in time and has seen as many physics steps and acts.
 * @param {Run} faster @param {number} frame @param {Run} slower
 */
function matchingFrame(faster, frame, slower) {
  const next = Math.ceil(
    (frame * framesInAThousandSeconds(slower)) / framesInAThousandSeconds(faster),
  );
  return [next, next - 1].find(
    (candidate) =>
      candidate > 0 &&
      candidate <= slower.lastFrame &&
      physicsSteps(slower, candidate) === physicsSteps(faster, frame) &&
      countUpTo(slower.data.acts, candidate) === countUpTo(faster.data.acts, frame),
  );
}

/**
 * The frames that are compared, each pair with the first run's frame first.
 * @param {Run} first @param {Run} other
 */
function* framePairs(first, other) {
  const [faster, slower] = other.data.fps > first.data.fps ? [other, first] : [first, other];
  for (let frame = 1; frame <= faster.lastFrame; frame++) {
    const match = matchingFrame(faster, frame, slower);
    if (match !== undefined) yield faster === first ? [frame, match] : [match, frame];
  }
}

/** @param {Run[]} runs @param {number} run @param {number} follower @returns {Drift} */
function measureDrift(runs, run, follower) {
  const [ours, theirs] = [runs[0].followers[follower], runs[run].followers[follower]];
  /** @type {Drift} */
  const drift = { run, follower, distances: [], peak: null };
  for (const [frame, match] of framePairs(runs[0], runs[run])) {
    if (!ours.isPresent(frame) || !theirs.isPresent(match)) continue;
    const distance = Math.hypot(...difference(theirs.position(match), ours.position(frame)));
    const earlier = drift.distances[frame];
    if (earlier === undefined || exceeds(distance, earlier)) drift.distances[frame] = distance;
    if (!drift.peak || exceeds(distance, drift.peak.distance)) drift.peak = { distance, frame };
  }
  return drift;
}

/** For each follower, its drift in each run after the first. @param {Run[]} runs */
export function measureDrifts(runs) {
  return runs[0].followers.map((_, follower) =>
    runs.slice(1).map((_, later) => measureDrift(runs, later + 1, follower)),
  );
}
