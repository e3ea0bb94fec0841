// Assembles a replay from its cards, and defines its keyboard shortcuts. The standalone report and
// the playground both embed it.

import { onAppearanceChange } from "web/common/charts.js";
import { card, element, fieldRow } from "web/common/dom.js";
import { ComparisonCard } from "web/replay/comparison.js";
import { divergenceCards, findingCards, playCards, replayHeader } from "web/replay/findings.js";
import { FieldsCard, InspectorCard } from "web/replay/inspector.js";
import { Playback } from "web/replay/playback.js";
import { PlaybackControls } from "web/replay/playback-controls.js";
import { X, Y, Z } from "web/replay/run.js";
import { SceneCard } from "web/replay/scene-card.js";
/** @import { Shortcuts } from "web/common/input.js" */
/** @import { ReplayData } from "web/replay/types.js" */

const KEY_PAN_PIXELS = 40;

const SHORTCUT_HELP = [
  ["Space", "play or pause"],
  ["← →", "back or forward one frame"],
  ["Shift + ← →", "back or forward one second"],
  ["Home End", "first or last frame"],
  ["P N", "previous or next mark"],
  ["F", "next follower"],
  ["R", "next run"],
  ["X Z", "axis of the side view"],
  ["W", "whole scene, or follow the party"],
  ["- +", "zoom out or in"],
  ["J L, K I, U O", "pan along x, z and y"],
  ["0", "reset the zoom and the pan"],
];

function shortcutsCard() {
  const rows = SHORTCUT_HELP.map(([keys, effect]) => fieldRow(effect, keys));
  return card(
    element("h2", {}, "Keyboard"),
    element("dl", { id: "shortcuts", class: "fields" }, ...rows),
  );
}

/** @param {Playback} playback @param {SceneCard} sceneCard @returns {Shortcuts} */
function replayShortcuts(playback, sceneCard) {
  const { state, runs } = playback;
  const stride = (/** @type {KeyboardEvent} */ event) =>
    event.shiftKey ? Math.round(playback.run.data.fps) : 1;
  return {
    " ": () => playback.togglePlay(),
    arrowleft: (event) => playback.seekToFrame(playback.frame - stride(event)),
    arrowright: (event) => playback.seekToFrame(playback.frame + stride(event)),
    home: () => playback.seekToFrame(0),
    end: () => playback.seekToFrame(playback.run.lastFrame),
    p: () => playback.stepMark(-1),
    n: () => playback.stepMark(1),
    f: () =>
      playback.setState({ follower: (state.follower + 1) % (runs[0].followers.length || 1) }),
    r: () => playback.setState({ run: (state.run + 1) % runs.length }),
    x: () => playback.setState({ sideAxis: X }),
    z: () => playback.setState({ sideAxis: Z }),
    w: () => playback.resetCamera(!state.wholeScene),
    0: () => playback.resetCamera(),
    "-": () => playback.zoomBy(-1),
    "+": () => playback.zoomBy(1),
    "=": () => playback.zoomBy(1),
    j: () => sceneCard.panBy({ [X]: -KEY_PAN_PIXELS }),
    l: () => sceneCard.panBy({ [X]: KEY_PAN_PIXELS }),
    k: () => sceneCard.panBy({ [Z]: -KEY_PAN_PIXELS }),
    i: () => sceneCard.panBy({ [Z]: KEY_PAN_PIXELS }),
    u: () => sceneCard.panBy({ [Y]: -KEY_PAN_PIXELS }),
    o: () => sceneCard.panBy({ [Y]: KEY_PAN_PIXELS }),
  };
}

export class ReplayView {
  abortController = new AbortController();

  /** Appends the replay to `parent`. @param {ReplayData} data @param {HTMLElement} parent */
  constructor(data, parent) {
    const playback = new Playback(data);
    const controls = new PlaybackControls(playback);
    const sceneCard = new SceneCard(playback);
    const inspector = new InspectorCard(playback);
    const fields = new FieldsCard(playback);
    const comparisons = data.drift ? [new ComparisonCard(playback, data.drift)] : [];
    // The scene goes first: it reads the layout, which forces a reflow once any text has changed.
    playback.components.push(sceneCard, controls, inspector, ...comparisons, fields);

    const lowerCards = [
      ...comparisons.map(({ node }) => node),
      ...findingCards(playback, data.verdict),
      fields.node,
      shortcutsCard(),
    ];
    this.sceneNode = sceneCard.node;
    this.cardStack = element("div", { class: "stack" }, ...lowerCards);
    parent.append(
      ...replayHeader(data, playback),
      ...playCards(playback, data.play),
      ...divergenceCards(playback, data.divergences),
      controls.node,
      element("main", { class: "columns" }, sceneCard.node, inspector.node, this.cardStack),
    );
    const layout = () => {
      controls.timeline.layout();
      for (const { plot } of comparisons) plot.layout();
      playback.render();
    };
    layout();
    onAppearanceChange(sceneCard.topCanvas, layout, this.abortController.signal);
    this.playback = playback;
    this.shortcuts = replayShortcuts(playback, sceneCard);
  }

  /** Stops playback and listeners, before the view is replaced. */
  dispose() {
    this.playback.pause();
    this.abortController.abort();
  }
}
