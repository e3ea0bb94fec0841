// The card that compares several runs: each follower's offset from the leader, and a plot and a
// table of its drift from the first run.

import {
  SHAPES,
  drawAxes,
  legendEntry,
  prepareCanvas,
  readPalette,
  seriesColour,
  seriesDashes,
} from "web/common/charts.js";
import { button, card, element } from "web/common/dom.js";
import { bindGestures, pointerPosition } from "web/common/input.js";
import { formatValue } from "web/common/numbers.js";
import { MAX_COORDINATE } from "web/replay/run.js";
/** @import { Rect } from "web/common/charts.js" */
/** @import { Drift } from "web/replay/types.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/** Keeps rounding errors from filling the plot and looking like drift. */
const MIN_Y_RANGE = 0.01;

/** A line chart of drift against time. Like the timeline, it can be pressed or dragged to seek. */
class DriftPlot {
  canvas = element("canvas", { role: "img" });
  playhead = element("div", { class: "playhead" });
  node = element("div", { id: "drift" }, this.canvas, this.playhead);
  /** @type {Rect} */
  area = { left: 52, top: 6, width: 1, height: 1 };

  /** @param {Playback} playback @param {Drift[]} drifts */
  constructor(playback, drifts) {
    this.playback = playback;
    this.drifts = drifts;
    let maxDrift = MIN_Y_RANGE;
    for (const { distances } of drifts)
      for (const distance of distances.map(Number))
        if (distance < MAX_COORDINATE) maxDrift = Math.max(maxDrift, distance);
    this.maxDrift = maxDrift * 1.05;
    const { label } = playback.runs[0].data;
    this.canvas.setAttribute("aria-label", `Plot of the drift from ${label} against time`);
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
    const lastFollower = Math.max(playback.run.followers.length - 1, 1);
    for (const drift of this.drifts) {
      // Later lines are thinner, since a follower that rides on another has the same drift.
      context.lineWidth = 5.5 - (4 * drift.follower) / lastFollower;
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

/**
 * A table with a row for each follower.
 * @param {string} id @param {Run[]} runs Its columns. @param {HTMLElement[][]} cells
 */
function followerTable(id, runs, cells) {
  const labels = runs.map(({ data }) => element("th", { scope: "col" }, data.label));
  const rows = runs[0].followers.map(({ name }, follower) =>
    element("tr", {}, element("th", { scope: "row" }, name), ...cells[follower]),
  );
  const head = element("thead", {}, element("tr", {}, element("td"), ...labels));
  const table = element("table", { id }, head, element("tbody", {}, ...rows));
  return element("div", { class: "scrollable" }, table);
}

/** @param {Playback} playback @param {Drift} drift */
function peakCell(playback, { run, follower, peak }) {
  if (!peak) return element("td", {}, "never compared");
  const [first] = playback.runs;
  const text = `${formatValue(peak.distance)} at ${formatValue(peak.seconds, 2)} s`;
  const subject = `${first.followers[follower].name} in ${playback.runs[run].data.label}`;
  const onClick = () => playback.seek({ run: 0, follower, frame: first.frameAt(peak.seconds) });
  return element("td", {}, button(text, `The greatest drift of ${subject}: ${text}`, onClick));
}

export class ComparisonCard {
  /** @param {Playback} playback @param {Drift[]} drift */
  constructor(playback, drift) {
    const { runs } = playback;
    const [first, ...otherRuns] = runs;
    const drifts = first.followers.map((_, index) =>
      drift.filter(({ follower }) => follower === index),
    );
    this.playback = playback;
    this.plot = new DriftPlot(playback, drifts.flat());
    /** Indexed by follower, then by run. */
    this.offsetCells = first.followers.map(() => runs.map(() => element("td")));
    const peaks = drifts.map((followerDrifts) =>
      followerDrifts.map((drift) => peakCell(playback, drift)),
    );
    this.node = card(
      element("h2", {}, "Offset from the leader now, in x, y and z"),
      followerTable("offsets", runs, this.offsetCells),
      element("h2", {}, `Drift: the distance from where ${first.data.label} has each follower`),
      this.plot.node,
      element(
        "ul",
        { class: "legend" },
        ...first.followers.map(({ name }, index) =>
          legendEntry(name, SHAPES.square, seriesColour(index)),
        ),
        ...otherRuns.map(({ data }, index) =>
          legendEntry(data.label, seriesDashes(index + 1), "var(--ink)"),
        ),
      ),
      element("h2", {}, "Greatest drift"),
      followerTable("peaks", otherRuns, peaks),
    );
  }

  render() {
    const { runs, state } = this.playback;
    this.plot.render();
    runs.forEach((run, column) => {
      const frame = run.frameAt(state.seconds);
      const leader = run.leader.positionAt(frame);
      run.followers.forEach((entity, row) => {
        const offset = entity.positionAt(frame).map((value, axis) => value - leader[axis]);
        this.offsetCells[row][column].textContent = entity.isPresent(frame)
          ? formatValue(offset, 2)
          : "absent";
      });
    });
  }
}
