// Adds the reference's entries to the top of mdbook's search results. The workbench does that
// search, so a query finds the same entries as in `followspec explain`.

import { byId, element } from "web/common/dom.js";
/** @import { WorkbenchClient } from "web/workbench/client.js" */

/** @typedef {{id: string, kind: string, summary: string, address: string}} SearchResult */

const ROOT = new URL("../..", import.meta.url);

/** @param {SearchResult} result */
function resultItem({ id, kind, summary, address }) {
  return element(
    "li",
    { class: "entry" },
    element("a", { href: new URL(address, ROOT).href }, id),
    element("small", {}, kind),
    element("span", { class: "teaser" }, summary),
  );
}

/** @param {WorkbenchClient} workbench */
export function initEntrySearch(workbench) {
  const input = /** @type {HTMLInputElement} */ (byId("mdbook-searchbar"));
  const [results, status] = [byId("mdbook-searchresults"), byId("search-status")];
  let latestSearch = 0;
  /** The query whose results are shown, and one submitted before its results arrived. */
  let [listedQuery, submittedQuery] = ["", ""];

  async function addEntries() {
    const searchId = ++latestSearch;
    const query = input.value;
    const inManual = `In the manual: ${results.children.length}.`;
    status.textContent = `Searching the reference… ${inManual}`;
    /** @type {SearchResult[]} */
    let hits = [];
    let inReference;
    try {
      hits = await workbench.call("search", { words: query });
      inReference = `${hits.length}.`;
    } catch (error) {
      inReference = /** @type {Error} */ (error).message.replace(/\.?$/, ".");
    }
    if (searchId !== latestSearch) return;
    results.prepend(...hits.map(resultItem));
    status.textContent = `In the reference: ${inReference} ${inManual}`;
    listedQuery = query;
    if (submittedQuery && query.trim() === submittedQuery.trim())
      results.querySelector("a")?.click();
  }

  // Defer Enter until the entries arrive, or mdbook would open its own first result.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || input.value.trim() === listedQuery.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    submittedQuery = input.value;
  });

  // mdbook rewrites its heading once for each search.
  new MutationObserver(addEntries).observe(byId("mdbook-searchresults-header"), {
    childList: true,
  });
  // mdbook listens only for key events, which pasting and dictation do not fire.
  input.addEventListener("input", () => input.dispatchEvent(new KeyboardEvent("keyup")));
  // The URL may hold a query, which mdbook may already have run.
  if (byId("mdbook-searchresults-header").textContent) addEntries();
}
