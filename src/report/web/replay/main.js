// Puts a replay's page together.

import { keepInAddress } from "web/common/address.js";
import { onAppearanceChange } from "web/common/canvas.js";
import { element } from "web/common/dom.js";
import { onShortcuts } from "web/common/keyboard.js";
import { ComparisonCard } from "web/replay/comparison.js";
import { readReplay } from "web/replay/data.js";
import { FieldsCard } from "web/replay/fields.js";
import { showReplayHeading } from "web/replay/heading.js";
import { Inspector } from "web/replay/inspector.js";
import { partingCards, troubleCards } from "web/replay/moments.js";
import { Playback } from "web/replay/playback.js";
import { SceneCard } from "web/replay/scene-card.js";
import { replayShortcuts, shortcutsCard } from "web/replay/shortcuts.js";
import { Transport } from "web/replay/transport.js";

const data = readReplay();
const playback = new Playback(data, render);
const transport = new Transport(playback);
const views = new SceneCard(playback);
const inspector = new Inspector(playback);
const fields = new FieldsCard(playback);
const hasComparison = playback.runs.length > 1 && playback.run.followers.length > 0;
const comparisons = hasComparison ? [new ComparisonCard(playback)] : [];

function render() {
  // The views come first: they measure the page, which is cheap until its text changes.
  for (const part of [views, transport, inspector, ...comparisons, fields]) part.render();
}

function layOut() {
  for (const part of [transport, ...comparisons]) part.layOut();
  render();
}

showReplayHeading(data, playback);
const lowerCards = [
  ...comparisons.map(({ node }) => node),
  ...troubleCards(playback),
  fields.node,
  shortcutsCard(),
];
document.body.append(
  ...partingCards(playback, data.parting),
  transport.node,
  element(
    "main",
    { class: "columns" },
    views.node,
    inspector.node,
    element("div", { class: "stack" }, ...lowerCards),
  ),
);
layOut();
onAppearanceChange(views.scene.above, layOut);
onShortcuts(document.documentElement, replayShortcuts(playback, views));
keepInAddress(playback);
