// The pane that shows the current scenario's replay, with the rule board and the report.

import { element } from "web/common/dom.js";
import { bindShortcuts } from "web/common/input.js";
import { RuleBoard } from "web/playground/rule-board.js";
import { ReplayView } from "web/replay/view.js";
import { ReportView } from "web/workbench/report.js";
/** @import { ReplayData } from "web/replay/types.js" */
/** @import { CommandOutput } from "web/workbench/report.js" */

/** @typedef {{replay: ReplayData, report: CommandOutput, reading: string}} RunResult */

export class ReplayPane {
  node = element("div", { id: "replay-pane" });
  /** @type {ReplayView | null} */ view = null;
  /** The replay's shortcuts work while the focus is in this. @type {HTMLElement | null} */
  container = null;
  report = new ReportView();

  /** @param {() => void} onEnd Called when playback reaches the end. */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  /** @param {RunResult} result @param {URLSearchParams} viewParams The view to restore. */
  show({ replay, report, reading }, viewParams) {
    this.view?.dispose();
    this.container = element("div", { class: "stack", tabindex: -1 });
    this.node.replaceChildren(this.container);
    this.view = new ReplayView(replay, this.container);
    const { playback, sceneNode, cardStack, shortcuts } = this.view;
    const board = new RuleBoard(playback, () => playback.isPlaying);
    sceneNode.after(board.node);
    this.report.show(report);
    cardStack.prepend(element("section", { id: "result", class: "card" }, this.report.node));
    playback.components.push(board);
    playback.onEnd = this.onEnd;
    // Of both readings, the scenario's own is shown unless another has been chosen.
    playback.restore(new URLSearchParams({ run: reading, ...Object.fromEntries(viewParams) }));
    bindShortcuts(this.container, shortcuts);
    this.setStale(false);
  }

  /**
   * Shows a new run of the same scenario, keeping the time, reading, view and focus.
   * @param {RunResult} result
   */
  update(result) {
    const previous = this.view?.playback;
    const wasPlaying = previous?.isPlaying;
    const hadFocus = this.node.matches(":focus-within");
    const run = previous?.run.data.label ?? result.reading;
    this.show(result, new URLSearchParams({ ...this.viewParams, run }));
    if (previous) this.view?.playback.seekToTime(previous.state.seconds);
    if (wasPlaying) this.autoplay();
    if (hadFocus) this.focus();
  }

  /** Starts playback, unless the user prefers reduced motion. */
  autoplay() {
    if (!matchMedia("(prefers-reduced-motion)").matches) this.view?.playback.togglePlay();
  }

  /** A found play stays on the frame on which its condition holds. */
  playUnlessFound() {
    if (!this.view?.playback.opening.frame) this.autoplay();
  }

  focus() {
    this.container?.focus({ preventScroll: true });
  }

  /** A replay is stale while it shows an earlier version of the text. @param {boolean} isStale */
  setStale(isStale) {
    this.node.classList.toggle("stale", isStale && this.view !== null);
  }

  /** @returns {Record<string, string>} */
  get viewParams() {
    return this.view?.playback.toParams() ?? {};
  }
}
