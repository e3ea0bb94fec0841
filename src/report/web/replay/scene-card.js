// The two views, with the controls that zoom and pan them.

import { button, card, controls, dropDown, element, group, labelled } from "web/common/dom.js";
import { onGestures } from "web/common/pointer.js";
import { SHAPES, legendEntry } from "web/common/shapes.js";
import { X, Y, Z } from "web/replay/bounds.js";
import { FOLLOW_DASHES, TELEPORT_DASHES, followerColour, runDashes } from "web/replay/pens.js";
import { Scene } from "web/replay/scene.js";
/** @import { Playback } from "web/replay/playback.js" */

/** How far a key pans. */
const PAN_PIXELS = 40;

export class SceneCard {
  wholeSceneBox = element("input", { id: "whole-scene", type: "checkbox" });
  legend = element("ul", { class: "legend" });
  /** The follower that the legend was last written for. @type {number | null} */
  legendFollower = null;

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.scene = new Scene(playback.runs);
    this.sideChoice = dropDown("side-axis", ["x", "z"], (index) =>
      playback.view({ sideAxis: [X, Z][index] }),
    );
    this.wholeSceneBox.addEventListener("change", () =>
      playback.resetView(this.wholeSceneBox.checked),
    );
    const { above, side } = this.scene;
    onGestures(above, { drag: (_, right, down) => this.drag(X, Z, right, down) });
    onGestures(side, {
      drag: (_, right, down) => this.drag(playback.viewing.sideAxis, Y, right, down),
    });
    this.node = card(
      controls(
        labelled("Side axis", this.sideChoice),
        labelled("Whole scene", this.wholeSceneBox),
        group(
          button("−", "Zoom out", () => playback.zoom(-1)),
          button("+", "Zoom in", () => playback.zoom(1)),
          button("Reset", "Reset the view", () => playback.resetView()),
        ),
        element("span", { class: "hint" }, "Drag a view to pan."),
      ),
      above,
      side,
      this.legend,
    );
    this.node.id = "scene";
  }

  /** @param {number} across @param {number} up @param {number} right @param {number} down */
  drag(across, up, right, down) {
    const pan = [...this.playback.viewing.pan];
    pan[across] -= right / this.scene.scale;
    pan[up] += down / this.scene.scale;
    this.playback.view({ pan });
  }

  /** @param {number} axis @param {1 | -1} direction */
  nudge(axis, direction) {
    const { pan } = this.playback.viewing;
    const units = (direction * PAN_PIXELS) / this.scene.scale;
    this.playback.view({ pan: pan.with(axis, pan[axis] + units) });
  }

  render() {
    const { viewing } = this.playback;
    this.scene.draw(viewing);
    this.sideChoice.selectedIndex = viewing.sideAxis === X ? 0 : 1;
    this.wholeSceneBox.checked = viewing.wholeScene;
    this.node.classList.toggle("zoomed", viewing.zoom > 1.01);
    if (this.legendFollower !== viewing.follower) this.renderLegend();
  }

  renderLegend() {
    const { runs, run, viewing } = this.playback;
    const colour = followerColour(viewing.follower);
    this.legendFollower = viewing.follower;
    this.legend.replaceChildren(
      legendEntry("leader", SHAPES.square, "var(--ink)"),
      ...run.followers.map(({ name }, index) =>
        legendEntry(name, SHAPES.square, followerColour(index)),
      ),
      legendEntry("box", SHAPES.square, "var(--solid)"),
      legendEntry("follow radius", FOLLOW_DASHES, colour),
      legendEntry("teleport radius", TELEPORT_DASHES, colour),
      legendEntry("forcetarget", SHAPES.target, colour),
      ...(runs.length > 1 ? runs : []).map(({ data }, index) =>
        legendEntry(data.label, runDashes(index), "var(--ink)"),
      ),
    );
  }
}
