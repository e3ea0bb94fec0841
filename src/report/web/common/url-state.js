// Keeps a page's state in its URL, so that a reload or a shared link restores it.
//
// WebKit throws a SecurityError after 100 calls of `replaceState` and `pushState` together in 10 s
// (30 s in older versions). Every call therefore goes through a token bucket, which allows at most
// 90 in 30 s.

import { clamp } from "web/common/numbers.js";

/**
 * @typedef {object} UrlState
 * @property {() => Record<string, string>} toParams The parameters of the URL's hash.
 * @property {(params: URLSearchParams) => void} restore Must tolerate any input.
 */

const MAX_TOKENS = 30;
const REFILL_INTERVAL_MS = 500;
/** Reserved for `pushState`, which cannot be deferred. */
const RESERVED_TOKENS = 4;

let tokens = MAX_TOKENS;
let refillTimer = 0;
/** The latest URL that is waiting for a token. @type {string | null} */
let pendingUrl = null;

// A pending URL belongs to the history entry that the user has just left.
addEventListener("popstate", () => (pendingUrl = null));

/** @param {"pushState" | "replaceState"} method @param {string} url */
function callHistory(method, url) {
  tokens--;
  refillTimer ||= setInterval(refill, REFILL_INTERVAL_MS);
  history[method](null, "", url);
}

function refill() {
  if (++tokens === MAX_TOKENS) {
    clearInterval(refillTimer);
    refillTimer = 0;
  }
  if (tokens > RESERVED_TOKENS) flush();
}

function flush() {
  const url = pendingUrl;
  pendingUrl = null;
  if (url !== null && url !== location.href) callHistory("replaceState", url);
}

/** The page's URL, including any pending change. */
export function currentUrl() {
  return new URL(pendingUrl ?? location.href);
}

/** Replaces the URL now, or as soon as a token is free. @param {URL} url */
export function replaceUrl(url) {
  pendingUrl = url.href;
  if (tokens > RESERVED_TOKENS) flush();
}

/** Adds a history entry. With no tokens left, it replaces the current one. @param {URL} url */
export function pushUrl(url) {
  // One token is for the pending URL, which belongs to the entry being left.
  if (tokens < 2) return replaceUrl(url);
  flush();
  callHistory("pushState", url.href);
}

/** @param {UrlState} state */
export function syncWithUrl(state) {
  const restore = () => state.restore(new URLSearchParams(location.hash.slice(1)));
  if (location.hash) restore();
  // Not `hashchange`: with throttling, two adjacent history entries can have the same URL.
  addEventListener("popstate", restore);
  for (const type of ["keyup", "pointerup", "click", "change"])
    addEventListener(type, () => saveToUrl(state));
}

/** @param {UrlState} state */
export function saveToUrl(state) {
  const url = currentUrl();
  url.hash = String(new URLSearchParams(state.toParams()));
  replaceUrl(url);
}

/**
 * Parses an integer, clamped to [0, max]. Invalid text gives 0.
 * @param {string | null | undefined} text @param {number} max
 */
export function parseIndex(text, max) {
  return clamp(Math.round(Number(text)) || 0, 0, max);
}
