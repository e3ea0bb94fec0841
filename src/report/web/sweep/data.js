// The types of the JSON that a sweep is drawn from, and conversions between a key's values and its
// steps in the grid. src/report/html/sweep.rs writes the JSON.

import { clamp, formatValue } from "web/common/numbers.js";
/** @import { Axis } from "web/common/charts.js" */
/** @import { Verdict } from "web/common/dom.js" */
/** @import { JsonFloat } from "web/common/numbers.js" */

/**
 * @typedef {object} SweptKey
 * @property {string} key
 * @property {string} word The `--set` flag for this key, up to the `=`.
 * @property {boolean} flag The key is a boolean, written as 0 or 1.
 * @property {number} from
 * @property {number} to
 * @property {number} steps
 * @property {number[]} [list] Its value at each step, unless it takes a range.
 */
/**
 * @typedef {{position: JsonFloat[], jumps: number, teleports: number | null,
 *   max_distance: JsonFloat}} Outcome A port may leave the teleports unknown.
 */
/**
 * @typedef {{values: number[], failed: number[], broken_laws?: string[], frame?: number,
 *   followers: Outcome[]}} Variant
 */
/**
 * @typedef {object} SweepData
 * @property {string} title
 * @property {string} reading
 * @property {Verdict} verdict
 * @property {string | null} where
 * @property {string} command The command that runs a variant, without the `--set` for each key.
 * @property {string | null} port The command line of the port that made the calls.
 * @property {{line: number, that: string}[]} expectations A variant's `failed` holds indices into
 *   this.
 * @property {SweptKey[]} keys
 * @property {string[]} followers
 * @property {Variant[]} variants In grid order.
 */

/** @typedef {{column: number, row: number}} Cell Steps along the two axes. A plot has one row. */
/** @typedef {Cell & {value: number, variant: Variant}} Sample */

export const KEY_DECIMALS = 6;

/** @param {SweptKey} key @param {number} step */
export function keyValue({ from, to, steps, list }, step) {
  if (list) return list[step];
  return steps > 1 ? from + ((to - from) * step) / (steps - 1) : from;
}

/** @param {SweptKey} key @param {number} value */
export function keyStep({ from, to, steps, list }, value) {
  if (list) return Math.max(list.indexOf(value), 0);
  return clamp(Math.round(((value - from) / (to - from)) * (steps - 1)) || 0, 0, steps - 1);
}

/** The step of each key. @param {SweptKey[]} keys @param {Variant} variant */
export function variantSteps(keys, variant) {
  return keys.map((key, index) => keyStep(key, variant.values[index]));
}

/** @param {SweptKey} key @param {number} value @param {number} step */
export function isAtStep(key, value, step) {
  // A key with an empty range has the same variant at every step.
  return key.from === key.to || keyStep(key, value) === step;
}

/** @param {SweptKey} key */
export function keyTitle({ key }) {
  if (key.endsWith(".at")) return `${key} (s)`;
  if (key.startsWith("camera.")) return `${key} (degrees)`;
  return /\.(position|min|max|warp)\.[xyz]$/.test(key) ? `${key} (units)` : key;
}

/**
 * The axis extends half a step beyond each end of the range, so that each step has a full cell.
 * @param {SweptKey} key
 * @returns {Axis}
 */
export function keyAxis(key) {
  if (key.list) {
    const labels = key.list.map((value) => formatValue(value, KEY_DECIMALS));
    return { title: keyTitle(key), from: -0.5, to: key.steps - 0.5, labels };
  }
  const half = (keyValue(key, 1) - key.from) / 2 || 0.5;
  const tickValue = (/** @type {number} */ step) => Number(formatValue(keyValue(key, step), 4));
  // With few steps, round ticks would fall between the cells.
  const hasFewSteps = key.steps <= 12 && Math.abs(half) > 1e-3;
  const fixedTicks = hasFewSteps
    ? Array.from({ length: key.steps }, (_, step) => tickValue(step))
    : undefined;
  return {
    title: keyTitle(key),
    from: key.from - half,
    to: keyValue(key, key.steps - 1) + half,
    fixedTicks,
  };
}
