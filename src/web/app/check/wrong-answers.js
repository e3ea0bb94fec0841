// The wrong answers of a log, each with its explanation, a few at a time.

import { button, card, element } from "web/common/dom.js";
import { printedText } from "web/workbench/report.js";
import { Task } from "web/workbench/task.js";
/** @import { Pages } from "web/workbench/client.js" */

const AT_A_TIME = 50;

/** @param {{heading: string, faults: string, text: string}} wrong @param {Pages} pages */
function item({ heading, faults, text }, pages) {
  return element(
    "li",
    {},
    element(
      "details",
      {},
      element("summary", {}, heading, " ", element("code", { class: "failed" }, faults)),
      printedText(text, pages),
    ),
  );
}

export class WrongAnswers {
  task = new Task();
  list = element("ol", { id: "wrong-answers" });
  more = button("Show more", "Show more", () => this.showMore());
  node = card(
    element("h2", {}, "Each wrong answer, and why the model answers otherwise"),
    this.list,
    ...this.task.nodes,
    this.more,
  );
  file = new Blob();
  flags = {};
  /** @type {Pages} */ pages = {};

  constructor() {
    this.clear();
  }

  clear() {
    this.task.cancel();
    this.list.replaceChildren();
    this.node.hidden = true;
  }

  /** @param {Blob} file @param {Record<string, string>} flags @param {Pages} pages */
  async show(file, flags, pages) {
    Object.assign(this, { file, flags, pages });
    this.node.hidden = false;
    await this.showMore();
  }

  async showMore() {
    // One more than is shown tells whether there are others.
    const request = { flags: this.flags, skipped: this.list.children.length, most: AT_A_TIME + 1 };
    /** @type {Parameters<typeof item>[0][] | null} */
    const found = await this.task.ask("wrong_answers", request, this.file);
    if (!found) return;
    this.list.append(...found.slice(0, AT_A_TIME).map((wrong) => item(wrong, this.pages)));
    this.more.hidden = found.length <= AT_A_TIME;
  }
}
