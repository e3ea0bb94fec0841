// The form that runs `followspec find` on the current scenario and shows its report.

import { controlRow, element, labelled } from "web/common/dom.js";
import { textInput } from "web/workbench/inputs.js";
import { ReportView } from "web/workbench/report.js";
import { Task } from "web/workbench/task.js";

/** @typedef {{scenario: string, frame: number, follower: string}} FoundPlay */

export class PlaySearch {
  condition = textInput("find", "Leif.teleports > 0");
  seconds = textInput("seconds", "15");
  seed = textInput("seed", "0");
  inputs = [this.condition, this.seconds, this.seed];
  task = new Task();
  report = new ReportView();
  originHint = element(
    "p",
    { class: "hint", hidden: "" },
    "The editor now has a found play. Another search starts from your own scenario again.",
  );
  nearestButton = element("button", { type: "button", hidden: "" }, "Watch the nearest play");

  /**
   * @param {() => object} getScenario Returns the scenario to search in.
   * @param {(play: FoundPlay) => void} onPlay
   */
  constructor(getScenario, onPlay) {
    this.getScenario = getScenario;
    this.onPlay = onPlay;
    this.condition.ariaLabel = "The condition to find a play for";
    for (const input of [this.seconds, this.seed]) input.inputMode = "numeric";
    const form = element(
      "form",
      {},
      this.condition,
      controlRow(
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
      { id: "play-search", class: "stack" },
      element(
        "p",
        { class: "hint" },
        "Give a ",
        element("a", { href: "plays.html", target: "_blank" }, "condition"),
        ", and the search tries what a player can do in this scenario.",
      ),
      form,
      this.originHint,
      ...this.task.nodes,
      this.report.node,
      this.nearestButton,
    );
  }

  async find() {
    this.clear();
    const [condition, seconds, seed] = this.inputs.map((input) => input.value || input.placeholder);
    const request = { ...this.getScenario(), condition, seconds, seed };
    const found = await this.task.run("find", request, { retry: () => this.find() });
    if (!found) return;
    this.nearestButton.onclick = () => this.onPlay(found);
    if (found.report.verdict.status === 0) this.onPlay(found);
    else this.nearestButton.hidden = false;
    this.report.show(found.report);
  }

  /** @param {boolean} isFoundPlay */
  setIsFoundPlay(isFoundPlay) {
    this.originHint.hidden = !isFoundPlay;
  }

  /** Cancels any search and clears its result. Called when the scenario changes. */
  clear() {
    const wasSearching = this.task.workbench.isBusy;
    this.task.cancel();
    if (wasSearching)
      this.task.error.show("The search has stopped, since its scenario has changed.");
    this.report.clear();
    this.nearestButton.hidden = true;
  }
}
