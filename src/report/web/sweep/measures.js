// What a sweep's chart can show of each variant.

import { exceeds } from "web/common/numbers.js";
/** @import { Axis } from "web/common/axes.js" */
/** @import { Real } from "web/common/numbers.js" */
/** @import { Outcome, SweepData, Variant } from "web/sweep/data.js" */

/** @typedef {{title: string, whole: boolean, read: (variant: Variant) => number}} Measure */

/**
 * @typedef {{title: string, whole: boolean, low: number, high: number}} MeasureRange Of a measure's
 *   finite values.
 */

/** @param {SweepData} data */
export function listMeasures({ where, followers }) {
  /** @type {Measure[]} */
  const measures = [
    { title: "failed expectations", whole: true, read: ({ failed }) => failed.length },
  ];
  if (where !== null)
    measures.push({
      title: "first frame on which it held",
      whole: true,
      read: ({ frame }) => Number(frame),
    });
  followers.forEach((name, index) => {
    /** @type {(title: string, whole: boolean, read: (outcome: Outcome) => Real) => void} */
    const add = (title, whole, read) => {
      measures.push({
        title: `${name}: ${title}`,
        whole,
        read: (variant) => Number(read(variant.followers[index])),
      });
    };
    add("jumps", true, ({ jumps }) => jumps);
    add("teleports", true, ({ teleports }) => teleports);
    add("max distance (units)", false, (outcome) => outcome.max_distance);
    ["x", "y", "z"].forEach((axis, part) =>
      add(`final ${axis} (units)`, false, ({ position }) => position[part]),
    );
  });
  return measures;
}

/**
 * Over every variant, so that a colour means the same on each slice.
 * @param {Measure} measure
 * @param {Variant[]} variants
 * @returns {MeasureRange}
 */
export function measureRange({ title, whole, read }, variants) {
  let [low, high] = [Infinity, -Infinity];
  for (const variant of variants) {
    const value = read(variant);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? { title, whole, low, high } : { title, whole, low: 0, high: 0 };
}

/** @param {MeasureRange} range @returns {Axis} */
export function measureAxis({ title, whole, low, high }) {
  const margin = (high - low) * 0.06 || Math.max(1, Math.abs(low) * 0.06);
  return { title, whole, from: low - margin, to: high + margin };
}

/**
 * The first of the variants for which `read` is highest.
 * @param {Variant[]} variants @param {(variant: Variant) => number} read
 */
export function highest(variants, read) {
  let best = variants[0];
  for (const variant of variants) if (exceeds(read(variant), read(best))) best = variant;
  return best;
}

/**
 * Of those that fail the most expectations, the one in which a follower falls furthest behind.
 * @param {Variant[]} variants
 */
export function worst(variants) {
  const most = highest(variants, ({ failed }) => failed.length).failed.length;
  return highest(
    variants.filter(({ failed }) => failed.length === most),
    ({ followers }) => Math.max(...followers.map((outcome) => Number(outcome.max_distance))),
  );
}

/** @param {Variant[]} variants @param {(variant: Variant) => number} read */
export function lowest(variants, read) {
  let best = variants[0];
  for (const variant of variants) if (exceeds(read(best), read(variant))) best = variant;
  return best;
}
