// Every field of the chosen follower, and of the leader.

import { card, element, showFields } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
/** @import { Actor } from "web/replay/actor.js" */
/** @import { Playback } from "web/replay/playback.js" */

/** @param {Actor} actor @param {number} frame */
function fieldsOf(actor, frame) {
  return [...actor.fields].map(([name, changes]) => ({
    name,
    text: formatValue(changes.at(frame)),
    changed: changes.changedAt(frame),
  }));
}

export class FieldsCard {
  heading = element("h2");
  follower = element("dl", { id: "state", class: "fields" });
  leader = element("dl", { id: "leader-state", class: "fields" });
  node = card(this.heading, this.follower, element("h2", {}, "The leader"), this.leader);

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
  }

  render() {
    const { run, frame, viewing } = this.playback;
    showFields(this.leader, fieldsOf(run.leader, frame));
    const actor = run.followers.at(viewing.follower);
    if (!actor) return;
    this.heading.textContent = `Every field of ${actor.name}, with this frame's changes highlighted`;
    showFields(this.follower, fieldsOf(actor, frame));
  }
}
