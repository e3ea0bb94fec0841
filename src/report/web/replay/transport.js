// The controls of time, the timeline, and a line on what is happening now.

import { button, card, controls, dropDown, element, group, labelled } from "web/common/dom.js";
import { SHAPES, legendEntry } from "web/common/shapes.js";
import { rulesInBrief } from "web/replay/rules.js";
import { Timeline } from "web/replay/timeline.js";
/** @import { Mark } from "web/replay/marks.js" */
/** @import { Playback } from "web/replay/playback.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/** The marks that the legend explains only if there are any. @type {[Mark["kind"], string, string][]} */
const RARE_MARKS = [
  ["failsafe", "failsafe", "currentColor"],
  ["remark", "remark", "currentColor"],
  ["violation", "broken law", "var(--failure)"],
  ["parting", "runs part", "var(--ink)"],
];

/** @param {Mark[]} marks */
function marksLegend(marks) {
  const legend = element(
    "ul",
    { class: "legend" },
    legendEntry("jump", SHAPES.jump, "currentColor"),
    legendEntry("teleport", SHAPES.teleport, "currentColor"),
    legendEntry("failure", SHAPES.failure, "var(--failure)"),
  );
  for (const [kind, text, colour] of RARE_MARKS) {
    if (marks.some((mark) => mark.kind === kind))
      legend.append(legendEntry(text, SHAPES[kind], colour));
  }
  return legend;
}

export class Transport {
  playButton = element("button", { id: "play", type: "button" });
  clock = element("span", { id: "clock" });
  frameInput = element("input", { id: "frame", type: "number", min: 0 });
  now = element("p", { id: "now" });

  /** @param {Playback} playback */
  constructor(playback) {
    const { runs, marks, duration } = playback;
    this.playback = playback;
    this.timeline = new Timeline(
      runs,
      marks,
      duration,
      (seconds) => playback.goToTime(seconds),
      (mark) => playback.goToMark(mark),
    );
    this.playButton.addEventListener("click", () => playback.togglePlay());
    this.frameInput.addEventListener("focus", () => playback.isPlaying && playback.togglePlay());
    this.frameInput.addEventListener("change", () =>
      playback.goToFrame(Math.round(this.frameInput.valueAsNumber) || 0),
    );
    // The number is typed, so the arrows can go back to moving through the frames.
    this.frameInput.addEventListener(
      "keyup",
      ({ key }) => key === "Enter" && this.timeline.node.focus(),
    );
    const speedChoice = dropDown(
      "speed",
      SPEEDS.map((speed) => `${speed}×`),
      (index) => (playback.speed = SPEEDS[index]),
    );
    speedChoice.selectedIndex = SPEEDS.indexOf(playback.speed);
    const markButtons = [
      button("‹ Mark", "Previous mark", () => playback.stepMark(-1)),
      button("Mark ›", "Next mark", () => playback.stepMark(1)),
    ];
    for (const markButton of markButtons) markButton.disabled = !marks.length;
    this.node = card(
      controls(
        group(
          button("‹", "Previous frame", () => playback.goToFrame(playback.frame - 1)),
          this.playButton,
          button("›", "Next frame", () => playback.goToFrame(playback.frame + 1)),
        ),
        group(...markButtons),
        labelled("Speed", speedChoice),
        labelled("Frame", this.frameInput),
        this.clock,
        marksLegend(marks),
      ),
      this.timeline.node,
      this.now,
    );
  }

  layOut() {
    this.timeline.layOut();
  }

  render() {
    const { viewing, run, frame, isPlaying } = this.playback;
    const time = `${(frame / run.data.fps).toFixed(3)} s`;
    this.timeline.show(viewing.seconds, `${time}, frame ${frame}`);
    this.playButton.textContent = isPlaying ? "Pause" : "Play";
    this.clock.textContent = `of ${run.lastFrame} · ${time}`;
    Object.assign(this.frameInput, { max: run.lastFrame, value: frame });
    this.now.hidden = !run.followers.length;
    this.now.classList.toggle("playing", isPlaying);
    if (run.followers.length)
      this.now.replaceChildren(...rulesInBrief(run, viewing.follower, frame));
  }
}
