// What a sweep's page opens on: a chart in which there is something to see.

import { stepsOf } from "web/sweep/grid.js";
/** @import { SweepData, Variant } from "web/sweep/data.js" */
/** @import { Measure } from "web/sweep/measures.js" */

/**
 * Of the slices along these axes, the first variant of the one that is furthest from a flat colour.
 * @param {SweepData} data @param {Measure} measure @param {number[]} axes
 * @returns {Variant | undefined} Nothing, if every slice is flat.
 */
function liveliestSlice({ keys, variants }, { read }, axes) {
  /** @type {Map<string, Variant[]>} */
  const slices = new Map();
  for (const variant of variants) {
    const name = stepsOf(keys, variant)
      .filter((_, key) => !axes.includes(key))
      .join();
    if (!slices.has(name)) slices.set(name, []);
    slices.get(name)?.push(variant);
  }
  let liveliest;
  let widest = 0;
  for (const slice of slices.values()) {
    const width = spread(slice.map(read).filter(Number.isFinite));
    if (width > widest) [liveliest, widest] = [slice[0], width];
  }
  return liveliest;
}

/** The sum of the distances from the median: exactly 0 if all are alike. @param {number[]} values */
function spread(values) {
  const median = Float64Array.from(values).sort()[values.length >> 1];
  return values.reduce((sum, value) => sum + Math.abs(value - median), 0);
}

/**
 * The first measure that varies. The axes are the first two keys, unless it varies with neither.
 * @param {SweepData} data @param {Measure[]} measures
 * @returns {{measure: number, axes: number[], variant: Variant | undefined}}
 */
export function opening(data, measures) {
  const { keys, variants } = data;
  const varies = (/** @type {Measure} */ { read }) =>
    variants.some((variant) => !Object.is(read(variant), read(variants[0])));
  const measure = Math.max(measures.findIndex(varies), 0);
  for (let up = 1; up < keys.length; up++) {
    const variant = liveliestSlice(data, measures[measure], [0, up]);
    if (variant) return { measure, axes: [0, up], variant };
  }
  return { measure, axes: [0, 1].slice(0, keys.length), variant: variants[0] };
}
