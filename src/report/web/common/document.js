// Lays out a report's blocks as HTML, and fits tables to the screen. src/common/document.rs writes
// the blocks.

import { element } from "web/common/dom.js";

/**
 * @typedef {{kind: "heading" | "subheading" | "line" | "paragraph", text: string}
 *   | {kind: "table" | "list", rows: string[][]} | {kind: "blank"}} Block
 */
/** @typedef {Record<string, string>} PageUrls The URL of each id's reference page. */

/** A short cell, such as "0.5 s", stays on one line. Prose needs more room than its longest word. */
const [SHORT_LENGTH, PROSE_LENGTH] = [8, 40];

/**
 * Stacks the table's rows, with each cell under its column's name, whenever it is too wide for its
 * place. A media query could not tell, since that depends on what is in the table.
 * @param {HTMLTableElement} table It must have a parent.
 */
export function fitTable(table) {
  const [header, ...rows] = table.rows;
  for (const cell of rows.flatMap((row) => [...row.cells])) {
    cell.dataset.label = header.cells.item(cell.cellIndex)?.textContent ?? "";
    cell.classList.toggle("short", cell.textContent.length <= SHORT_LENGTH);
    cell.classList.toggle("prose", cell.textContent.length > PROSE_LENGTH);
  }
  // Not the table's parent, whose height the callback changes.
  const ruler = element("div");
  table.before(ruler);
  new ResizeObserver(() => {
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.offsetWidth > ruler.offsetWidth + 1);
  }).observe(ruler);
}

/** @param {string[]} header @param {HTMLElement[][]} rows Their cells. @param {string} [id] */
export function dataTable(header, rows, id) {
  const names = header.map((name) => element("th", { scope: "col" }, name));
  const table = element(
    "table",
    id ? { id } : {},
    element("thead", {}, element("tr", {}, ...names)),
    element("tbody", {}, ...rows.map((cells) => element("tr", {}, ...cells))),
  );
  const wrapper = element("div", { class: "data-table" }, table);
  fitTable(table);
  return wrapper;
}

/** Links each id that has a page. @param {string} text @param {PageUrls} pages */
function linkIds(text, pages) {
  return text
    .trim()
    .split(/([a-z]+(?:[.-][a-z]+)+)/)
    .map((part) =>
      Object.hasOwn(pages, part)
        ? element("a", { href: pages[part], target: "_blank" }, part)
        : part,
    );
}

/** @param {string[][]} rows @param {PageUrls} pages */
function descriptionList(rows, pages) {
  const list = element("dl");
  for (const [name, text] of rows) {
    if (text === undefined) list.append(element("dd", { class: "alone" }, ...linkIds(name, pages)));
    else if (!name) list.append(element("dd", { class: "aside" }, ...linkIds(text, pages)));
    else
      list.append(
        element("dt", {}, ...linkIds(name, pages)),
        element("dd", {}, ...linkIds(text, pages)),
      );
  }
  return list;
}

/** @param {Block} block @param {PageUrls} pages */
function blockNode(block, pages) {
  switch (block.kind) {
    case "heading":
      return element("h3", {}, block.text);
    case "subheading":
      return element("h4", {}, ...linkIds(block.text, pages));
    case "line":
    case "paragraph":
      return element("p", {}, ...linkIds(block.text, pages));
    case "list":
      return descriptionList(block.rows, pages);
    case "table": {
      const [header, ...rows] = block.rows;
      const cell = (/** @type {string} */ text) => element("td", {}, ...linkIds(text, pages));
      return rows.length
        ? dataTable(
            header,
            rows.map((row) => row.map(cell)),
          )
        : "";
    }
    case "blank":
      return element("div", { class: "blank" });
  }
}

/** @param {Block[]} blocks @param {PageUrls} pages */
export function renderDocument(blocks, pages = {}) {
  return element("div", { class: "document" }, ...blocks.map((block) => blockNode(block, pages)));
}
