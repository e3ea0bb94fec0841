// The card that holds the top and side views, their legend, and the controls to zoom and pan.

import { SHAPES, legendEntry, readPalette, seriesColour, seriesDashes } from "web/common/charts.js";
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
import { Camera } from "web/replay/camera.js";
import { X, Y, Z } from "web/replay/run.js";
import {
  FOLLOW_RADIUS_DASHES,
  TELEPORT_RADIUS_DASHES,
  drawScene,
} from "web/replay/scene-renderer.js";
import { Viewport } from "web/replay/viewport.js";
/** @import { Playback } from "web/replay/playback.js" */

export class SceneCard {
  topCanvas = element("canvas", { id: "above", role: "img" });
  sideCanvas = element("canvas", { id: "side", role: "img" });
  /** Pixels per unit, as last drawn. */
  scale = 1;
  wholeSceneCheckbox = element("input", { id: "whole-scene", type: "checkbox" });
  legend = element("ul", { class: "legend" });
  /** The follower that the legend was last rendered for. @type {number | null} */
  legendFollower = null;

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
    this.camera = new Camera(playback.runs);
    this.sideAxisSelect = dropDown("side-axis", ["x", "z"], (index) =>
      playback.setState({ sideAxis: [X, Z][index] }),
    );
    this.wholeSceneCheckbox.addEventListener("change", () =>
      playback.resetCamera(this.wholeSceneCheckbox.checked),
    );
    bindGestures(this.topCanvas, { onDrag: (_, dx, dy) => this.panBy({ [X]: -dx, [Z]: dy }) });
    bindGestures(this.sideCanvas, {
      onDrag: (_, dx, dy) => this.panBy({ [playback.state.sideAxis]: -dx, [Y]: dy }),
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
      this.topCanvas,
      this.sideCanvas,
      this.legend,
    );
    this.node.id = "scene";
  }

  /** @param {Record<number, number>} pixels By axis. */
  panBy(pixels) {
    const pan = this.playback.state.pan.map(
      (units, axis) => units + (pixels[axis] ?? 0) / this.scale,
    );
    this.playback.setState({ pan });
  }

  render() {
    const { state } = this.playback;
    this.renderViews();
    this.sideAxisSelect.selectedIndex = state.sideAxis === X ? 0 : 1;
    this.wholeSceneCheckbox.checked = state.wholeScene;
    this.node.classList.toggle("zoomed", state.zoom > 1.01);
    if (this.legendFollower !== state.follower) this.renderLegend();
  }

  renderViews() {
    const { runs, state } = this.playback;
    const palette = readPalette();
    const topView = new Viewport(this.topCanvas, X, Z, palette);
    const sideView = new Viewport(this.sideCanvas, state.sideAxis, Y, palette);
    const { centre, size } = this.camera.visibleRegion(state);
    // One scale for both, so that the views line up.
    this.scale = Math.min(topView.scaleToFit(size), sideView.scaleToFit(size));
    topView.draw("From above", centre, this.scale, () => drawScene(topView, runs, state));
    sideView.draw("From the side", centre, this.scale, () => drawScene(sideView, runs, state));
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
