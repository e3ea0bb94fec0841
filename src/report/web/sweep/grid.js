// The steps of the varied keys.

import { clamp, formatValue } from "web/common/numbers.js";
/** @import { Axis } from "web/common/axes.js" */
/** @import { SweptKey, Variant } from "web/sweep/data.js" */

/** @typedef {{column: number, row: number}} Cell Steps along the two axes. A plot has one row. */
/** @typedef {Cell & {value: number, variant: Variant}} Sample */

export const KEY_DECIMALS = 6;

/** @param {SweptKey} key @param {number} step */
export function keyValue({ from, to, steps }, step) {
  return steps > 1 ? from + ((to - from) * step) / (steps - 1) : from;
}

/** @param {SweptKey} key @param {number} value */
export function keyStep({ from, to, steps }, value) {
  return clamp(Math.round(((value - from) / (to - from)) * (steps - 1)) || 0, 0, steps - 1);
}

/** The step of each key. @param {SweptKey[]} keys @param {Variant} variant */
export function stepsOf(keys, variant) {
  return keys.map((key, index) => keyStep(key, variant.values[index]));
}

/** @param {SweptKey} key @param {number} value @param {number} step */
export function isAtStep(key, value, step) {
  // Every step of a key that goes nowhere is the same variant.
  return key.from === key.to || keyStep(key, value) === step;
}

/** @param {SweptKey} key */
export function keyTitle({ key }) {
  if (key.endsWith(".at")) return `${key} (s)`;
  if (key.startsWith("camera.")) return `${key} (degrees)`;
  return /\.(position|min|max|warp)\.[xyz]$/.test(key) ? `${key} (units)` : key;
}

/**
 * Half a step wider than the key at each end, so that each step has a whole cell.
 * @param {SweptKey} key
 * @returns {Axis}
 */
export function keyAxis(key) {
  const half = (keyValue(key, 1) - key.from) / 2 || 0.5;
  const stop = (/** @type {number} */ step) => Number(formatValue(keyValue(key, step), 4));
  // With few steps, round ticks would fall between the cells.
  const hasFewSteps = key.steps <= 12 && Math.abs(half) > 1e-3;
  const stops = hasFewSteps
    ? Array.from({ length: key.steps }, (_, step) => stop(step))
    : undefined;
  return {
    title: keyTitle(key),
    from: key.from - half,
    to: keyValue(key, key.steps - 1) + half,
    stops,
  };
}
