// Which part of the scene the views show.

import { clamp } from "web/common/numbers.js";
import { BODY_HEIGHT, Bounds, FARTHEST, X, Y, Z } from "web/replay/bounds.js";
/** @import { Viewing } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/** Of a body. */
const HALF_WIDTH = 0.5;

export class Framing {
  /** All the places where anybody has been, and how many coordinates of each path that covers. */
  paths = new Bounds();
  measured = 0;
  walked = new Bounds();
  /** @type {Bounds | null} */ whole = null;
  /** More frames are to come, so the picture cannot stand still. */
  isGrowing = false;

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
  }

  /** Takes in the frames that are new. */
  measure() {
    const { length } = this.runs[0].leader.path;
    if (length === this.measured) return;
    for (const run of this.runs)
      for (const { path } of run.actors) this.paths.include(path.slice(this.measured));
    this.measured = length;
    this.walked = this.paths.padded(2);
    this.whole = null;
  }

  wholeBounds() {
    // A box may stand in for endless ground, so only its part near the paths counts.
    const whole = this.paths.padded(1);
    const reach = Math.max(...whole.size) / 2;
    const near = (/** @type {number[]} */ corner) =>
      corner.map((value, axis) =>
        clamp(value, this.walked.min[axis] - reach, this.walked.max[axis] + reach),
      );
    for (const { values } of this.runs.flatMap((run) => run.boxes))
      for (const { min, max } of values) whole.include(near(min)).include(near(max));
    return whole.padded(Math.max(...whole.size) * 0.03);
  }

  /** @param {number} seconds */
  partyBounds(seconds) {
    const bounds = new Bounds();
    for (const run of this.runs) {
      for (const actor of run.actors) bounds.include(actor.position(run.frameAt(seconds)));
    }
    return bounds.padded(1.5);
  }

  /**
   * What to show when following the party. It depends on the time alone, so scrubbing is
   * repeatable.
   * @param {Viewing} viewing
   */
  frameParty({ seconds, run: runIndex, follower }) {
    const run = this.runs[runIndex];
    const now = this.partyBounds(seconds);
    // Averaging over half a second keeps jumps and teleports from jolting the picture.
    const nearby = Array.from(
      { length: 11 },
      (_, index) => this.partyBounds(seconds + (index - 5) * 0.05).centre,
    );
    const frame = run.frameAt(seconds);
    const hasFollowers = run.followers.length > 0;
    const ringCentre = (run.followedBy(follower, frame) ?? run.leader).position(frame);
    const ringRadius = clamp((hasFollowers && run.radii(follower, frame).teleport) || 0, 4, 10);
    const bounds = new Bounds();
    for (const axis of [X, Y, Z]) {
      const half = axis === Y ? 2.5 : ringRadius + 1;
      // Along an axis that the party hardly moves on, the picture stands still.
      const isStill = this.walked.size[axis] <= 2 * half + 1 && (axis === Y || !this.isGrowing);
      const kept = isStill ? this.walked : now;
      let centre = kept.centre[axis];
      if (!isStill) {
        const smooth = nearby.reduce((sum, each) => sum + each[axis], 0) / nearby.length;
        const slack = Math.max(half - now.size[axis] / 2, 0);
        const withRing =
          axis === Y ? smooth : clamp(smooth, ringCentre[axis] - 0.8, ringCentre[axis] + 0.8);
        centre = clamp(withRing || smooth, centre - slack, centre + slack);
      }
      bounds.min[axis] = Math.min(centre - half, kept.min[axis]);
      bounds.max[axis] = Math.max(centre + half, kept.max[axis]);
    }
    return bounds;
  }

  /**
   * The middle of the views, and the size that they must hold.
   * @param {Viewing} viewing
   */
  frame(viewing) {
    const { zoom, pan } = viewing;
    this.measure();
    const bounds = viewing.wholeScene
      ? (this.whole ??= this.wholeBounds())
      : this.frameParty(viewing);
    const anchor = this.anchor(viewing, bounds);
    const centre = bounds.centre.map((middle, axis) => {
      if (zoom <= 1 || !(Math.abs(anchor[axis]) < FARTHEST)) return middle + pan[axis];
      // The ground keeps its height in the picture, while the follower comes to the middle.
      const shrink = axis === Y ? zoom : zoom ** 2;
      return anchor[axis] + (middle - anchor[axis]) / shrink + pan[axis];
    });
    return { centre, size: bounds.size.map((length) => length / zoom) };
  }

  /**
   * What zooming closes in on: the ground under the follower, or its feet if that is out of sight.
   * @param {Viewing} viewing @param {Bounds} bounds
   */
  anchor({ seconds, run: runIndex, follower }, bounds) {
    const run = this.runs[runIndex];
    const frame = run.frameAt(seconds);
    const [x, y, z] = run.focus(follower, frame).position(frame);
    let ground = run.data.floor ? 0 : -Infinity;
    for (const { min, max } of run.boxesAt(frame)) {
      const isOver = [x - max[X], min[X] - x, z - max[Z], min[Z] - z].every(
        (gap) => gap < HALF_WIDTH,
      );
      if (isOver && max[Y] <= y + 0.01) ground = Math.max(ground, max[Y]);
    }
    return [x, ground >= bounds.min[Y] - BODY_HEIGHT ? ground : y, z];
  }
}
