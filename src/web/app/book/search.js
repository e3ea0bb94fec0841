// The book's search box. It lists the reference's entries, which the workbench finds as
// `followspec explain` does, and below them the sections of the manual. The URL holds the query.

import { ROOT, searchManual, wordBeginnings } from "web/book/manual-index.js";
import { byId, element } from "web/common/dom.js";
import { currentUrl, pushUrl, replaceUrl } from "web/common/url-state.js";
import { ErrorNotice } from "web/workbench/errors.js";
import { LoadError } from "web/workbench/loading.js";
/** @import { ManualHit } from "web/book/manual-index.js" */
/** @import { WorkbenchClient } from "web/workbench/client.js" */

/** @typedef {{id: string, kind: string, summary: string, address: string}} EntryHit */

/** How many words a result shows, and how many of those come before the first match. */
const [TEASER_WORDS, LEADING_WORDS] = [24, 6];

/** @param {EntryHit} hit */
function entryItem({ id, kind, summary, address }) {
  return element(
    "li",
    { class: "entry" },
    element("a", { href: new URL(address, ROOT).href }, id),
    element("small", {}, kind),
    element("span", { class: "teaser" }, summary),
  );
}

/** @param {ManualHit} hit @param {string[]} wanted */
function manualItem({ breadcrumbs, body, address }, wanted) {
  const url = new URL(address, ROOT);
  url.searchParams.set("highlight", wanted.join(" "));
  const matches = (/** @type {string} */ word) =>
    wanted.some((part) => word.toLowerCase().includes(part));
  const words = body.split(/\s+/);
  const start = Math.max(words.findIndex(matches) - LEADING_WORDS, 0);
  const teaser = words
    .slice(start, start + TEASER_WORDS)
    .flatMap((word) => [matches(word) ? element("mark", {}, word) : word, " "]);
  if (start + TEASER_WORDS < words.length) teaser.push("…");
  return element(
    "li",
    {},
    element("a", { href: url.href }, breadcrumbs),
    element("span", { class: "teaser" }, ...teaser),
  );
}

/** @param {PromiseSettledResult<unknown[]>} result */
function describeResult(result) {
  if (result.status === "fulfilled") return `${result.value.length}.`;
  return result.reason instanceof LoadError
    ? "not searched."
    : result.reason.message.replace(/\.?$/, ".");
}

export class Search {
  panel = byId("mdbook-search-wrapper");
  toggle = byId("mdbook-search-toggle");
  input = /** @type {HTMLInputElement} */ (byId("mdbook-searchbar"));
  status = byId("search-status");
  results = byId("mdbook-searchresults");
  error = new ErrorNotice();
  /** The latest search, which resolves when its results are shown. */
  pending = Promise.resolve();
  latestSearch = 0;

  /** @param {WorkbenchClient} workbench */
  constructor(workbench) {
    this.workbench = workbench;
    this.status.after(this.error.node);
    this.toggle.addEventListener("click", () => (this.panel.hidden ? this.open() : this.close()));
    this.input.addEventListener("input", () => this.update());
    this.input.form?.addEventListener("submit", async (event) => {
      event.preventDefault();
      await this.pending;
      this.results.querySelector("a")?.click();
    });
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("popstate", () => this.restore());
    this.restore();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof HTMLElement)) return;
    if ((key === "/" || key === "s") && !target.matches("input, select, textarea")) this.open();
    else if (key === "Escape" && !this.panel.hidden) this.close();
    else if ((key === "ArrowDown" || key === "ArrowUp") && this.panel.contains(target)) {
      /** @type {HTMLElement[]} */
      const stops = [this.input, ...this.results.querySelectorAll("a")];
      stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
    } else return;
    event.preventDefault();
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    this.panel.hidden = !isOpen;
    this.toggle.ariaExpanded = String(isOpen);
  }

  open() {
    this.setOpen(true);
    scrollTo({ top: 0 });
    this.input.focus();
    this.input.select();
    this.update();
  }

  close() {
    this.setOpen(false);
    this.toggle.focus();
    this.saveToUrl("");
  }

  restore() {
    const query = currentUrl().searchParams.get("search");
    this.setOpen(Boolean(query));
    if (!query) return;
    this.input.value = query;
    this.input.focus();
    this.pending = this.run();
  }

  update() {
    this.saveToUrl(this.input.value);
    this.pending = this.run();
  }

  /** One search is one history entry, however many keys are typed. @param {string} query */
  saveToUrl(query) {
    const url = currentUrl();
    const isNew = query && !url.searchParams.has("search");
    if (query) url.searchParams.set("search", query);
    else url.searchParams.delete("search");
    if (isNew) pushUrl(url);
    else replaceUrl(url);
  }

  async run() {
    const [searchId, query] = [++this.latestSearch, this.input.value.trim()];
    this.error.clear();
    this.status.textContent = query ? "Searching…" : "";
    if (!query) return this.results.replaceChildren();
    /** @type {Promise<EntryHit[]>} */
    const inReference = this.workbench.call("search", { words: query });
    const [entries, sections] = await Promise.allSettled([inReference, searchManual(query)]);
    if (searchId !== this.latestSearch) return;
    this.results.replaceChildren(
      ...(entries.status === "fulfilled" ? entries.value.map(entryItem) : []),
      ...(sections.status === "fulfilled"
        ? sections.value.map((hit) => manualItem(hit, wordBeginnings(query)))
        : []),
    );
    this.status.textContent = `In the reference: ${describeResult(entries)} In the manual: ${describeResult(sections)}`;
    for (const result of [entries, sections])
      if (result.status === "rejected" && result.reason instanceof LoadError)
        this.error.show(result.reason, () => this.update());
  }
}
