// How far each follower is from where the first run has it. docs/scenarios.md has the rule.

import { countUpTo, exceeds } from "web/common/numbers.js";
import { difference } from "web/replay/bounds.js";
/** @import { Run } from "web/replay/run.js" */

const PHYSICS_STEPS_A_SECOND = 50;

/**
 * @typedef {object} Drift Of one follower in one run.
 * @property {number} run
 * @property {number} follower
 * @property {(number | undefined)[]} distances For each frame of the first run that is compared.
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
 * The frame of the other run that is nearest in time and has seen as many physics steps and acts.
 * @param {Run} first @param {number} frame @param {Run} other
 */
function matchingFrame(first, frame, other) {
  const next = Math.ceil(
    (frame * framesInAThousandSeconds(other)) / framesInAThousandSeconds(first),
  );
  return [next, next - 1].find(
    (candidate) =>
      candidate > 0 &&
      candidate <= other.lastFrame &&
      physicsSteps(other, candidate) === physicsSteps(first, frame) &&
      countUpTo(other.data.acts, candidate) === countUpTo(first.data.acts, frame),
  );
}

/** @param {Run[]} runs @param {number} run @param {number} follower @returns {Drift} */
function measureDrift(runs, run, follower) {
  const [ours, theirs] = [runs[0].followers[follower], runs[run].followers[follower]];
  /** @type {Drift} */
  const drift = { run, follower, distances: [], peak: null };
  for (let frame = 1; frame <= runs[0].lastFrame; frame++) {
    const match = matchingFrame(runs[0], frame, runs[run]);
    if (match === undefined || !ours.isPresent(frame) || !theirs.isPresent(match)) continue;
    const distance = Math.hypot(...difference(theirs.position(match), ours.position(frame)));
    drift.distances[frame] = distance;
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
