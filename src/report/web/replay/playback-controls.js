// The card with the play, step and speed controls, the timeline, and the rules of the current
// frame.

import { SHAPES, legendEntry } from "web/common/charts.js";
import {
  button,
  buttonGroup,
  card,
  controlRow,
  dropDown,
  element,
  labelled,
} from "web/common/dom.js";
import { ruleSummary } from "web/replay/inspector.js";
import { Timeline } from "web/replay/timeline.js";
/** @import { Mark, Playback } from "web/replay/playback.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/** @type {{kind: Mark["kind"], text?: string, colour?: string, isAlwaysListed?: boolean}[]} */
const LEGEND = [
  { kind: "jump", isAlwaysListed: true },
  { kind: "teleport", isAlwaysListed: true },
  { kind: "failure", colour: "var(--failure)", isAlwaysListed: true },
  { kind: "failsafe" },
  { kind: "remark" },
  { kind: "violation", text: "broken law", colour: "var(--failure)" },
  { kind: "divergence", text: "runs part", colour: "var(--ink)" },
  { kind: "input", colour: "var(--ink)" },
  { kind: "found", text: "the play's goal", colour: "var(--ink)" },
];

/** @param {Mark[]} marks */
function marksLegend(marks) {
  const legend = element("ul", { class: "legend" });
  for (const { kind, text = kind, colour = "currentColor", isAlwaysListed } of LEGEND) {
    if (isAlwaysListed || marks.some((mark) => mark.kind === kind))
      legend.append(legendEntry(text, SHAPES[kind], colour));
  }
  return legend;
}

export class PlaybackControls {
  playButton = element("button", { id: "play", class: "primary", type: "button" });
  clock = element("span", { id: "clock" });
  frameInput = element("input", { id: "frame", type: "number", min: 0 });
  currentRules = element("p", { id: "current-rules" });

  /** @param {Playback} playback */
  constructor(playback) {
    const { marks } = playback;
    this.playback = playback;
    this.timeline = new Timeline(playback);
    // It may grow, but does not shrink again, so that the views under it stand still as time moves.
    new ResizeObserver(() => {
      if (playback.isPlaying)
        this.currentRules.style.minHeight = getComputedStyle(this.currentRules).height;
    }).observe(this.currentRules);
    this.playButton.addEventListener("click", () => playback.togglePlay());
    this.frameInput.addEventListener("focus", () => playback.isPlaying && playback.togglePlay());
    this.frameInput.addEventListener("change", () =>
      playback.seekToFrame(Math.round(this.frameInput.valueAsNumber) || 0),
    );
    // After Enter, move the focus away, so that the arrow keys step through frames again.
    this.frameInput.addEventListener(
      "keyup",
      ({ key }) => key === "Enter" && this.timeline.node.focus(),
    );
    const speedSelect = dropDown(
      "speed",
      SPEEDS.map((speed) => `${speed}×`),
      (index) => (playback.speed = SPEEDS[index]),
    );
    speedSelect.selectedIndex = SPEEDS.indexOf(playback.speed);
    const markButtons = [
      button("‹ Mark", "Previous mark", () => playback.stepMark(-1)),
      button("Mark ›", "Next mark", () => playback.stepMark(1)),
    ];
    for (const markButton of markButtons) markButton.disabled = !marks.length;
    this.node = card(
      controlRow(
        buttonGroup(
          button("‹", "Previous frame", () => playback.seekToFrame(playback.frame - 1)),
          this.playButton,
          button("›", "Next frame", () => playback.seekToFrame(playback.frame + 1)),
        ),
        buttonGroup(...markButtons),
        labelled("Speed", speedSelect),
        labelled("Frame", this.frameInput),
        this.clock,
        marksLegend(marks),
      ),
      this.timeline.node,
      this.currentRules,
    );
  }

  render() {
    const { state, run, frame, isPlaying } = this.playback;
    const time = `${(frame / run.data.fps).toFixed(3)} s`;
    this.timeline.setTime(state.seconds, `${time}, frame ${frame}`);
    this.playButton.textContent = isPlaying ? "Pause" : "Play";
    this.clock.textContent = `of ${run.lastFrame} · ${time}`;
    Object.assign(this.frameInput, { max: run.lastFrame, value: frame });
    this.currentRules.hidden = !run.followers.length;
    if (run.followers.length)
      this.currentRules.replaceChildren(...ruleSummary(run, state.follower, frame));
  }
}
