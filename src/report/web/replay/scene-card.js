// The card that holds the top and side views, their legend, and the controls to zoom and pan.

import { SHAPES, legendEntry, seriesColour, seriesDashes } from "web/common/charts.js";
import {
  button,
  buttonGroup,
  card,
  controlRow,
  dropDown,
  element,
  labelled,
} from "web/common/dom.js";
import { bindGestures } from "web/common/input.js";
import { X, Y, Z } from "web/replay/run.js";
import {
  FOLLOW_RADIUS_DASHES,
  SceneRenderer,
  TELEPORT_RADIUS_DASHES,
} from "web/replay/scene-renderer.js";
/** @import { Playback } from "web/replay/playback.js" */

const KEY_PAN_PIXELS = 40;

export class SceneCard {
  wholeSceneCheckbox = element("input", { id: "whole-scene", type: "checkbox" });
  legend = element("ul", { class: "legend" });
  /** The follower that the legend was last rendered for. @type {number | null} */
  legendFollower = null;

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.renderer = new SceneRenderer(playback.runs);
    this.sideAxisSelect = dropDown("side-axis", ["x", "z"], (index) =>
      playback.setState({ sideAxis: [X, Z][index] }),
    );
    this.wholeSceneCheckbox.addEventListener("change", () =>
      playback.resetCamera(this.wholeSceneCheckbox.checked),
    );
    const { topCanvas, sideCanvas } = this.renderer;
    bindGestures(topCanvas, { onDrag: (_, dx, dy) => this.panByDrag(X, Z, dx, dy) });
    bindGestures(sideCanvas, {
      onDrag: (_, dx, dy) => this.panByDrag(playback.state.sideAxis, Y, dx, dy),
    });
    this.node = card(
      controlRow(
        labelled("Side axis", this.sideAxisSelect),
        labelled("Whole scene", this.wholeSceneCheckbox),
        buttonGroup(
          button("−", "Zoom out", () => playback.zoomBy(-1)),
          button("+", "Zoom in", () => playback.zoomBy(1)),
          button("Reset", "Reset the view", () => playback.resetCamera()),
        ),
        element("span", { class: "hint" }, "Drag a view to pan."),
      ),
      topCanvas,
      sideCanvas,
      this.legend,
    );
    this.node.id = "scene";
  }

  /**
   * @param {number} horizontalAxis @param {number} verticalAxis
   * @param {number} dx @param {number} dy In pixels.
   */
  panByDrag(horizontalAxis, verticalAxis, dx, dy) {
    const pan = [...this.playback.state.pan];
    pan[horizontalAxis] -= dx / this.renderer.scale;
    pan[verticalAxis] += dy / this.renderer.scale;
    this.playback.setState({ pan });
  }

  /** @param {number} axis @param {1 | -1} direction */
  panByKey(axis, direction) {
    const { pan } = this.playback.state;
    const units = (direction * KEY_PAN_PIXELS) / this.renderer.scale;
    this.playback.setState({ pan: pan.with(axis, pan[axis] + units) });
  }

  render() {
    const { state } = this.playback;
    this.renderer.draw(state);
    this.sideAxisSelect.selectedIndex = state.sideAxis === X ? 0 : 1;
    this.wholeSceneCheckbox.checked = state.wholeScene;
    this.node.classList.toggle("zoomed", state.zoom > 1.01);
    if (this.legendFollower !== state.follower) this.renderLegend();
  }

  renderLegend() {
    const { runs, run, state } = this.playback;
    const colour = seriesColour(state.follower);
    this.legendFollower = state.follower;
    this.legend.replaceChildren(
      legendEntry("leader", SHAPES.square, "var(--ink)"),
      ...run.followers.map(({ name }, index) =>
        legendEntry(name, SHAPES.square, seriesColour(index)),
      ),
      legendEntry("box", SHAPES.square, "var(--solid)"),
      legendEntry("follow radius", FOLLOW_RADIUS_DASHES, colour),
      legendEntry("teleport radius", TELEPORT_RADIUS_DASHES, colour),
      legendEntry("forcetarget", SHAPES.target, colour),
      ...(runs.length > 1 ? runs : []).map(({ data }, index) =>
        legendEntry(data.label, seriesDashes(index), "var(--ink)"),
      ),
    );
  }
}
