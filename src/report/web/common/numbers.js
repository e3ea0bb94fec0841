// Helpers to compare, search and format the numbers in a page's JSON.

/** @typedef {number | "NaN" | "Infinity" | "-Infinity"} JsonFloat Non-finite floats are strings. */
/** @typedef {JsonFloat | boolean | null | JsonFloat[]} Value */

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** @param {Value | undefined} value @param {number} decimals @returns {string} */
export function formatValue(value, decimals = 3) {
  if (Array.isArray(value))
    return `(${value.map((part) => formatValue(part, decimals)).join(", ")})`;
  if (typeof value !== "number") return String(value ?? "none");
  return Math.abs(value) >= 1e9 ? value.toExponential(2) : String(Number(value.toFixed(decimals)));
}

/**
 * Binary search: counts the elements that are at most `limit`.
 * @param {number[]} sorted @param {number} limit
 */
export function upperBound(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
