// Asks `find` for a play.

import { controls, element, labelled } from "web/common/dom.js";
import { textInput } from "web/workbench/inputs.js";
import { Report } from "web/workbench/report.js";
import { Task } from "web/workbench/task.js";

/** @typedef {{scenario: string, frame: number, follower: string}} FoundPlay */

export class Finder {
  condition = textInput("find", "Leif.teleports > 0");
  seconds = textInput("seconds", "15");
  seed = textInput("seed", "0");
  inputs = [this.condition, this.seconds, this.seed];
  task = new Task();
  report = new Report();
  nearest = element("button", { type: "button", hidden: "" }, "Watch the nearest play");

  /**
   * @param {() => object} edited Gives the scenario to search in.
   * @param {(play: FoundPlay) => void} onPlay
   */
  constructor(edited, onPlay) {
    this.edited = edited;
    this.onPlay = onPlay;
    this.condition.ariaLabel = "The condition to find a play for";
    for (const input of [this.seconds, this.seed]) input.inputMode = "numeric";
    const form = element(
      "form",
      {},
      this.condition,
      controls(
        element("button", {}, "Find a play"),
        labelled("Seconds", this.seconds),
        labelled("Seed", this.seed),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.find();
    });
    this.node = element(
      "div",
      { id: "finder", class: "stack" },
      element(
        "p",
        { class: "hint" },
        "Give a ",
        element("a", { href: "plays.html", target: "_blank" }, "condition"),
        ", and the search tries what a player can do in this scenario.",
      ),
      form,
      ...this.task.nodes,
      this.report.node,
      this.nearest,
    );
  }

  async find() {
    this.clear();
    const [condition, seconds, seed] = this.inputs.map((input) => input.value || input.placeholder);
    const found = await this.task.ask("find", { ...this.edited(), condition, seconds, seed });
    if (!found) return;
    this.nearest.onclick = () => this.onPlay(found);
    if (found.report.held) this.onPlay(found);
    else this.nearest.hidden = false;
    this.report.show(found.report);
  }

  /** A search is of one text, and ends when that changes. */
  clear() {
    const wasSearching = this.task.workbench.isBusy;
    this.task.cancel();
    if (wasSearching) this.task.complain("The search has stopped, since its scenario has changed.");
    this.report.clear();
    this.nearest.hidden = true;
  }
}
