// The keys of a replay.

import { card, element, fieldRow } from "web/common/dom.js";
import { X, Y, Z } from "web/replay/bounds.js";
/** @import { Shortcuts } from "web/common/keyboard.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { SceneCard } from "web/replay/scene-card.js" */

const SHORTCUTS = [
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

export function shortcutsCard() {
  const rows = SHORTCUTS.map(([keys, effect]) => fieldRow(effect, keys));
  return card(
    element("h2", {}, "Keyboard"),
    element("dl", { id: "shortcuts", class: "fields" }, ...rows),
  );
}

/** @param {Playback} playback @param {SceneCard} views @returns {Shortcuts} */
export function replayShortcuts(playback, views) {
  const { viewing, runs } = playback;
  const stride = (/** @type {KeyboardEvent} */ event) =>
    event.shiftKey ? Math.round(playback.run.data.fps) : 1;
  return {
    " ": () => playback.togglePlay(),
    arrowleft: (event) => playback.goToFrame(playback.frame - stride(event)),
    arrowright: (event) => playback.goToFrame(playback.frame + stride(event)),
    home: () => playback.goToFrame(0),
    end: () => playback.goToFrame(playback.run.lastFrame),
    p: () => playback.stepMark(-1),
    n: () => playback.stepMark(1),
    f: () => playback.view({ follower: (viewing.follower + 1) % (runs[0].followers.length || 1) }),
    r: () => playback.view({ run: (viewing.run + 1) % runs.length }),
    x: () => playback.view({ sideAxis: X }),
    z: () => playback.view({ sideAxis: Z }),
    w: () => playback.resetView(!viewing.wholeScene),
    0: () => playback.resetView(),
    "-": () => playback.zoom(-1),
    "+": () => playback.zoom(1),
    "=": () => playback.zoom(1),
    j: () => views.nudge(X, -1),
    l: () => views.nudge(X, 1),
    k: () => views.nudge(Z, -1),
    i: () => views.nudge(Z, 1),
    u: () => views.nudge(Y, -1),
    o: () => views.nudge(Y, 1),
  };
}
