// The top of a replay: its title, and what must be known to read it.

import { heading } from "web/common/dom.js";
import { counted, formatValue } from "web/common/numbers.js";
/** @import { ReplayData, RunData } from "web/replay/data.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

const PORT_DIFFERS =
  "The port answers some calls otherwise than the model. There no rules are shown, and no teleports are marked.";

/**
 * Each note once, with the runs that it is about unless that is all of them.
 * @param {Run[]} runs
 */
function runNotes(runs) {
  const notesOf = (/** @type {Run} */ run) => {
    const differs = run.followers.some(({ differences }) => differences.length);
    return [run.data.note ?? [], differs ? PORT_DIFFERS : []].flat();
  };
  return [...new Set(runs.flatMap(notesOf))].map((note) => {
    const labels = runs.filter((run) => notesOf(run).includes(note)).map(({ data }) => data.label);
    return labels.length === runs.length ? note : `${labels.join(", ")}: ${note}`;
  });
}

/** @param {ReplayData} data @param {Playback} playback */
export function replayHeading({ title, runs }, playback) {
  const failed = runs.reduce((sum, { failures }) => sum + failures.length, 0);
  const distinct = (/** @type {(run: RunData) => string | number} */ read) =>
    [...new Set(runs.map(read))].join(", ");
  return heading(
    title,
    [
      `${formatValue(playback.duration)} s at ${distinct((run) => run.fps)} frames a second`,
      `reading: ${distinct((run) => run.reading)}`,
      failed ? counted(failed, "failed expectation") : "no failed expectations",
      ...(runs.some(({ violations }) => violations.length) ? ["a law is broken"] : []),
    ],
    runNotes(playback.runs),
  );
}
