// The wrong answers of a log, each with its explanation, a few at a time.

import { button, card, element } from "web/common/dom.js";
import { Task } from "web/workbench/task.js";

const AT_A_TIME = 50;

/** @param {{heading: string, faults: string, text: string}} wrong */
function item({ heading, faults, text }) {
  return element(
    "li",
    {},
    element(
      "details",
      {},
      element("summary", {}, heading, " ", element("code", { class: "failed" }, faults)),
      element("pre", { class: "columned", tabindex: 0 }, text),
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

  constructor() {
    this.clear();
  }

  clear() {
    this.task.cancel();
    this.list.replaceChildren();
    this.node.hidden = true;
  }

  /** @param {Blob} file @param {Record<string, string>} flags */
  async show(file, flags) {
    Object.assign(this, { file, flags });
    this.node.hidden = false;
    await this.showMore();
  }

  async showMore() {
    // One more than is shown tells whether there are others.
    const request = { flags: this.flags, skipped: this.list.children.length, most: AT_A_TIME + 1 };
    const found = await this.task.ask("wrong_answers", request, this.file);
    if (!found) return;
    this.list.append(...found.slice(0, AT_A_TIME).map(item));
    this.more.hidden = found.length <= AT_A_TIME;
  }
}
