// Lets the user control the leader. The game loop sends input to the workbench, appends the frames
// that come back to a replay, and shows the last of them.

import { onAppearanceChange } from "web/common/charts.js";
import { button, card, controlRow, dropDown, element, labelled } from "web/common/dom.js";
import { VirtualGamepad } from "web/playground/gamepad.js";
import { RuleBoard } from "web/playground/rule-board.js";
import { InspectorCard } from "web/replay/inspector.js";
import { Playback, elapsedSeconds } from "web/replay/playback.js";
import { SceneCard } from "web/replay/scene-card.js";
import { ErrorNotice } from "web/workbench/errors.js";
/** @import { FrameData, ReplayData } from "web/replay/types.js" */
/** @import { WorkbenchClient } from "web/workbench/client.js" */

const SPEEDS = [1, 0.5, 0.25, 0.1];

/** The ability that each of the leader's flags belongs to. */
const ABILITY_OF_FLAG = {
  dashing: "dash",
  startdig: "dig",
  digging: "dig",
  flying: "fly",
  shield: "shield",
};

/** @returns {Promise<number>} */
function nextAnimationFrame() {
  return new Promise((resolve) => requestAnimationFrame(resolve));
}

export class Game {
  abortController = new AbortController();
  gamepad = new VirtualGamepad(this.abortController.signal);
  clock = element("span", { id: "game-clock", class: "muted" });
  error = new ErrorNotice();
  speed = 1;
  hasAdvanced = false;
  endedByNavigation = false;

  /**
   * @param {WorkbenchClient} workbench Its worker must have started a game with `take_over`.
   * @param {ReplayData} data
   * @param {URLSearchParams} viewParams Those of the replay, whose run and follower stay chosen.
   */
  constructor(workbench, data, viewParams) {
    this.workbench = workbench;
    this.playback = new Playback(data);
    const chosen = [...viewParams].filter(([key]) => key === "run" || key === "follower");
    this.playback.restore(new URLSearchParams(chosen));
    this.sceneCard = new SceneCard(this.playback);
    this.sceneCard.camera.isLive = true;
    const board = new RuleBoard(this.playback, () => true);
    const inspector = new InspectorCard(this.playback);
    this.playback.components.push(this.sceneCard, board, inspector);

    const finishButton = button("Finish", "Finish (Esc)", () => this.finish());
    finishButton.classList.add("primary");
    finishButton.append(element("kbd", {}, " Esc"));
    const speeds = SPEEDS.map((speed) => `${speed}×`);
    const speedSelect = dropDown("game-speed", speeds, (index) => (this.speed = SPEEDS[index]));
    const toolbar = controlRow(finishButton, labelled("Speed", speedSelect), this.clock);
    // On a phone, the views need that room.
    if (!matchMedia("(max-width: 860px), (max-height: 480px)").matches)
      this.clock.before(inspector.selectors);
    this.node = element(
      "div",
      { id: "game", tabindex: -1 },
      element(
        "div",
        { id: "game-screen" },
        card(toolbar, this.error.node),
        this.sceneCard.node,
        card(this.gamepad.node),
      ),
      board.node,
      inspector.node,
    );
    // A focused control would capture the arrow keys or Space.
    const refocus = () => this.node.focus({ preventScroll: true });
    this.node.addEventListener("change", refocus);
    this.node.addEventListener("click", ({ target, detail: clicks }) => {
      if (clicks && target instanceof HTMLButtonElement) refocus();
    });
    const { signal } = this.abortController;
    addEventListener("keydown", ({ key }) => key === "Escape" && this.finish(), { signal });
    const onNavigation = () => {
      this.endedByNavigation = true;
      this.finish();
    };
    addEventListener("popstate", onNavigation, { signal });
    addEventListener("beforeunload", (event) => this.hasAdvanced && event.preventDefault(), {
      signal,
    });
  }

  /**
   * The game loop. It ends when the user finishes or the scenario reaches its maximum length.
   * @param {Element} parent
   */
  async play(parent) {
    parent.append(this.node);
    const { signal } = this.abortController;
    onAppearanceChange(this.sceneCard.topCanvas, () => this.playback.render(), signal);
    this.showLastFrame();
    const hint = this.abilityInUse
      ? "The ability goes on until you tap its button."
      : "→ is +x, and ↑ is +z.";
    this.clock.textContent = `A press starts the clock. ${hint}`;
    scrollTo({ top: 0 });
    this.node.focus({ preventScroll: true });
    let lastTick = await nextAnimationFrame();
    let framesDue = 0;
    try {
      for (;;) {
        const now = await nextAnimationFrame();
        if (signal.aborted) break;
        const elapsed = elapsedSeconds(lastTick, now);
        lastTick = now;
        if (this.gamepad.hasBeenPressed)
          framesDue += elapsed * this.speed * this.playback.run.data.fps;
        const frames = Math.floor(framesDue);
        framesDue -= frames;
        if (frames) await this.advance(frames);
      }
    } finally {
      this.finish();
      this.node.remove();
    }
  }

  /** @param {number} count */
  async advance(count) {
    this.hasAdvanced = true;
    /** @type {{frames: FrameData[][], is_over: boolean}} */
    const response = await this.workbench.call("advance", {
      frames: count,
      ...this.gamepad.poll(),
    });
    this.playback.runs.forEach((run, index) => {
      for (const frame of response.frames[index]) run.addFrame(frame);
    });
    this.showLastFrame();
    if (response.is_over) this.finish();
  }

  finish() {
    this.abortController.abort();
  }

  get abilityInUse() {
    const { leader, lastFrame } = this.playback.run;
    return Object.entries(ABILITY_OF_FLAG).find(([flag]) => leader.fieldAt(flag, lastFrame))?.[1];
  }

  showLastFrame() {
    this.gamepad.showAbility(this.abilityInUse);
    const { duration, lastFrame } = this.playback.run;
    this.playback.setState({ seconds: duration });
    this.clock.textContent = `frame ${lastFrame} · ${duration.toFixed(1)} s`;
  }
}
