// The measures that a sweep can chart, such as failed expectations or a follower's jumps, and
// searches for their extremes.

/** @import { Axis } from "web/common/charts.js" */
/** @import { JsonFloat } from "web/common/numbers.js" */
/** @import { Outcome, SweepData, Variant } from "web/sweep/data.js" */

/** @typedef {{title: string, isInteger: boolean, getValue: (variant: Variant) => number}} Measure */

/** @typedef {Measure & {low: number, high: number}} MeasureRange The range of its finite values. */

/** @param {SweepData} data */
export function listMeasures({ where, followers, port }) {
  /** @type {Measure[]} */
  const measures = [
    { title: "failed expectations", isInteger: true, getValue: ({ failed }) => failed.length },
  ];
  if (port !== null)
    measures.push({
      title: "broken laws",
      isInteger: true,
      getValue: (variant) => variant.broken_laws?.length ?? 0,
    });
  if (where !== null)
    measures.push({
      title: "first frame on which it held",
      isInteger: true,
      getValue: ({ frame }) => Number(frame),
    });
  followers.forEach((name, index) => {
    /** @type {(title: string, isInteger: boolean, getValue: (outcome: Outcome) => JsonFloat) => void} */
    const add = (title, isInteger, getValue) => {
      measures.push({
        title: `${name}: ${title}`,
        isInteger,
        getValue: (variant) => Number(getValue(variant.followers[index])),
      });
    };
    add("jumps", true, ({ jumps }) => jumps);
    add("teleports", true, ({ teleports }) => teleports ?? NaN);
    add("max distance (units)", false, (outcome) => outcome.max_distance);
    ["x", "y", "z"].forEach((axis, part) =>
      add(`final ${axis} (units)`, false, ({ position }) => position[part]),
    );
  });
  return measures;
}

/**
 * The range over all variants, so that a colour means the same on every slice.
 * @param {Measure} measure @param {Variant[]} variants
 * @returns {MeasureRange}
 */
export function measureRange(measure, variants) {
  let [low, high] = [Infinity, -Infinity];
  for (const variant of variants) {
    const value = measure.getValue(variant);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? { ...measure, low, high } : { ...measure, low: 0, high: 0 };
}

/** @param {MeasureRange} range @returns {Axis} */
export function measureAxis({ title, isInteger, low, high }) {
  const margin = (high - low) * 0.06 || Math.max(1, Math.abs(low) * 0.06);
  return { title, isInteger, from: low - margin, to: high + margin };
}

/** NaN counts as greater than any number. @param {number} value @param {number} other */
function isGreater(value, other) {
  return !Number.isNaN(other) && (Number.isNaN(value) || value > other);
}

/**
 * The first variant with the highest value.
 * @param {Variant[]} variants @param {(variant: Variant) => number} getValue
 */
export function maxBy(variants, getValue) {
  let best = variants[0];
  for (const variant of variants) if (isGreater(getValue(variant), getValue(best))) best = variant;
  return best;
}

/**
 * The variant with the most failed expectations. Ties go to the greatest follower distance.
 * @param {Variant[]} variants
 */
export function worstVariant(variants) {
  const maxFailed = maxBy(variants, ({ failed }) => failed.length).failed.length;
  return maxBy(
    variants.filter(({ failed }) => failed.length === maxFailed),
    ({ followers }) => Math.max(...followers.map((outcome) => Number(outcome.max_distance))),
  );
}

/** @param {Variant[]} variants @param {(variant: Variant) => number} getValue */
export function minBy(variants, getValue) {
  let best = variants[0];
  for (const variant of variants) if (isGreater(getValue(best), getValue(variant))) best = variant;
  return best;
}
