// Every rule, lit while it fires for the chosen follower.

import { card, element } from "web/common/dom.js";
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/** Many rules fire on every other frame, which would flicker, and others for one frame alone. */
const GLOW_SECONDS = 0.3;

/**
 * The places of the rules that fired in a stretch of time that ends now.
 * @param {Run} run @param {number} follower @param {number} seconds @param {number} length
 */
function firedLately(run, follower, seconds, length) {
  /** @type {Set<number>} */
  const fired = new Set();
  for (let frame = run.frameAt(seconds - length); frame <= run.frameAt(seconds); frame++)
    for (const rule of run.frames[frame].followers[follower].rules) fired.add(rule);
  return fired;
}

export class RuleBoard {
  heading = element("h2");

  /** @param {Playback} playback @param {() => boolean} isMoving */
  constructor(playback, isMoving) {
    const { runs, run } = playback;
    this.playback = playback;
    this.isMoving = isMoving;
    this.rules = run.rules.map(({ id, summary, stage, notable }) => {
      const lamps = runs.map(({ data }) => element("i", { title: data.label }));
      const link = {
        href: `reference/rules/${id}.html`,
        target: "_blank",
        title: summary,
        "data-rule": id,
      };
      const node = element("a", link, ...lamps, id);
      node.classList.toggle("rare", notable);
      return { stage, lamps, node };
    });
    const stages = [...new Set(this.rules.map(({ stage }) => stage))].map((name) =>
      element(
        "div",
        { class: "stage" },
        element("span", { class: "hint" }, name),
        ...this.rules.filter(({ stage }) => stage === name).map(({ node }) => node),
      ),
    );
    const labels = runs.map(({ data }) => data.label).join(", then ");
    const key = runs.length > 1 ? [element("p", { class: "hint" }, `The lamps: ${labels}.`)] : [];
    this.node = card(this.heading, ...stages, ...key);
    this.node.id = "rule-board";
    this.node.hidden = !run.followers.length;
  }

  render() {
    const { runs, run, viewing } = this.playback;
    if (!run.followers.length) return;
    const { follower, seconds } = viewing;
    const glow = this.isMoving() ? GLOW_SECONDS : 0;
    const fired = runs.map((each) => firedLately(each, follower, seconds, glow));
    const heading = `The rules, lit as they fire for ${run.followers[follower].name}`;
    if (this.heading.textContent !== heading) this.heading.textContent = heading;
    this.rules.forEach(({ lamps, node }, rule) => {
      lamps.forEach((lamp, index) => lamp.classList.toggle("lit", fired[index].has(rule)));
      node.classList.toggle(
        "lit",
        fired.some((rules) => rules.has(rule)),
      );
    });
  }
}
