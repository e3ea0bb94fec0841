// Keeps what a page shows after the # of its address, so that a reload or a link shows the same.

import { clamp } from "web/common/numbers.js";

/**
 * @typedef {object} Addressable
 * @property {() => Record<string, string>} address
 * @property {(address: URLSearchParams) => void} restore It must bear with any text at all.
 */

/** @param {Addressable} state */
export function keepInAddress(state) {
  const restore = () => state.restore(new URLSearchParams(location.hash.slice(1)));
  if (location.hash) restore();
  addEventListener("hashchange", restore);
  // Browsers ration changes of address, so it is written only when the user lets go.
  for (const type of ["keyup", "pointerup", "click", "change"])
    addEventListener(type, () => writeAddress(state));
}

/** @param {Addressable} state */
export function writeAddress(state) {
  const hash = `#${new URLSearchParams(state.address())}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}

/**
 * The whole number in the text, brought to between 0 and `most`.
 * @param {string | null | undefined} text @param {number} most
 */
export function wholeNumberUpTo(text, most) {
  return clamp(Math.round(Number(text)) || 0, 0, most);
}
