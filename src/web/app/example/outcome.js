// Shows the outcome of a live example: the verdict, and the explanation that `explain` would print.

import { renderDocument } from "web/common/document.js";
import { disclosure, element } from "web/common/dom.js";
/** @import { LiveResponse } from "web/example/example.js" */

const SIDES_HEADER = ["what differs", "documented", "observed"];

export class OutcomeView {
  verdict = element("p", { class: "verdict", role: "status" });
  sides = element("div", { class: "sides" });
  explanation = element("div");
  record = element("code");

  /** @param {string} id The entry. @param {boolean} isCollapsed */
  constructor(id, isCollapsed) {
    this.id = id;
    const summary = "Why, under the chosen reading";
    const reasons = isCollapsed ? disclosure(summary, this.explanation) : this.explanation;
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
  show({ verdict, shows, sides, explanation, record }) {
    this.node.classList.remove("has-error");
    this.verdict.textContent = verdict;
    this.verdict.classList.toggle("shows", shows);
    this.sides.replaceChildren(renderDocument([{ kind: "table", rows: [SIDES_HEADER, ...sides] }]));
    this.explanation.replaceChildren(renderDocument(explanation));
    for (const name of this.explanation.querySelectorAll("dt"))
      name.classList.toggle("own", [this.id, `not ${this.id}`].includes(name.textContent));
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
