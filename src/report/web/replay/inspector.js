// The cards that inspect the selected follower on the current frame: which rules fired and why, a
// summary of its state, and all of its fields.

import { card, controlRow, dropDown, element, fieldRow, labelled, muted } from "web/common/dom.js";
import { formatValue, upperBound } from "web/common/numbers.js";
import { X, Z } from "web/replay/run.js";
/** @import { Playback } from "web/replay/playback.js" */
/** @import { EntityTrack, FiredRule, Run } from "web/replay/run.js" */

const PORT_MISMATCH_TEXT = "The port answers a call of this frame otherwise than the model.";

const REASON_DROPPED_TEXT =
  "The page has too many of these to keep the reasons. `followspec explain` gives them.";

/** @param {FiredRule} rule */
function reasonNodes({ notable, since }) {
  if (since) return [element("span", { class: "reason" }, `since ${since}`)];
  return notable && since === undefined ? [muted(REASON_DROPPED_TEXT)] : [];
}

/**
 * A note for when the list of rules is empty or incomplete.
 * @param {Run} run @param {number} follower @param {number} frame
 */
function caveatNodes(run, follower, frame) {
  const { differs, rules } = run.frames[frame].followers[follower];
  if (differs) return [muted(`${PORT_MISMATCH_TEXT} `)];
  if (rules.length) return [];
  return [muted(frame ? "No rule fired." : "Frame 0 is the start.")];
}

/** @param {Run} run @param {number} follower @param {number} frame */
function ruleItems(run, follower, frame) {
  const items = run
    .rulesFired(follower, frame)
    .map((rule) =>
      element(
        "li",
        rule.notable ? { class: "notable" } : {},
        element("code", {}, rule.id),
        muted(rule.summary),
        ...reasonNodes(rule),
      ),
    );
  return [...caveatNodes(run, follower, frame), ...items];
}

/**
 * The jumps and teleports with their reasons or, if there are none, the ids of all the rules.
 * @param {Run} run @param {number} follower @param {number} frame
 */
export function ruleSummary(run, follower, frame) {
  const rules = run.rulesFired(follower, frame);
  const notable = rules.filter((rule) => rule.notable);
  const nodes = notable.length
    ? notable.flatMap((rule) => [
        element("code", { class: "notable" }, rule.id),
        ` ${rule.summary} `,
        ...reasonNodes(rule),
        " ",
      ])
    : [element("code", {}, rules.map(({ id }) => id).join(" → "))];
  return [
    element("b", {}, `${run.followers[follower].name}: `),
    ...caveatNodes(run, follower, frame),
    ...nodes,
  ];
}

/**
 * Updates a `dl.fields` in place, since rebuilding sixty rows on each frame is slow. A list must be
 * given the same names each time.
 * @param {HTMLElement} list @param {{name: string, text: string, changed?: boolean}[]} fields
 */
function updateFieldList(list, fields) {
  fields.forEach(({ name, text, changed = false }, index) => {
    const row = list.children.item(index) ?? list.appendChild(fieldRow(name, text));
    const [, value] = row.children;
    if (value.textContent !== text) value.textContent = text;
    row.classList.toggle("changed", changed);
  });
}

const ANIMATION_NAMES = ["Idle", "Walk", "Jump", "Fall"];

/** @param {Run} run @param {number} follower @param {number} frame */
function summaryRows(run, follower, frame) {
  const entity = run.followers[follower];
  const followed = run.followTarget(follower, frame);
  const [position, target] = [entity.positionAt(frame), followed?.positionAt(frame)];
  const radii = run.radii(follower, frame);
  const field = (/** @type {string} */ name) => formatValue(entity.fieldAt(name, frame));
  const animation = ANIMATION_NAMES[Number(entity.fieldAt("animstate", frame))];
  return Object.entries({
    kind: run.data.followers[follower].kind,
    present: String(entity.isPresent(frame)),
    animid: field("animid"),
    follows: followed?.name ?? "nobody",
    position: field("position"),
    velocity: field("velocity"),
    animstate: animation ? `${field("animstate")} (${animation})` : field("animstate"),
    onground: field("onground"),
    "flat distance": formatValue(
      target && Math.hypot(position[X] - target[X], position[Z] - target[Z]),
    ),
    "follow radius": formatValue(radii.follow),
    "teleport radius": formatValue(radii.teleport),
    "jumps so far": String(upperBound(entity.jumpFrames, frame)),
    "teleports so far":
      upperBound(entity.teleportFrames, frame) +
      (upperBound(entity.mismatchFrames, frame) ? " or more" : ""),
  }).map(([name, text]) => ({ name, text }));
}

export class InspectorCard {
  rules = element("ol", { id: "rules" });
  summary = element("dl", { id: "summary", class: "fields" });
  positions = element("dl", { id: "positions", class: "fields" });

  /** @param {Playback} playback */
  constructor(playback) {
    const { runs, run } = playback;
    this.playback = playback;
    this.runSelect = dropDown(
      "run",
      runs.map(({ data }) => data.label),
      (run) => playback.setState({ run }),
    );
    this.followerSelect = dropDown(
      "follower",
      run.followers.map(({ name }) => name),
      (follower) => playback.setState({ follower }),
    );
    const runLabel = labelled("Run", this.runSelect);
    runLabel.hidden = this.positions.hidden = runs.length === 1;
    this.selectors = controlRow(labelled("Follower", this.followerSelect), runLabel);
    this.selectors.hidden = !run.followers.length;
    this.node = card(
      this.selectors,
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
    const { runs, run, frame, state } = this.playback;
    const { follower, seconds } = state;
    if (!run.followers.length) return;
    this.runSelect.selectedIndex = state.run;
    this.followerSelect.selectedIndex = follower;
    this.rules.replaceChildren(...ruleItems(run, follower, frame));
    updateFieldList(this.summary, summaryRows(run, follower, frame));
    updateFieldList(
      this.positions,
      runs.map((each) => ({
        name: `position in ${each.data.label}`,
        text: formatValue(each.followers[follower].positionAt(each.frameAt(seconds))),
      })),
    );
  }
}

/** @param {EntityTrack} entity @param {number} frame */
function fieldRows(entity, frame) {
  return [...entity.fields].map(([name, series]) => ({
    name,
    text: formatValue(series.valueAt(frame)),
    changed: series.changedAt(frame),
  }));
}

export class FieldsCard {
  heading = element("h2");
  followerFields = element("dl", { id: "state", class: "fields" });
  leaderFields = element("dl", { id: "leader-state", class: "fields" });
  node = card(
    this.heading,
    this.followerFields,
    element("h2", {}, "The leader"),
    this.leaderFields,
  );

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
  }

  render() {
    const { run, frame, state } = this.playback;
    updateFieldList(this.leaderFields, fieldRows(run.leader, frame));
    const entity = run.followers.at(state.follower);
    if (!entity) return;
    this.heading.textContent = `Every field of ${entity.name}, with this frame's changes highlighted`;
    updateFieldList(this.followerFields, fieldRows(entity, frame));
  }
}
