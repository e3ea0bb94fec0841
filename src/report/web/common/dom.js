// Helpers that build DOM elements, form controls and the header of a report. Every page is built
// with these, without a framework.

/** @typedef {Record<string, string | number>} Attributes */

/** For an element that the page's template always has. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Parses the JSON that is embedded in a report. */
export function readPageData() {
  return JSON.parse(byId("data").textContent);
}

/**
 * Strings become text nodes, so no name or title is ever read as markup.
 * @template {Element} E
 * @param {E} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svgElement(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return populate(node, attributes, children);
}

/** @param {string} text @param {HTMLElement[]} inputs */
export function labelled(text, ...inputs) {
  return element("label", {}, element("span", {}, text), ...inputs);
}

/** @param {string} id @param {string[]} options @param {(index: number) => void} onChange */
export function dropDown(id, options, onChange) {
  const select = element(
    "select",
    { id },
    ...options.map((text, value) => element("option", { value }, text)),
  );
  select.addEventListener("change", () => onChange(select.selectedIndex));
  return select;
}

/** @param {string} text @param {string} label @param {() => void} onClick */
export function button(text, label, onClick) {
  const node = element("button", { type: "button", title: label, "aria-label": label }, text);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {(Node | string)[]} children */
export function card(...children) {
  return element("section", { class: "card" }, ...children);
}

/** A section that starts collapsed. @param {string} summary @param {Node[]} children */
export function disclosure(summary, ...children) {
  return element("details", {}, element("summary", {}, summary), ...children);
}

/** Secondary text. @param {string} text */
export function muted(text) {
  return element("span", { class: "muted" }, text);
}

/** A row of a `dl.fields`. @param {string} name @param {string} text */
export function fieldRow(name, text) {
  return element("div", { "data-field": name }, element("dt", {}, name), element("dd", {}, text));
}

/**
 * @typedef {object} Check One check of a verdict. A failed one may point to a frame of the replay.
 * @property {string} subject
 * @property {"held" | "failed" | "unjudged"} result
 * @property {string | null} reason
 * @property {number} [run]
 * @property {number} [frame]
 * @property {number | null} [follower]
 */
/**
 * @typedef {{status: number, summary: string, checks: Check[]}} Verdict See src/common/verdict.rs.
 */

/**
 * Also sets the document's title.
 * @param {string} title @param {string[]} facts @param {Verdict | null} verdict
 * @param {string[]} notes
 */
export function pageHeader(title, facts, verdict, notes) {
  document.title = title;
  return [
    element(
      "header",
      {},
      element("h1", {}, title),
      element("p", { class: "muted" }, facts.join(" · ")),
    ),
    ...(verdict ? [verdictBanner(verdict.summary, verdict.status === 0)] : []),
    ...notes.map((note) => element("p", { class: "note", role: "note" }, note)),
  ];
}

/** @param {(Node | string)[]} children */
export function controlRow(...children) {
  return element("div", { class: "controls" }, ...children);
}

/** Buttons that stay on one line. @param {HTMLElement[]} buttons */
export function buttonGroup(...buttons) {
  return element("span", { class: "group" }, ...buttons);
}

/**
 * Shows the summary line that ends a command's report.
 * @param {string} summary @param {boolean} isOk
 */
export function verdictBanner(summary, isOk) {
  return element("p", { class: isOk ? "verdict held" : "verdict", role: "status" }, summary);
}
