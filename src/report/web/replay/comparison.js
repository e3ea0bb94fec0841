// The card that compares several runs: each follower's offset from the leader, and plots and a
// table of its drift from the first run.

import { dataTable } from "web/common/document.js";
import { button, card, element } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
import { DriftPlots } from "web/replay/drift-plot.js";
/** @import { Drift } from "web/replay/types.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/**
 * A table with a row for each follower.
 * @param {string} id @param {Run[]} runs Its columns. @param {HTMLElement[][]} cells
 */
function followerTable(id, runs, cells) {
  const rows = runs[0].followers.map(({ name }, follower) => [
    element("th", { scope: "row" }, name),
    ...cells[follower],
  ]);
  return dataTable(["", ...runs.map(({ data }) => data.label)], rows, id);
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
    this.plot = new DriftPlots(playback, drifts);
    /** Indexed by follower, then by run. */
    this.offsetCells = first.followers.map(() => runs.map(() => element("td")));
    const peaks = drifts.map((followerDrifts) =>
      followerDrifts.map((drift) => peakCell(playback, drift)),
    );
    this.node = card(
      element("h2", {}, "Offset from the leader now, in x, y and z"),
      followerTable("offsets", runs, this.offsetCells),
      element("h2", {}, `Drift: the distance from where ${first.data.label} has each follower`),
      ...this.plot.nodes,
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
