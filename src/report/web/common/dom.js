// Elements and controls.

/** @typedef {Record<string, string | number>} Attributes */

/** @returns {unknown} */
export function readReport() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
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
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** @param {string} text @param {HTMLElement[]} controls */
export function labelled(text, ...controls) {
  return element("label", {}, element("span", {}, text), ...controls);
}

/** @param {string} id @param {string[]} choices @param {(index: number) => void} onChoose */
export function dropDown(id, choices, onChoose) {
  const select = element(
    "select",
    { id },
    ...choices.map((text, value) => element("option", { value }, text)),
  );
  select.addEventListener("change", () => onChoose(select.selectedIndex));
  return select;
}

/** @param {string} text @param {string} label @param {() => void} onPress */
export function button(text, label, onPress) {
  const node = element("button", { type: "button", title: label, "aria-label": label }, text);
  node.addEventListener("click", onPress);
  return node;
}

/** @param {(Node | string)[]} children */
export function card(...children) {
  return element("section", { class: "card" }, ...children);
}

/**
 * A row of a `dl.fields`.
 * @param {string} name
 * @param {string} text
 */
export function fieldRow(name, text) {
  return element("div", { "data-field": name }, element("dt", {}, name), element("dd", {}, text));
}

/**
 * Fills a list of fields. Rows are kept, since building sixty on each frame is slow.
 * @param {HTMLElement} list @param {{name: string, text: string, changed?: boolean}[]} fields
 */
export function showFields(list, fields) {
  while (list.children.length > fields.length) list.lastElementChild?.remove();
  fields.forEach(({ name, text, changed = false }, index) => {
    const row = list.children.item(index) ?? list.appendChild(fieldRow(name, text));
    const [term, value] = row.children;
    if (term.textContent !== name) {
      term.textContent = name;
      row.setAttribute("data-field", name);
    }
    if (value.textContent !== text) value.textContent = text;
    row.classList.toggle("changed", changed);
  });
}

/**
 * @typedef {object} Check One thing that was to be judged. A failure may have a place in a replay.
 * @property {string} subject
 * @property {"held" | "failed" | "unjudged"} result
 * @property {string | null} reason
 * @property {number} [run]
 * @property {number} [frame]
 * @property {number | null} [follower]
 */
/** @typedef {{status: number, summary: string, checks: Check[]}} Verdict See src/verdict.rs. */

/**
 * It titles the window too.
 * @param {string} title @param {string[]} facts @param {Verdict | null} verdict
 * @param {string[]} notes
 */
export function heading(title, facts, verdict, notes) {
  document.title = title;
  return [
    element(
      "header",
      {},
      element("h1", {}, title),
      element("p", { class: "muted" }, facts.join(" · ")),
    ),
    ...(verdict ? [verdictLine(verdict.summary, verdict.status === 0)] : []),
    ...notes.map((note) => element("p", { class: "note", role: "note" }, note)),
  ];
}

/** @param {(Node | string)[]} children */
export function controls(...children) {
  return element("div", { class: "controls" }, ...children);
}

/** Buttons that stay on one line. @param {HTMLElement[]} buttons */
export function group(...buttons) {
  return element("span", { class: "group" }, ...buttons);
}

/** The last line of a command's report. @param {string} summary @param {boolean} isOk */
export function verdictLine(summary, isOk) {
  return element("p", { class: isOk ? "verdict held" : "verdict", role: "status" }, summary);
}
