// The list of a log's wrong answers, each with its explanation. The worker has kept them from its
// one pass over the log, and explains a page of them at a time.

import { renderDocument } from "web/common/document.js";
import { button, card, element } from "web/common/dom.js";
import { CancelledError } from "web/workbench/client.js";
import { ErrorNotice } from "web/workbench/errors.js";
/** @import { Block, PageUrls } from "web/common/document.js" */
/** @import { WorkbenchClient } from "web/workbench/client.js" */

/** @typedef {{heading: string, faults: string, document: Block[]}} WrongAnswer */

const PAGE_SIZE = 50;

/** @param {WrongAnswer} answer @param {PageUrls} pages */
function answerItem({ heading, faults, document }, pages) {
  const summary = element(
    "summary",
    {},
    heading,
    " ",
    element("code", { class: "failed" }, faults),
  );
  return element("li", {}, element("details", {}, summary, renderDocument(document, pages)));
}

export class WrongAnswerList {
  list = element("ol", { id: "mismatches" });
  count = element("p", { class: "hint" });
  error = new ErrorNotice();
  moreButton = button("Show more", "Show more", () => this.loadMore());
  node = card(
    element("h2", {}, "Each wrong answer, and why the model answers otherwise"),
    this.count,
    this.list,
    this.error.node,
    this.moreButton,
  );
  kept = 0;
  /** @type {PageUrls} */ pages = {};

  /** @param {WorkbenchClient} workbench The one that checks the logs. */
  constructor(workbench) {
    this.workbench = workbench;
    this.clear();
  }

  clear() {
    this.list.replaceChildren();
    this.error.clear();
    this.node.hidden = true;
  }

  /** @param {number} wrong @param {number} kept @param {PageUrls} pages */
  async show(wrong, kept, pages) {
    Object.assign(this, { kept, pages });
    const [all, first] = [wrong, kept].map((count) => count.toLocaleString("en"));
    this.count.textContent = kept < wrong ? `The first ${first} of ${all}.` : `${all} in all.`;
    this.node.hidden = false;
    await this.loadMore();
  }

  async loadMore() {
    // A second press would ask for the same page.
    if (this.workbench.isBusy) return;
    try {
      const request = { offset: this.list.children.length, limit: PAGE_SIZE };
      /** @type {WrongAnswer[]} */
      const answers = await this.workbench.call("wrong_answers", request);
      this.list.append(...answers.map((answer) => answerItem(answer, this.pages)));
      this.moreButton.hidden = this.list.children.length >= this.kept;
    } catch (error) {
      if (!(error instanceof CancelledError)) this.error.show(error);
    }
  }
}
