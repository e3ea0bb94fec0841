// A whole replay, which a page of its own and the playground both show.

import { onAppearanceChange } from "web/common/canvas.js";
import { element } from "web/common/dom.js";
import { ComparisonCard } from "web/replay/comparison.js";
import { FieldsCard } from "web/replay/fields.js";
import { replayHeading } from "web/replay/heading.js";
import { Inspector } from "web/replay/inspector.js";
import { partingCards, troubleCards } from "web/replay/moments.js";
import { Playback } from "web/replay/playback.js";
import { SceneCard } from "web/replay/scene-card.js";
import { replayShortcuts, shortcutsCard } from "web/replay/shortcuts.js";
import { Transport } from "web/replay/transport.js";
/** @import { ReplayData } from "web/replay/data.js" */

export class ReplayView {
  /** Draws it at the end of `parent`. @param {ReplayData} data @param {HTMLElement} parent */
  constructor(data, parent) {
    const playback = new Playback(data);
    const transport = new Transport(playback);
    const views = new SceneCard(playback);
    const inspector = new Inspector(playback);
    const fields = new FieldsCard(playback);
    const hasComparison = playback.runs.length > 1 && playback.run.followers.length > 0;
    const comparisons = hasComparison ? [new ComparisonCard(playback)] : [];
    // The views come first: they measure the page, which is cheap until its text changes.
    playback.parts.push(views, transport, inspector, ...comparisons, fields);

    const lowerCards = [
      ...comparisons.map(({ node }) => node),
      ...troubleCards(playback, data.verdict),
      fields.node,
      shortcutsCard(),
    ];
    this.scene = views.node;
    this.stack = element("div", { class: "stack" }, ...lowerCards);
    parent.append(
      ...replayHeading(data, playback),
      ...partingCards(playback, data.parting),
      transport.node,
      element("main", { class: "columns" }, views.node, inspector.node, this.stack),
    );
    const layOut = () => {
      for (const part of [transport, ...comparisons]) part.layOut();
      playback.render();
    };
    layOut();
    this.stopRedrawing = onAppearanceChange(views.scene.above, layOut);
    this.playback = playback;
    this.shortcuts = replayShortcuts(playback, views);
  }

  /** For a page that goes on to show something else. */
  close() {
    this.playback.pause();
    this.stopRedrawing();
  }
}
