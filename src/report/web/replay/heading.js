// The top of a replay: its title, and what must be known to read it.

import { heading } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
/** @import { ReplayData, RunData } from "web/replay/data.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

const PORT_DIFFERS =
  "The port answers some calls otherwise than the model, and lists no rules. There no rules are shown, and no teleports are marked.";

/**
 * The note on ports, with the runs that it is about unless that is all of them.
 * @param {Run[]} runs
 */
function runNotes(runs) {
  const labels = runs
    .filter(({ followers }) => followers.some(({ differences }) => differences.length))
    .map(({ data }) => data.label);
  if (!labels.length) return [];
  return [labels.length === runs.length ? PORT_DIFFERS : `${labels.join(", ")}: ${PORT_DIFFERS}`];
}

/** @param {ReplayData} data @param {Playback} playback */
export function replayHeading({ title, verdict, runs }, playback) {
  const distinct = (/** @type {(run: RunData) => string | number} */ read) =>
    [...new Set(runs.map(read))].join(", ");
  return heading(
    title,
    [
      `${formatValue(playback.duration)} s at ${distinct((run) => run.fps)} frames a second`,
      `reading: ${distinct((run) => run.reading)}`,
    ],
    verdict,
    runNotes(playback.runs),
  );
}
