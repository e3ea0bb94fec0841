// Chooses the region of the scene to show: the whole scene, or a window that follows the party,
// with the user's zoom and pan applied.

import { clamp } from "web/common/numbers.js";
import { MAX_COORDINATE, X, Y, Z } from "web/replay/run.js";
/** @import { ViewState } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

export const BODY_HEIGHT = 2;

/** An axis-aligned bounding box. */
class Bounds {
  min = [Infinity, Infinity, Infinity];
  max = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} coordinates x, y and z of each point in turn. */
  include(coordinates) {
    for (let index = 0; index < coordinates.length; index++) {
      if (!(Math.abs(coordinates[index]) < MAX_COORDINATE)) continue;
      this.min[index % 3] = Math.min(this.min[index % 3], coordinates[index]);
      this.max[index % 3] = Math.max(this.max[index % 3], coordinates[index]);
    }
    return this;
  }

  /**
   * Positions are those of feet, so this adds room for bodies and labels.
   * @param {number} margin In x and z.
   */
  padded(margin) {
    const orZero = (/** @type {number} */ value) => (Number.isFinite(value) ? value : 0);
    const below = [margin, 0.5, margin];
    const above = [margin, BODY_HEIGHT + 0.8, margin];
    const min = this.min.map((value, axis) => orZero(value) - below[axis]);
    const max = this.max.map((value, axis) => orZero(value) + above[axis]);
    return Object.assign(new Bounds(), { min, max });
  }

  get centre() {
    return this.min.map((low, axis) => (low + this.max[axis]) / 2);
  }

  get size() {
    return this.min.map((low, axis) => this.max[axis] - low);
  }
}

const BODY_RADIUS = 0.5;

export class Camera {
  /** The bounds of all paths so far, and how many coordinates of each they include. */
  pathBounds = new Bounds();
  measuredLength = 0;
  paddedPathBounds = new Bounds();
  /** @type {Bounds | null} */ cachedSceneBounds = null;
  /** True during a game, when future paths are unknown and the view cannot be fixed. */
  isLive = false;

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
  }

  /** Extends the bounds by the frames added since the last call. */
  updatePathBounds() {
    const { length } = this.runs[0].leader.path;
    if (length === this.measuredLength) return;
    for (const run of this.runs)
      for (const { path } of run.entities) this.pathBounds.include(path.slice(this.measuredLength));
    this.measuredLength = length;
    this.paddedPathBounds = this.pathBounds.padded(2);
    this.cachedSceneBounds = null;
  }

  sceneBounds() {
    // A box may stand in for endless ground, so only its part near the paths counts.
    const bounds = this.pathBounds.padded(1);
    const padded = this.paddedPathBounds;
    const reach = Math.max(...bounds.size) / 2;
    const clampToPaths = (/** @type {number[]} */ corner) =>
      corner.map((value, axis) => clamp(value, padded.min[axis] - reach, padded.max[axis] + reach));
    for (const { values } of this.runs.flatMap((run) => run.boxes))
      for (const { min, max } of values)
        bounds.include(clampToPaths(min)).include(clampToPaths(max));
    return bounds.padded(Math.max(...bounds.size) * 0.03);
  }

  /** @param {number} seconds */
  partyBounds(seconds) {
    const bounds = new Bounds();
    for (const run of this.runs) {
      for (const entity of run.entities) bounds.include(entity.positionAt(run.frameAt(seconds)));
    }
    return bounds.padded(1.5);
  }

  /**
   * The region that follows the party. It depends on the time alone, so scrubbing is repeatable.
   * @param {ViewState} state
   */
  followBounds({ seconds, run: runIndex, follower }) {
    const run = this.runs[runIndex];
    const current = this.partyBounds(seconds);
    // Averaging over half a second keeps jumps and teleports from jolting the view.
    const nearbyCentres = Array.from(
      { length: 11 },
      (_, index) => this.partyBounds(seconds + (index - 5) * 0.05).centre,
    );
    const frame = run.frameAt(seconds);
    const hasFollowers = run.followers.length > 0;
    const ringCentre = (run.followTarget(follower, frame) ?? run.leader).positionAt(frame);
    const ringRadius = clamp((hasFollowers && run.radii(follower, frame).teleport) || 0, 4, 10);
    const bounds = new Bounds();
    for (const axis of [X, Y, Z]) {
      const half = axis === Y ? 2.5 : ringRadius + 1;
      // The view is fixed along any axis on which the party hardly moves.
      const isFixed =
        this.paddedPathBounds.size[axis] <= 2 * half + 1 && (axis === Y || !this.isLive);
      const required = isFixed ? this.paddedPathBounds : current;
      let centre = required.centre[axis];
      if (!isFixed) {
        const smooth =
          nearbyCentres.reduce((sum, each) => sum + each[axis], 0) / nearbyCentres.length;
        const slack = Math.max(half - current.size[axis] / 2, 0);
        const withRing =
          axis === Y ? smooth : clamp(smooth, ringCentre[axis] - 0.8, ringCentre[axis] + 0.8);
        centre = clamp(withRing || smooth, centre - slack, centre + slack);
      }
      bounds.min[axis] = Math.min(centre - half, required.min[axis]);
      bounds.max[axis] = Math.max(centre + half, required.max[axis]);
    }
    return bounds;
  }

  /** The centre and size of the region to show, after zoom and pan. @param {ViewState} state */
  visibleRegion(state) {
    const { zoom, pan } = state;
    this.updatePathBounds();
    const bounds = state.wholeScene
      ? (this.cachedSceneBounds ??= this.sceneBounds())
      : this.followBounds(state);
    const anchor = this.zoomAnchor(state, bounds);
    const centre = bounds.centre.map((middle, axis) => {
      if (zoom <= 1 || !(Math.abs(anchor[axis]) < MAX_COORDINATE)) return middle + pan[axis];
      // Zooming keeps the ground at the same screen height, and centres the follower.
      const shrink = axis === Y ? zoom : zoom ** 2;
      return anchor[axis] + (middle - anchor[axis]) / shrink + pan[axis];
    });
    return { centre, size: bounds.size.map((length) => length / zoom) };
  }

  /**
   * The point to zoom towards: the ground under the follower, or its feet if that is out of view.
   * @param {ViewState} state @param {Bounds} bounds
   */
  zoomAnchor({ seconds, run: runIndex, follower }, bounds) {
    const run = this.runs[runIndex];
    const frame = run.frameAt(seconds);
    const [x, y, z] = run.focusEntity(follower, frame).positionAt(frame);
    let ground = run.data.floor ? 0 : -Infinity;
    for (const { min, max } of run.boxesAt(frame)) {
      const isOver = [x - max[X], min[X] - x, z - max[Z], min[Z] - z].every(
        (gap) => gap < BODY_RADIUS,
      );
      if (isOver && max[Y] <= y + 0.01) ground = Math.max(ground, max[Y]);
    }
    return [x, ground >= bounds.min[Y] - BODY_HEIGHT ? ground : y, z];
  }
}
