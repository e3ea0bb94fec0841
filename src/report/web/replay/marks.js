// The moments of a replay that are worth a stop.

/** @import { ReplayData } from "web/replay/data.js" */
/** @import { Run } from "web/replay/run.js" */

/**
 * @typedef {object} Mark
 * @property {"jump" | "teleport" | "failsafe" | "failure" | "violation" | "remark" | "parting"} kind
 * @property {number} seconds
 * @property {string} text
 * @property {number} [run]
 * @property {number} [follower]
 */

/**
 * Everything that the timeline marks, in order of time.
 * @param {Run[]} runs
 * @param {ReplayData} data
 */
export function collectMarks(runs, { parting, verdict }) {
  /** @type {Mark[]} */
  const marks = [];
  if (parting)
    marks.push({ kind: "parting", seconds: parting.seconds, text: "The runs first part" });
  runs.forEach(({ data: { fps, violations, remarks }, followers }, run) => {
    /** @type {(kind: Mark["kind"], frame: number, text: string, follower?: number) => void} */
    const mark = (kind, frame, text, follower) =>
      void marks.push({ kind, seconds: frame / fps, text, run, follower });
    followers.forEach(({ name, jumps, teleports, failsafes }, follower) => {
      for (const frame of jumps) mark("jump", frame, `${name} jumps`, follower);
      for (const frame of teleports) mark("teleport", frame, `${name} teleports`, follower);
      for (const frame of failsafes)
        mark("failsafe", frame, `The failsafe moves ${name}`, follower);
    });
    for (const { subject, frame, follower, ...check } of verdict?.checks ?? []) {
      if (check.run === run && frame !== undefined)
        mark("failure", frame, `Failed: ${subject}`, follower ?? undefined);
    }
    for (const { frame, text, follower } of violations) mark("violation", frame, text, follower);
    for (const { kind, frame, text, followers: about } of remarks) {
      // Teleports and the failsafe have marks of their own.
      if (kind === "failsafe" || kind === "teleport") continue;
      mark(
        "remark",
        frame,
        text,
        followers.findIndex(({ name }) => name === about[0]),
      );
    }
  });
  return marks.sort((a, b) => a.seconds - b.seconds);
}
