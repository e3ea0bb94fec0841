// The scene's space.

export const X = 0;
export const Y = 1;
export const Z = 2;
export const BODY_HEIGHT = 2;

/** A body beyond this is not worth shrinking the picture for, and canvases lose precision there. */
export const FARTHEST = 1e6;

/** The least upright box that holds some points. */
export class Bounds {
  min = [Infinity, Infinity, Infinity];
  max = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} coordinates x, y and z of each point in turn. */
  include(coordinates) {
    for (let at = 0; at < coordinates.length; at++) {
      if (!(Math.abs(coordinates[at]) < FARTHEST)) continue;
      this.min[at % 3] = Math.min(this.min[at % 3], coordinates[at]);
      this.max[at % 3] = Math.max(this.max[at % 3], coordinates[at]);
    }
    return this;
  }

  /**
   * Makes room around feet for heads and names.
   * @param {number} margin In x and z.
   */
  padded(margin) {
    const low = this.min.map(
      (value, axis) => (Number.isFinite(value) ? value : 0) - (axis === Y ? 0.5 : margin),
    );
    const high = this.max.map(
      (value, axis) =>
        (Number.isFinite(value) ? value : 0) + (axis === Y ? BODY_HEIGHT + 0.8 : margin),
    );
    return Object.assign(new Bounds(), { min: low, max: high });
  }

  get centre() {
    return this.min.map((low, axis) => (low + this.max[axis]) / 2);
  }

  get size() {
    return this.min.map((low, axis) => this.max[axis] - low);
  }
}

/** @param {number[]} point @param {number[]} origin */
export function difference(point, origin) {
  return point.map((coordinate, axis) => coordinate - origin[axis]);
}
