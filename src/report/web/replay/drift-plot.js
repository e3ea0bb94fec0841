// The drift over time. Like the timeline, it can be pressed to go to a moment.

import { drawAxes } from "web/common/axes.js";
import { prepareCanvas, readPalette } from "web/common/canvas.js";
import { element } from "web/common/dom.js";
import { onGestures, pointerPosition } from "web/common/pointer.js";
import { FARTHEST } from "web/replay/bounds.js";
import { runDashes } from "web/replay/pens.js";
/** @import { Area } from "web/common/canvas.js" */
/** @import { Drift } from "web/replay/drift.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/** The axis reaches at least so far, so that rounding does not look like a drift. */
const LEAST_HEIGHT = 0.01;

export class DriftPlot {
  canvas = element("canvas", { role: "img" });
  playhead = element("div", { class: "playhead" });
  node = element("div", { id: "drift" }, this.canvas, this.playhead);
  /** @type {Area} */
  area = { left: 52, top: 6, width: 1, height: 1 };

  /** @param {Playback} playback @param {Drift[]} drifts */
  constructor(playback, drifts) {
    this.playback = playback;
    this.drifts = drifts;
    let highest = LEAST_HEIGHT;
    for (const { distances } of drifts)
      for (const distance of distances)
        if (distance && distance < FARTHEST) highest = Math.max(highest, distance);
    this.highest = highest * 1.05;
    const { label } = playback.runs[0].data;
    this.canvas.setAttribute("aria-label", `Plot of the drift from ${label} against time`);
    const seek = (/** @type {PointerEvent} */ event) => {
      const along = (pointerPosition(event, this.node).x - this.area.left) / this.area.width;
      playback.goToTime(along * playback.duration);
    };
    onGestures(this.node, { press: seek, drag: seek });
  }

  /** @param {number} seconds */
  x(seconds) {
    return this.area.left + (seconds / this.playback.duration) * this.area.width;
  }

  layOut() {
    const { area, canvas, playback } = this;
    const context = prepareCanvas(canvas);
    const palette = readPalette();
    area.width = Math.max(canvas.clientWidth - area.left - 10, 1);
    area.height = canvas.clientHeight - 40;
    const time = { title: "time (s)", from: 0, to: playback.duration };
    drawAxes(context, palette, area, time, { title: "drift (units)", from: 0, to: this.highest });
    const lastFollower = Math.max(playback.run.followers.length - 1, 1);
    for (const drift of this.drifts) {
      // Later lines are thinner, since one who rides on another has the same drift.
      context.lineWidth = 5.5 - (4 * drift.follower) / lastFollower;
      context.strokeStyle = palette.series[drift.follower % palette.series.length];
      context.setLineDash(runDashes(drift.run));
      context.stroke(this.line(drift));
    }
  }

  /**
   * Of the frames in one column of pixels it takes the highest, so that no peak is lost. It breaks
   * where the follower is absent, and runs along the top where the drift is no finite number.
   * @param {Drift} drift
   */
  line({ run, follower, distances }) {
    const { area } = this;
    const { runs } = this.playback;
    /** @type {Map<number, number | null>} */
    const columns = new Map();
    for (let frame = 1; frame < distances.length; frame++) {
      const seconds = frame / runs[0].data.fps;
      const x = Math.round(this.x(seconds));
      const distance = distances[frame];
      if (distance !== undefined) {
        const shown = distance < this.highest ? distance : this.highest;
        columns.set(x, Math.max(columns.get(x) ?? 0, shown));
      } else if (!columns.has(x)) {
        const isIn = (/** @type {Run} */ each) =>
          each.followers[follower].isPresent(each.frameAt(seconds));
        if (!isIn(runs[0]) || !isIn(runs[run])) columns.set(x, null);
      }
    }
    const line = new Path2D();
    let isBroken = true;
    for (const [x, distance] of columns) {
      if (distance !== null) {
        const y = area.top + (1 - distance / this.highest) * area.height;
        if (isBroken) line.moveTo(x, y);
        else line.lineTo(x, y);
      }
      isBroken = distance === null;
    }
    return line;
  }

  render() {
    this.playhead.style.transform = `translateX(${this.x(this.playback.viewing.seconds)}px)`;
  }
}
