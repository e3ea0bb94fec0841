// The chosen follower on this frame: the rules that fired, and where they left it.

import { card, controls, dropDown, element, labelled, showFields } from "web/common/dom.js";
import { countUpTo, formatValue } from "web/common/numbers.js";
import { X, Z } from "web/replay/bounds.js";
import { ruleItems } from "web/replay/rules.js";
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

const ANIMATION_NAMES = ["Idle", "Walk", "Jump", "Fall"];

/** @param {Run} run @param {number} follower @param {number} frame */
function summaryOf(run, follower, frame) {
  const actor = run.followers[follower];
  const followed = run.followedBy(follower, frame);
  const [here, there] = [actor.position(frame), followed?.position(frame)];
  const radii = run.radii(follower, frame);
  const field = (/** @type {string} */ name) => formatValue(actor.value(name, frame));
  const animation = ANIMATION_NAMES[Number(actor.value("animstate", frame))];
  return Object.entries({
    kind: run.data.followers[follower].kind,
    present: String(actor.isPresent(frame)),
    animid: field("animid"),
    follows: followed?.name ?? "nobody",
    position: field("position"),
    velocity: field("velocity"),
    animstate: animation ? `${field("animstate")} (${animation})` : field("animstate"),
    onground: field("onground"),
    "flat distance": formatValue(there && Math.hypot(here[X] - there[X], here[Z] - there[Z])),
    "follow radius": formatValue(radii.follow),
    "teleport radius": formatValue(radii.teleport),
    "jumps so far": String(countUpTo(actor.jumps, frame)),
    "teleports so far":
      countUpTo(actor.teleports, frame) + (countUpTo(actor.differences, frame) ? " or more" : ""),
  }).map(([name, text]) => ({ name, text }));
}

export class Inspector {
  rules = element("ol", { id: "rules" });
  summary = element("dl", { id: "summary", class: "fields" });
  positions = element("dl", { id: "positions", class: "fields" });

  /** @param {Playback} playback */
  constructor(playback) {
    const { runs, run } = playback;
    this.playback = playback;
    this.runChoice = dropDown(
      "run",
      runs.map(({ data }) => data.label),
      (run) => playback.view({ run }),
    );
    this.followerChoice = dropDown(
      "follower",
      run.followers.map(({ name }) => name),
      (follower) => playback.view({ follower }),
    );
    const runLabel = labelled("Run", this.runChoice);
    runLabel.hidden = this.positions.hidden = runs.length === 1;
    this.choices = controls(labelled("Follower", this.followerChoice), runLabel);
    this.choices.hidden = !run.followers.length;
    this.node = card(
      this.choices,
      element("h2", {}, "Rules that fired on this frame, in order"),
      this.rules,
      element("h2", {}, "After those rules, at the end of the frame"),
      this.summary,
      this.positions,
    );
    this.node.id = "inspector";
    if (!run.followers.length) this.node.replaceChildren("The scenario has no followers.");
  }

  render() {
    const { runs, run, frame, viewing } = this.playback;
    const { follower, seconds } = viewing;
    if (!run.followers.length) return;
    this.runChoice.selectedIndex = viewing.run;
    this.followerChoice.selectedIndex = follower;
    this.rules.replaceChildren(...ruleItems(run, follower, frame));
    showFields(this.summary, summaryOf(run, follower, frame));
    showFields(
      this.positions,
      runs.map((each) => ({
        name: `position in ${each.data.label}`,
        text: formatValue(each.followers[follower].position(each.frameAt(seconds))),
      })),
    );
  }
}
