// A card that lists every rule, and highlights those that are firing for the selected follower.

import { card, element } from "web/common/dom.js";
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/** Highlights linger during playback, since many rules fire on alternate frames or only once. */
const LINGER_SECONDS = 0.3;

/**
 * The indices of the rules that fired in the `windowSeconds` up to `seconds`.
 * @param {Run} run @param {number} follower @param {number} seconds @param {number} windowSeconds
 */
function recentlyFiredRules(run, follower, seconds, windowSeconds) {
  /** @type {Set<number>} */
  const fired = new Set();
  for (let frame = run.frameAt(seconds - windowSeconds); frame <= run.frameAt(seconds); frame++)
    for (const rule of run.frames[frame].followers[follower].rules) fired.add(rule);
  return fired;
}

export class RuleBoard {
  heading = element("h2");

  /** @param {Playback} playback @param {() => boolean} isPlaying */
  constructor(playback, isPlaying) {
    const { runs, run } = playback;
    this.playback = playback;
    this.isPlaying = isPlaying;
    this.rules = run.rules.map(({ id, summary, stage, notable }) => {
      const indicators = runs.map(({ data }) => element("i", { title: data.label }));
      const link = {
        href: `reference/rules/${id}.html`,
        target: "_blank",
        title: summary,
        "data-rule": id,
      };
      const node = element("a", link, ...indicators, id);
      node.classList.toggle("rare", notable);
      return { stage, indicators, node };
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
    const legend =
      runs.length > 1 ? [element("p", { class: "hint" }, `The lamps: ${labels}.`)] : [];
    this.node = card(this.heading, ...stages, ...legend);
    this.node.id = "rule-board";
    this.node.hidden = !run.followers.length;
  }

  render() {
    const { runs, run, state } = this.playback;
    if (!run.followers.length) return;
    const { follower, seconds } = state;
    const linger = this.isPlaying() ? LINGER_SECONDS : 0;
    const fired = runs.map((each) => recentlyFiredRules(each, follower, seconds, linger));
    const heading = `The rules, lit as they fire for ${run.followers[follower].name}`;
    if (this.heading.textContent !== heading) this.heading.textContent = heading;
    this.rules.forEach(({ indicators, node }, rule) => {
      const isActive = fired.map((rules) => rules.has(rule));
      indicators.forEach((indicator, run) => indicator.classList.toggle("active", isActive[run]));
      node.classList.toggle("active", isActive.includes(true));
    });
  }
}
