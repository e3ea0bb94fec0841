// Shows the outcome of a live example: the verdict, and the explanation that `explain` would print.

import { disclosure, element } from "web/common/dom.js";
/** @import { LiveResponse, Section } from "web/example/example.js" */

/** @param {"td" | "th"} tag @param {string[]} cells */
function tableRow(tag, cells) {
  return element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
}

/** @param {string[][]} sides */
function sidesTable(sides) {
  const headings = tableRow("th", ["what differs", "documented", "observed"]);
  const rows = sides.map((cells) => tableRow("td", cells));
  return element("table", { class: "sides" }, headings, ...rows);
}

/** A row without a name continues the row above. @param {Section} section @param {string} id */
function sectionElement({ heading, rows }, id) {
  const list = element("dl");
  for (const [name, text] of rows) {
    if (text === undefined) {
      list.append(element("dd", { class: "full-width" }, name));
      continue;
    }
    if (name)
      list.append(element("dt", name === id || name === `not ${id}` ? { class: "own" } : {}, name));
    list.append(element("dd", name ? {} : { class: "aside" }, text.trim()));
  }
  return element("section", {}, element("p", { class: "heading" }, heading), list);
}

export class OutcomeView {
  verdict = element("p", { class: "verdict", role: "status" });
  sides = element("div");
  sections = element("div");
  record = element("code");

  /** @param {string} id The entry. @param {boolean} isCollapsed */
  constructor(id, isCollapsed) {
    this.id = id;
    const summary = "Why, under the chosen reading";
    const reasons = isCollapsed ? disclosure(summary, this.sections) : this.sections;
    this.recordDetails = disclosure("This call as a record", this.record);
    this.node = element(
      "div",
      { class: "outcome" },
      this.verdict,
      this.sides,
      reasons,
      this.recordDetails,
    );
  }

  /** @param {LiveResponse} answer */
  show({ verdict, shows, sides, sections, record }) {
    this.node.classList.remove("has-error");
    this.verdict.textContent = verdict;
    this.verdict.classList.toggle("shows", shows);
    this.sides.replaceChildren(sides.length ? sidesTable(sides) : "");
    this.sections.replaceChildren(...sections.map((section) => sectionElement(section, this.id)));
    this.record.textContent = record;
    this.recordDetails.hidden = !record;
  }

  /** Hides the previous outcome, which no longer matches the inputs. @param {string} message */
  showError(message) {
    this.node.classList.add("has-error");
    this.verdict.classList.remove("shows");
    this.verdict.textContent = message;
  }
}
