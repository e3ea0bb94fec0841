// Several runs side by side: each follower's offset from the leader, and its drift.

import { button, card, element } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
import { SHAPES, legendEntry } from "web/common/shapes.js";
import { difference } from "web/replay/bounds.js";
import { measureDrifts } from "web/replay/drift.js";
import { DriftPlot } from "web/replay/drift-plot.js";
import { followerColour, runDashes } from "web/replay/pens.js";
/** @import { Drift } from "web/replay/drift.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

/**
 * A table with a row for each follower.
 * @param {string} id @param {Run[]} runs Its columns. @param {HTMLElement[][]} cells
 */
function tableOfRuns(id, runs, cells) {
  const labels = runs.map(({ data }) => element("th", { scope: "col" }, data.label));
  const rows = runs[0].followers.map(({ name }, follower) =>
    element("tr", {}, element("th", { scope: "row" }, name), ...cells[follower]),
  );
  const head = element("thead", {}, element("tr", {}, element("td"), ...labels));
  return element(
    "div",
    { class: "scrolls" },
    element("table", { id }, head, element("tbody", {}, ...rows)),
  );
}

/** @param {Playback} playback @param {Drift} drift */
function peakCell(playback, { run, follower, peak }) {
  if (!peak) return element("td", {}, "never compared");
  const [first] = playback.runs;
  const text = `${formatValue(peak.distance)} at ${formatValue(peak.frame / first.data.fps, 2)} s`;
  const whose = `${first.followers[follower].name} in ${playback.runs[run].data.label}`;
  const goThere = () => playback.goTo({ run: 0, follower, frame: peak.frame });
  return element("td", {}, button(text, `The greatest drift of ${whose}: ${text}`, goThere));
}

export class ComparisonCard {
  /** @param {Playback} playback */
  constructor(playback) {
    const { runs } = playback;
    const [first, ...later] = runs;
    const drifts = measureDrifts(runs);
    this.playback = playback;
    this.plot = new DriftPlot(playback, drifts.flat());
    /** By follower, and then by run. */
    this.offsets = first.followers.map(() => runs.map(() => element("td")));
    const peaks = drifts.map((ofFollower) => ofFollower.map((drift) => peakCell(playback, drift)));
    this.node = card(
      element("h2", {}, "Offset from the leader now, in x, y and z"),
      tableOfRuns("offsets", runs, this.offsets),
      element("h2", {}, `Drift: the distance from where ${first.data.label} has each follower`),
      this.plot.node,
      element(
        "ul",
        { class: "legend" },
        ...first.followers.map(({ name }, index) =>
          legendEntry(name, SHAPES.square, followerColour(index)),
        ),
        ...later.map(({ data }, index) =>
          legendEntry(data.label, runDashes(index + 1), "var(--ink)"),
        ),
      ),
      element("h2", {}, "Greatest drift"),
      tableOfRuns("peaks", later, peaks),
    );
  }

  layOut() {
    this.plot.layOut();
  }

  render() {
    const { runs, viewing } = this.playback;
    this.plot.render();
    runs.forEach((run, column) => {
      const frame = run.frameAt(viewing.seconds);
      run.followers.forEach((actor, row) => {
        const offset = difference(actor.position(frame), run.leader.position(frame));
        this.offsets[row][column].textContent = actor.isPresent(frame)
          ? formatValue(offset, 2)
          : "absent";
      });
    });
  }
}
