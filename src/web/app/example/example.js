// Turns a static example in the book into a live one. Each edit is sent to the workbench, and saved
// in the query string: `?followlimit=30&following.position=5_0_0&reading=gap-probe_walk-speed`.

import { element } from "web/common/dom.js";
import { currentUrl, pushUrl, replaceUrl } from "web/common/url-state.js";
import { ExampleForm } from "web/example/form.js";
import { OutcomeView } from "web/example/outcome.js";
import { ErrorNotice } from "web/workbench/errors.js";
/** @import { Block } from "web/common/document.js" */
/** @import { WorkbenchClient } from "web/workbench/client.js" */

// The workbench's response. `LiveResponse` in src/reference/live documents its fields.
/** @typedef {{name: string, meaning: string, choices: string[], texts: string[]}} FormInput */
/** @typedef {{id: string, observed: boolean}} ErratumSide */
/**
 * @typedef {object} LiveResponse
 * @property {FormInput[]} inputs
 * @property {ErratumSide[]} errata
 * @property {{name: string, cause: string}[]} errors
 * @property {boolean} shows
 * @property {string} verdict
 * @property {string[][]} sides
 * @property {Block[]} explanation
 * @property {string} record
 */

const SEPARATOR = "_";
/** The query parameters that the search uses. */
const SEARCH_KEYS = ["search", "highlight"];

export class ExampleEdits {
  /** The text of each edited input: one string for each component. @type {Map<string, string[]>} */
  inputs = new Map();
  /** The errata whose observed side is taken, if that was changed. @type {string[] | undefined} */
  reading;
  /** What the current history entry was made for. @type {string | undefined} */
  lastEdited;

  /** @param {string} prefix Distinguishes this example's URL parameters from other examples'. */
  constructor(prefix) {
    /** @type {string} */
    this.prefix = prefix;
    this.loadFromUrl();
  }

  loadFromUrl() {
    this.clear();
    this.lastEdited = undefined;
    for (const [key, value] of currentUrl().searchParams) {
      if (!this.ownsKey(key)) continue;
      const name = key.slice(this.prefix.length);
      if (name === "reading") this.reading = value.split(SEPARATOR).filter(Boolean);
      else this.inputs.set(name, value.split(SEPARATOR));
    }
  }

  /** @param {string} key */
  ownsKey(key) {
    return key.startsWith(this.prefix) && !SEARCH_KEYS.includes(key);
  }

  get isEmpty() {
    return !this.inputs.size && !this.reading;
  }

  clear() {
    this.inputs.clear();
    this.reading = undefined;
  }

  toRequest() {
    return {
      reading: this.reading,
      edits: [...this.inputs].map(([name, texts]) => ({ name, texts })),
    };
  }

  /**
   * Back undoes the edits of one input at a time, however many keys were typed in it.
   * @param {string} edited The name of the input, or of another control.
   */
  saveToUrl(edited) {
    const url = currentUrl();
    const params = url.searchParams;
    for (const key of [...params.keys()]) if (this.ownsKey(key)) params.delete(key);
    for (const [name, texts] of this.inputs) params.set(this.prefix + name, texts.join(SEPARATOR));
    if (this.reading) params.set(`${this.prefix}reading`, this.reading.join(SEPARATOR));
    if (url.href === currentUrl().href) return;
    if (edited === this.lastEdited) replaceUrl(url);
    else pushUrl(url);
    this.lastEdited = edited;
  }
}

/**
 * @param {HTMLElement} placeholder The static example, from src/web/book/generator.
 * @param {WorkbenchClient} workbench
 */
export async function hydrateExample(placeholder, workbench) {
  const { id = "", record, inputs, prefix = "", folded } = placeholder.dataset;
  const edits = new ExampleEdits(prefix);
  /** @returns {Promise<LiveResponse>} */
  const evaluate = () => workbench.call("example", { id, record, ...edits.toRequest() });

  let initial;
  try {
    initial = await evaluate();
  } catch (error) {
    const notice = new ErrorNotice();
    notice.show(error, () => {
      notice.node.remove();
      hydrateExample(placeholder, workbench);
    });
    notice.text.prepend("This example cannot be changed. ");
    return placeholder.after(notice.node);
  }
  const outcome = new OutcomeView(id, folded !== undefined);
  const names = inputs?.split(" ") ?? initial.inputs.map(({ name }) => name);
  const form = new ExampleForm(initial, names, edits, (edited) => {
    edits.saveToUrl(edited);
    update();
  });
  let latestRequest = 0;

  /** @param {LiveResponse} answer */
  function show(answer) {
    form.show(answer);
    if (form.hasInvalidInput(answer)) outcome.showError("Mend the marked input to see the answer.");
    else outcome.show(answer);
  }

  async function update() {
    const requestId = ++latestRequest;
    try {
      const answer = await evaluate();
      if (requestId === latestRequest) show(answer);
    } catch (error) {
      outcome.showError(/** @type {Error} */ (error).message);
    }
  }

  addEventListener("popstate", () => {
    edits.loadFromUrl();
    update();
  });
  show(initial);
  const attributes = {
    class: "live",
    role: "group",
    "aria-label": `Example of ${id}`,
    "data-id": id,
  };
  placeholder.replaceWith(element("div", attributes, form.node, outcome.node));
}
