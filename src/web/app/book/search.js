// mdbook searches the manual. The reference's entries go ahead of its results, and they come from the
// workbench, so that words find here just what they find in `followspec explain`.

import { byId } from "web/book/elements.js";
import { element } from "web/common/dom.js";

/** @import { Workbench } from "web/workbench/client.js" */
/** @typedef {{id: string, kind: string, summary: string, address: string}} Hit */

const ROOT = new URL("../..", import.meta.url);

/** @param {Hit} hit */
function resultOf({ id, kind, summary, address }) {
  return element(
    "li",
    { class: "entry" },
    element("a", { href: new URL(address, ROOT).href }, id),
    element("small", {}, kind),
    element("span", { class: "teaser" }, summary),
  );
}

/** @param {Workbench} workbench */
export function searchEntriesToo(workbench) {
  const box = /** @type {HTMLInputElement} */ (byId("mdbook-searchbar"));
  const [results, status] = [byId("mdbook-searchresults"), byId("found")];
  let searches = 0;
  /** The words whose entries are listed, and those for which Enter was pressed before that. */
  let [listedWords, awaitedWords] = ["", ""];

  async function addEntries() {
    const search = ++searches;
    const words = box.value;
    const inManual = `In the manual: ${results.children.length}.`;
    status.textContent = `Searching the reference… ${inManual}`;
    /** @type {Hit[]} */
    let hits = [];
    let inReference;
    try {
      hits = await workbench.ask("search", { words });
      inReference = `${hits.length}.`;
    } catch (error) {
      inReference = /** @type {Error} */ (error).message.replace(/\.?$/, ".");
    }
    if (search !== searches) return;
    results.prepend(...hits.map(resultOf));
    status.textContent = `In the reference: ${inReference} ${inManual}`;
    listedWords = words;
    if (awaitedWords && words.trim() === awaitedWords.trim()) results.querySelector("a")?.click();
  }

  // mdbook would open the first page of the manual, although an entry is about to go ahead of it.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || box.value.trim() === listedWords.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    awaitedWords = box.value;
  });

  // mdbook rewrites its heading once for each search.
  new MutationObserver(addEntries).observe(byId("mdbook-searchresults-header"), {
    childList: true,
  });
  // It listens only for keys, and a paste or a dictation presses none.
  box.addEventListener("input", () => box.dispatchEvent(new KeyboardEvent("keyup")));
  // A link may hold a search, which mdbook may have finished by now.
  if (byId("mdbook-searchresults-header").textContent) addEntries();
}
