// The user at the controls. It is a replay that grows, and always shows its last frame.

import { onAppearanceChange } from "web/common/canvas.js";
import { button, card, controls, dropDown, element, labelled } from "web/common/dom.js";
import { Pad } from "web/playground/pad.js";
import { RuleBoard } from "web/playground/rule-board.js";
import { Inspector } from "web/replay/inspector.js";
import { Playback, secondsBetween } from "web/replay/playback.js";
import { SceneCard } from "web/replay/scene-card.js";
/** @import { FrameData, ReplayData } from "web/replay/data.js" */
/** @import { Workbench } from "web/workbench/client.js" */

const SPEEDS = [1, 0.5, 0.25, 0.1];

/** @returns {Promise<number>} */
function nextPicture() {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}

export class Game {
  ending = new AbortController();
  pad = new Pad(this.ending.signal);
  clock = element("span", { id: "game-clock", class: "muted" });
  speed = 1;
  isWorthKeeping = false;
  endedByNavigation = false;

  /**
   * @param {Workbench} workbench Its worker has taken over.
   * @param {ReplayData} data @param {number} follower The one to watch.
   */
  constructor(workbench, data, follower) {
    this.workbench = workbench;
    this.playback = new Playback(data);
    this.playback.viewing.follower = follower;
    this.views = new SceneCard(this.playback);
    this.views.scene.framing.isGrowing = true;
    const board = new RuleBoard(this.playback, () => true);
    const inspector = new Inspector(this.playback);
    this.playback.parts.push(this.views, board, inspector);

    const finish = button("Finish (Esc)", "Finish", () => this.ending.abort());
    finish.classList.add("main");
    const speeds = SPEEDS.map((speed) => `${speed}×`);
    const speedChoice = dropDown("game-speed", speeds, (index) => (this.speed = SPEEDS[index]));
    const top = controls(finish, labelled("Speed", speedChoice), inspector.choices, this.clock);
    this.node = element(
      "div",
      { id: "game", tabindex: -1 },
      card(top),
      this.views.node,
      card(this.pad.node),
      board.node,
      inspector.node,
    );
    // A control that kept the focus would take the arrows or Space.
    const takeTheKeys = () => this.node.focus({ preventScroll: true });
    this.node.addEventListener("change", takeTheKeys);
    this.node.addEventListener("click", ({ target, detail: clicks }) => {
      if (clicks && target instanceof HTMLButtonElement) takeTheKeys();
    });
    const { signal } = this.ending;
    addEventListener("keydown", ({ key }) => key === "Escape" && this.ending.abort(), { signal });
    const onNavigation = () => {
      this.endedByNavigation = true;
      this.ending.abort();
    };
    addEventListener("popstate", onNavigation, { signal });
    addEventListener("beforeunload", (event) => this.isWorthKeeping && event.preventDefault(), {
      signal,
    });
  }

  /** Goes on until the user finishes, or the scenario can be no longer. @param {Element} parent */
  async play(parent) {
    parent.append(this.node);
    const stopRedrawing = onAppearanceChange(this.views.scene.above, () => this.playback.render());
    this.showLastFrame();
    this.clock.textContent = "The clock starts with your first press. → is +x, and ↑ is +z.";
    this.node.focus({ preventScroll: true });
    let lastTick = await nextPicture();
    let framesDue = 0;
    try {
      for (;;) {
        const now = await nextPicture();
        if (this.ending.signal.aborted) break;
        const elapsed = secondsBetween(lastTick, now);
        lastTick = now;
        if (this.pad.hasBeenPressed) framesDue += elapsed * this.speed * this.playback.run.data.fps;
        const frames = Math.floor(framesDue);
        framesDue -= frames;
        if (frames) await this.advance(frames);
      }
    } finally {
      this.ending.abort();
      stopRedrawing();
      this.node.remove();
    }
  }

  /** @param {number} count */
  async advance(count) {
    this.isWorthKeeping = true;
    /** @type {{frames: FrameData[][], is_over: boolean}} */
    const answer = await this.workbench.ask("advance", { frames: count, ...this.pad.read() });
    this.playback.runs.forEach((run, index) => {
      for (const frame of answer.frames[index]) run.add(frame);
    });
    this.showLastFrame();
    if (answer.is_over) this.ending.abort();
  }

  showLastFrame() {
    const { seconds, lastFrame } = this.playback.run;
    this.playback.view({ seconds });
    this.clock.textContent = `frame ${lastFrame} · ${seconds.toFixed(1)} s`;
  }
}
