// What the model makes of an example: the verdict, and all that `explain` says of the call.

import { element } from "web/common/dom.js";

/** @import { LiveAnswer, Passage } from "web/example/data.js" */

/** @param {"td" | "th"} tag @param {string[]} cells */
function row(tag, cells) {
  return element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
}

/** @param {string[][]} rows */
function sidesTable(rows) {
  const headings = row("th", ["what differs", "documented", "observed"]);
  return element("table", { class: "sides" }, headings, ...rows.map((cells) => row("td", cells)));
}

/** A row with no name goes on from the row above. @param {Passage} passage @param {string} id */
function passageOf({ heading, rows }, id) {
  const list = element("dl");
  for (const [name, text] of rows) {
    if (text === undefined) {
      list.append(element("dd", { class: "alone" }, name));
      continue;
    }
    if (name)
      list.append(element("dt", name === id || name === `not ${id}` ? { class: "own" } : {}, name));
    list.append(element("dd", name ? {} : { class: "aside" }, text.trim()));
  }
  return element("section", {}, element("p", { class: "heading" }, heading), list);
}

export class Outcome {
  verdict = element("p", { class: "verdict", role: "status" });
  sides = element("div");
  passages = element("div");
  record = element("code");

  /** @param {string} id The entry. @param {boolean} isFolded */
  constructor(id, isFolded) {
    this.id = id;
    const summary = element("summary", {}, "Why, under the chosen reading");
    const reasons = isFolded ? element("details", {}, summary, this.passages) : this.passages;
    this.asRecord = element(
      "details",
      {},
      element("summary", {}, "This call as a record"),
      this.record,
    );
    this.node = element(
      "div",
      { class: "outcome" },
      this.verdict,
      this.sides,
      reasons,
      this.asRecord,
    );
  }

  /** @param {LiveAnswer} answer */
  show({ verdict, shows, sides, passages, record }) {
    this.node.classList.remove("withheld");
    this.verdict.textContent = verdict;
    this.verdict.classList.toggle("shows", shows);
    this.sides.replaceChildren(sides.length ? sidesTable(sides) : "");
    this.passages.replaceChildren(...passages.map((passage) => passageOf(passage, this.id)));
    this.record.textContent = record;
    this.asRecord.hidden = !record;
  }

  /** No answer is better than one to another question. @param {string} cause */
  withhold(cause) {
    this.node.classList.add("withheld");
    this.verdict.classList.remove("shows");
    this.verdict.textContent = cause;
  }
}
