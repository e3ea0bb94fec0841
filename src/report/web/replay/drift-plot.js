// The plots of a comparison's drift against time. Each follower has its own, since one that rides on
// another has the same drift, and their lines would coincide.

import {
  SHAPES,
  drawAxes,
  legendEntry,
  prepareCanvas,
  readPalette,
  seriesColour,
  seriesDashes,
} from "web/common/charts.js";
import { element } from "web/common/dom.js";
import { bindGestures, pointerPosition } from "web/common/input.js";
import { MAX_COORDINATE } from "web/replay/run.js";
/** @import { Rect } from "web/common/charts.js" */
/** @import { Drift } from "web/replay/types.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/** Keeps rounding errors from filling the plot and looking like drift. */
const MIN_Y_RANGE = 0.01;

/** One follower's plot, with a line for each run. Like the timeline, it seeks when pressed. */
class DriftPlot {
  canvas = element("canvas", { role: "img" });
  playhead = element("div", { class: "playhead" });
  node = element("div", { class: "drift-plot" }, this.canvas, this.playhead);
  /** @type {Rect} */
  area = { left: 52, top: 6, width: 1, height: 1 };

  /** @param {Playback} playback @param {Drift[]} drifts @param {number} maxDrift */
  constructor(playback, drifts, maxDrift) {
    this.playback = playback;
    this.drifts = drifts;
    this.maxDrift = maxDrift;
    const seek = (/** @type {PointerEvent} */ event) => {
      const fraction = (pointerPosition(event, this.node).x - this.area.left) / this.area.width;
      playback.seekToTime(fraction * playback.duration);
    };
    bindGestures(this.node, { onPress: seek, onDrag: seek });
  }

  /** @param {number} seconds */
  toX(seconds) {
    return this.area.left + (seconds / this.playback.duration) * this.area.width;
  }

  layout() {
    const { area, canvas, playback } = this;
    const context = prepareCanvas(canvas);
    const palette = readPalette();
    area.width = Math.max(canvas.clientWidth - area.left - 10, 1);
    area.height = canvas.clientHeight - 40;
    const timeAxis = { title: "time (s)", from: 0, to: playback.duration };
    const driftAxis = { title: "drift (units)", from: 0, to: this.maxDrift };
    drawAxes(context, palette, area, timeAxis, driftAxis);
    context.lineWidth = 2;
    for (const drift of this.drifts) {
      context.strokeStyle = palette.series[drift.follower % palette.series.length];
      context.setLineDash(seriesDashes(drift.run));
      context.stroke(this.buildPath(drift));
    }
  }

  /**
   * Downsamples to the maximum in each pixel column, so that no peak is lost. The line has gaps
   * where the follower is absent, and runs along the top where the drift is not finite.
   * @param {Drift} drift
   */
  buildPath({ run, follower, distances }) {
    const { area } = this;
    const { runs } = this.playback;
    /** @type {Map<number, number | null>} */
    const columns = new Map();
    for (let frame = 1; frame < distances.length; frame++) {
      const seconds = frame / runs[0].data.fps;
      const x = Math.round(this.toX(seconds));
      const distance = distances[frame];
      if (distance !== null) {
        const clamped = Number(distance) < this.maxDrift ? Number(distance) : this.maxDrift;
        columns.set(x, Math.max(columns.get(x) ?? 0, clamped));
      } else if (!columns.has(x)) {
        const isPresent = (/** @type {Run} */ candidate) =>
          candidate.followers[follower].isPresent(candidate.frameAt(seconds));
        if (!isPresent(runs[0]) || !isPresent(runs[run])) columns.set(x, null);
      }
    }
    const path = new Path2D();
    let isAfterGap = true;
    for (const [x, distance] of columns) {
      if (distance !== null) {
        const y = area.top + (1 - distance / this.maxDrift) * area.height;
        if (isAfterGap) path.moveTo(x, y);
        else path.lineTo(x, y);
      }
      isAfterGap = distance === null;
    }
    return path;
  }

  render() {
    this.playhead.style.transform = `translateX(${this.toX(this.playback.state.seconds)}px)`;
  }
}

export class DriftPlots {
  /** @param {Playback} playback @param {Drift[][]} drifts For each follower, those of each run. */
  constructor(playback, drifts) {
    const [first, ...otherRuns] = playback.runs;
    // All have one scale, so that they can be compared.
    let maxDrift = MIN_Y_RANGE;
    for (const { distances } of drifts.flat())
      for (const distance of distances.map(Number))
        if (distance < MAX_COORDINATE) maxDrift = Math.max(maxDrift, distance);
    this.plots = drifts.map((own) => new DriftPlot(playback, own, maxDrift * 1.05));
    const figures = this.plots.map(({ node, canvas }, follower) => {
      const { name } = first.followers[follower];
      canvas.ariaLabel = `Plot of ${name}'s drift from ${first.data.label} against time`;
      return element("figure", {}, element("figcaption", {}, name), node);
    });
    // As in the scene, a colour stands for a follower, and a dash pattern for a run.
    const entries = [
      ...first.followers.map(({ name }, index) =>
        legendEntry(name, SHAPES.square, seriesColour(index)),
      ),
      ...otherRuns.map(({ data }, index) =>
        legendEntry(data.label, seriesDashes(index + 1), "var(--ink)"),
      ),
    ];
    this.nodes = [
      element("ul", { class: "legend" }, ...entries),
      element("div", { id: "drift" }, ...figures),
    ];
  }

  layout() {
    for (const plot of this.plots) plot.layout();
  }

  render() {
    for (const plot of this.plots) plot.render();
  }
}
