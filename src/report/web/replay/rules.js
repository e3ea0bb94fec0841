// The rules that fired for a follower on one frame, and why.

import { element } from "web/common/dom.js";
/** @import { FiredRule, Run } from "web/replay/run.js" */

const PORT_DIFFERS_HERE = "The port answers a call of this frame otherwise than the model.";

const NOT_KEPT =
  "The page has too many of these to keep the reasons. `followspec explain` gives them.";

/** @param {FiredRule} rule */
function reason({ notable, since }) {
  if (since) return [element("span", { class: "since" }, `since ${since}`)];
  return notable && since === undefined ? [element("span", { class: "muted" }, NOT_KEPT)] : [];
}

/**
 * What to say where the list of rules is empty or incomplete.
 * @param {Run} run @param {number} follower @param {number} frame
 */
function caveat(run, follower, frame) {
  const { differs, rules } = run.frames[frame].followers[follower];
  if (differs) return [element("span", { class: "muted" }, `${PORT_DIFFERS_HERE} `)];
  if (rules.length) return [];
  return [element("span", { class: "muted" }, frame ? "No rule fired." : "Frame 0 is the start.")];
}

/** @param {Run} run @param {number} follower @param {number} frame */
export function ruleItems(run, follower, frame) {
  const items = run
    .rulesFired(follower, frame)
    .map((rule) =>
      element(
        "li",
        rule.notable ? { class: "notable" } : {},
        element("code", {}, rule.id),
        element("span", { class: "muted" }, rule.summary),
        ...reason(rule),
      ),
    );
  return [...caveat(run, follower, frame), ...items];
}

/**
 * The jumps and teleports with their reasons or, if there are none, the ids of all the rules.
 * @param {Run} run @param {number} follower @param {number} frame
 */
export function rulesInBrief(run, follower, frame) {
  const rules = run.rulesFired(follower, frame);
  const notable = rules.filter((rule) => rule.notable);
  const told = notable.length
    ? notable.flatMap((rule) => [
        element("code", { class: "notable" }, rule.id),
        ` ${rule.summary} `,
        ...reason(rule),
        " ",
      ])
    : [element("code", {}, rules.map(({ id }) => id).join(" → "))];
  return [
    element("b", {}, `${run.followers[follower].name}: `),
    ...caveat(run, follower, frame),
    ...told,
  ];
}
