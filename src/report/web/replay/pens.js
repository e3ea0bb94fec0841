// How each follower and each run is told from the others.

/**
 * @typedef {{colour: string, dashes: number[], chosen: boolean}} Pen `chosen` is whether its run
 *   is.
 */

export const FOLLOW_DASHES = /** @type {number[]} */ ([]);

export const TELEPORT_DASHES = [4, 4];

/** @param {number} run */
export function runDashes(run) {
  return [[], [9, 4], [2, 2], [9, 3, 2, 3], [13, 6], [2, 7]][run % 6];
}

/** @param {number} follower */
export function followerColour(follower) {
  return `var(--series-${follower % 6})`;
}
