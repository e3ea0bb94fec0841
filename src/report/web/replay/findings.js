// The static parts of a replay: its header, the play that was found, why the runs diverge, and the
// lists of failed checks, broken laws and remarks.

import { renderDocument } from "web/common/document.js";
import { button, card, controlRow, element, pageHeader } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
import { followerIndex } from "web/replay/types.js";
/** @import { ReplayData, RunData } from "web/replay/types.js" */
/** @import { Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

const PORT_MISMATCH_NOTE =
  "The port answers some calls otherwise than the model, and lists no rules. There no rules are shown, and no teleports are marked.";

/**
 * Warns of port mismatches, and names the affected runs unless all are affected.
 * @param {Run[]} runs
 */
function portNotes(runs) {
  const labels = runs
    .filter(({ followers }) => followers.some(({ mismatchFrames }) => mismatchFrames.length))
    .map(({ data }) => data.label);
  if (!labels.length) return [];
  const prefix = labels.length === runs.length ? "" : `${labels.join(", ")}: `;
  return [prefix + PORT_MISMATCH_NOTE];
}

/** @param {ReplayData} data @param {Playback} playback */
export function replayHeader({ title, verdict, runs }, playback) {
  const distinct = (/** @type {(run: RunData) => string | number} */ read) =>
    [...new Set(runs.map(read))].join(", ");
  return pageHeader(
    title,
    [
      `${formatValue(playback.duration)} s at ${distinct((run) => run.fps)} frames a second`,
      `reading: ${distinct((run) => run.reading)}`,
    ],
    verdict,
    portNotes(playback.runs),
  );
}

const MAX_FINDINGS = 200;

/** @typedef {{run?: number, frame?: number, follower?: number, lines: HTMLElement[]}} Finding */

/**
 * A card that lists findings, each with a button that seeks to its frame if it has one. Returns no
 * card if there are none.
 * @param {Playback} playback @param {string} id @param {string} heading @param {Finding[]} findings
 */
function findingListCards(playback, id, heading, findings) {
  if (!findings.length) return [];
  const items = findings.slice(0, MAX_FINDINGS).map(({ run = 0, frame, follower, lines }) => {
    const text = element("div", {}, ...lines);
    if (frame === undefined) return element("li", {}, text);
    const { label } = playback.runs[run].data;
    const target = playback.runs.length > 1 ? `${label}, frame ${frame}` : `frame ${frame}`;
    const onClick = () => {
      playback.seek({ run, follower, frame });
      scrollTo({ top: 0 });
    };
    return element("li", {}, button(target, `Go to ${target}`, onClick), text);
  });
  const suffix = items.length < findings.length ? `: the first ${items.length}` : "";
  return [
    card(
      element("h2", {}, heading + suffix),
      element("ul", { id, class: "finding-list scrollable" }, ...items),
    ),
  ];
}

/** @param {Playback} playback @param {ReplayData["verdict"]} verdict */
export function findingCards(playback, verdict) {
  const fromEachRun = (/** @type {(run: RunData) => Finding[]} */ getFindings) =>
    playback.runs.flatMap(({ data }, run) =>
      getFindings(data).map((finding) => ({ run, ...finding })),
    );
  const checks = (/** @type {string} */ wanted) =>
    (verdict?.checks ?? [])
      .filter(({ result }) => result === wanted)
      .map(({ subject, reason, run, frame, follower }) => ({
        run,
        frame,
        follower: follower ?? undefined,
        lines: [element("code", {}, subject), element("code", { class: "failed" }, reason ?? "")],
      }));
  const violations = fromEachRun((run) =>
    run.violations.map(({ frame, follower, text, answer }) => ({
      frame,
      follower,
      lines: [element("code", { class: "failed" }, text), renderDocument(answer)],
    })),
  );
  const remarks = fromEachRun((run) =>
    run.remarks.map(({ frame, followers: names, text, quirk }) => ({
      frame,
      follower: followerIndex(run, names[0]),
      lines: [element("span", {}, text), element("code", { class: "muted" }, quirk ?? "")],
    })),
  );
  return [
    ...findingListCards(playback, "failures", "Failed", checks("failed")),
    ...findingListCards(playback, "unjudged", "Not judged", checks("unjudged")),
    ...findingListCards(playback, "violations", "Broken laws", violations),
    ...findingListCards(playback, "remarks", "A player would notice", remarks),
  ];
}

/**
 * Explains where the runs first diverge. It starts collapsed, so that the views stay near the top
 * of a small window.
 * @param {Playback} playback @param {ReplayData["divergences"]} divergences
 */
export function divergenceCards(playback, divergences) {
  if (!divergences.length) return [];
  const mark = playback.marks.findIndex(({ kind }) => kind === "divergence");
  const sentences = divergences[0].document.flatMap((block) => ("text" in block ? block.text : []));
  const explanation = renderDocument(
    divergences.flatMap(({ document }) => [...document, { kind: "blank" }]),
  );
  explanation.id = "divergence-text";
  return [
    element(
      "details",
      { id: "divergence", class: "card" },
      element("summary", {}, sentences.join(" ")),
      explanation,
      button("Go there", "Go to where the runs part", () => playback.seekToMark(mark)),
    ),
  ];
}

/** Says what was found, and how to do it. @param {Playback} playback @param {ReplayData["play"]} play */
export function playCards(playback, play) {
  if (!play) return [];
  const mark = playback.marks.findIndex(({ kind }) => kind === "found");
  const watch = () => {
    playback.seekToFrame(0);
    playback.togglePlay();
  };
  return [
    element(
      "details",
      { id: "found-play", class: "card", open: "" },
      element("summary", {}, play.heading),
      renderDocument(play.document),
      controlRow(
        button("Watch from the start", "Watch from the start", watch),
        button(`Go to frame ${play.frame}`, `${play.mark} on frame ${play.frame}`, () =>
          playback.seekToMark(mark),
        ),
      ),
    ),
  ];
}
