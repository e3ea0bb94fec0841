// Keeps what a page shows in its address, so that a reload or a link shows the same.
//
// WebKit throws a SecurityError after 100 calls of `replaceState` and `pushState` together in 10 s,
// or in 30 s in older versions. So every call goes through the token bucket here, which allows at
// most 90 in 30 s.

import { clamp } from "web/common/numbers.js";

/**
 * @typedef {object} Addressable
 * @property {() => Record<string, string>} address What follows the #.
 * @property {(address: URLSearchParams) => void} restore It must bear with any text at all.
 */

const MOST_TOKENS = 30;
const MILLISECONDS_PER_TOKEN = 500;
/** A new history entry cannot be postponed, so these tokens are kept for it. */
const RESERVED_TOKENS = 4;

let tokens = MOST_TOKENS;
let refillTimer = 0;
/** The latest address that is waiting for a token. @type {string | null} */
let pending = null;

// It was meant for the history entry that the user has just left.
addEventListener("popstate", () => (pending = null));

/** @param {"pushState" | "replaceState"} method @param {string} address */
function callHistory(method, address) {
  tokens--;
  refillTimer ||= setInterval(refill, MILLISECONDS_PER_TOKEN);
  // Not `history[method]`, which `throttleOtherScripts` replaces.
  History.prototype[method].call(history, null, "", address);
}

function refill() {
  if (++tokens === MOST_TOKENS) {
    clearInterval(refillTimer);
    refillTimer = 0;
  }
  if (tokens > RESERVED_TOKENS) flush();
}

function flush() {
  const address = pending;
  pending = null;
  if (address !== null && address !== location.href) callHistory("replaceState", address);
}

/** The page's address, with any change that is still pending. */
export function currentAddress() {
  return new URL(pending ?? location.href);
}

/** Changes the address at once, or shortly if it has changed often. @param {URL} address */
export function replaceAddress(address) {
  pending = address.href;
  if (tokens > RESERVED_TOKENS) flush();
}

/** Adds a history entry. With no tokens left, it replaces the current one. @param {URL} address */
export function pushAddress(address) {
  // One is for the pending address, which belongs to the entry that is left behind.
  if (tokens < 2) return replaceAddress(address);
  flush();
  callHistory("pushState", address.href);
}

/** Routes the calls of scripts that are not ours through the bucket too. Their state is dropped. */
export function throttleOtherScripts() {
  history.replaceState = (_state, _title, url) => replaceAddress(new URL(url ?? "", location.href));
  history.pushState = (_state, _title, url) => pushAddress(new URL(url ?? "", location.href));
}

/** @param {Addressable} state */
export function keepInAddress(state) {
  const restore = () => state.restore(new URLSearchParams(location.hash.slice(1)));
  if (location.hash) restore();
  // Not `hashchange`: an entry that the user leaves at once may still have its neighbour's address.
  addEventListener("popstate", restore);
  for (const type of ["keyup", "pointerup", "click", "change"])
    addEventListener(type, () => writeAddress(state));
}

/** @param {Addressable} state */
export function writeAddress(state) {
  const address = currentAddress();
  address.hash = String(new URLSearchParams(state.address()));
  replaceAddress(address);
}

/**
 * The whole number in the text, brought to between 0 and `most`.
 * @param {string | null | undefined} text @param {number} most
 */
export function wholeNumberUpTo(text, most) {
  return clamp(Math.round(Number(text)) || 0, 0, most);
}
