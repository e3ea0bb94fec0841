// Where the playground shows the replay of its scenario.

import { element } from "web/common/dom.js";
import { onShortcuts } from "web/common/keyboard.js";
import { RuleBoard } from "web/playground/rule-board.js";
import { ReplayView } from "web/replay/view.js";
/** @import { ReplayData } from "web/replay/data.js" */

export class Theatre {
  node = element("div", { id: "theatre" });
  /** @type {ReplayView | null} */ view = null;
  /** It has the focus whenever the replay's keys work. @type {HTMLElement | null} */ screen = null;

  /** @param {() => void} onEnd Hears when the playing gets to the end. */
  constructor(onEnd) {
    this.onEnd = onEnd;
  }

  /** @param {ReplayData} data @param {URLSearchParams} moment What to look at. */
  show(data, moment) {
    this.view?.close();
    this.screen = element("div", { class: "stack", tabindex: -1 });
    this.node.replaceChildren(this.screen);
    this.view = new ReplayView(data, this.screen);
    const { playback, stack, shortcuts } = this.view;
    const board = new RuleBoard(playback, () => playback.isPlaying);
    stack.before(board.node);
    playback.parts.push(board);
    playback.onEnd = this.onEnd;
    playback.restore(moment);
    onShortcuts(this.screen, shortcuts);
    this.markStale(false);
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
