// Loads the site's own files, and fails with a message for the user.

import { element } from "web/common/dom.js";

/** A file of the site did not arrive, so trying again may help. */
export class LoadError extends Error {}

/** @param {string} path */
export async function fetchBlob(path) {
  let cause = "the connection failed";
  try {
    const response = await fetch(path);
    if (response.ok) return await response.blob();
    cause = `the server answered ${response.status}`;
  } catch {
    // The browser's own message says no more than the default cause.
  }
  throw new LoadError(`${path} could not be loaded, since ${cause}.`);
}

/** Runs a classic script. @param {URL} url @returns {Promise<unknown>} */
export function loadScript(url) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: url.href });
    script.onload = resolve;
    script.onerror = () =>
      reject(new LoadError(`${url.pathname.split("/").at(-1)} could not be loaded.`));
    document.head.append(script);
  });
}
