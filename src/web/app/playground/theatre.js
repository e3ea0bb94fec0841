// Where the playground shows the replay of its scenario.

import { element } from "web/common/dom.js";
import { onShortcuts } from "web/common/keyboard.js";
import { RuleBoard } from "web/playground/rule-board.js";
import { ReplayView } from "web/replay/view.js";
import { Report } from "web/workbench/report.js";
/** @import { ReplayData } from "web/replay/data.js" */
/** @import { Printed } from "web/workbench/client.js" */

/** @typedef {{replay: ReplayData, report: Printed}} Watched */

export class Theatre {
  node = element("div", { id: "theatre" });
  /** @type {ReplayView | null} */ view = null;
  /** It has the focus whenever the replay's keys work. @type {HTMLElement | null} */ screen = null;
  report = new Report();

  /** @param {() => void} onEnd Hears when the playing gets to the end. */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  /** @param {Watched} watched @param {URLSearchParams} moment What to look at. */
  show({ replay, report }, moment) {
    this.view?.close();
    this.screen = element("div", { class: "stack", tabindex: -1 });
    this.node.replaceChildren(this.screen);
    this.view = new ReplayView(replay, this.screen);
    const { playback, scene, stack, shortcuts } = this.view;
    const board = new RuleBoard(playback, () => playback.isPlaying);
    scene.after(board.node);
    this.report.show(report);
    stack.prepend(element("section", { id: "result", class: "card" }, this.report.node));
    playback.parts.push(board);
    playback.onEnd = this.onEnd;
    playback.restore(moment);
    onShortcuts(this.screen, shortcuts);
    this.markStale(false);
  }

  /** Shows a new run of the same scenario, at the time that the last was at. @param {Watched} watched */
  update(watched) {
    const before = this.view?.playback;
    const wasPlaying = before?.isPlaying;
    const hadTheKeys = this.node.matches(":focus-within");
    this.show(watched, new URLSearchParams(this.moment));
    if (before) this.view?.playback.goToTime(before.viewing.seconds);
    if (wasPlaying) this.play();
    if (hadTheKeys) this.takeTheKeys();
  }

  /** Unless the user has asked for stillness. */
  play() {
    if (!matchMedia("(prefers-reduced-motion)").matches) this.view?.playback.togglePlay();
  }

  takeTheKeys() {
    this.screen?.focus({ preventScroll: true });
  }

  /** A replay is stale while it is of an earlier text. @param {boolean} isStale */
  markStale(isStale) {
    this.node.classList.toggle("stale", isStale && this.view !== null);
  }

  get moment() {
    return this.view?.playback.address() ?? {};
  }
}
