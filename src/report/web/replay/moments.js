// Lists of what went wrong, each with a button that goes there.

import { button, card, element } from "web/common/dom.js";
/** @import { ReplayData, RunData } from "web/replay/data.js" */
/** @import { Playback } from "web/replay/playback.js" */

const MOST_LISTED = 200;

/** @typedef {{run?: number, frame?: number, follower?: number, lines: HTMLElement[]}} Moment */

/**
 * A list of moments, each with a button that goes to its frame if it has one; or nothing, if there
 * are none.
 * @param {Playback} playback
 * @param {string} id
 * @param {string} heading
 * @param {Moment[]} moments
 */
function momentCards(playback, id, heading, moments) {
  if (!moments.length) return [];
  const items = moments.slice(0, MOST_LISTED).map(({ run = 0, frame, follower, lines }) => {
    const text = element("div", {}, ...lines);
    if (frame === undefined) return element("li", {}, text);
    const { label } = playback.runs[run].data;
    const place = playback.runs.length > 1 ? `${label}, frame ${frame}` : `frame ${frame}`;
    const goThere = () => {
      playback.goTo({ run, follower, frame });
      scrollTo({ top: 0 });
    };
    return element("li", {}, button(place, `Go to ${place}`, goThere), text);
  });
  const cut = items.length < moments.length ? `: the first ${items.length}` : "";
  return [
    card(
      element("h2", {}, heading + cut),
      element("ul", { id, class: "moments scrolls" }, ...items),
    ),
  ];
}

/** @param {Playback} playback @param {ReplayData["verdict"]} verdict */
export function troubleCards(playback, verdict) {
  const ofEachRun = (/** @type {(run: RunData) => Moment[]} */ momentsOf) =>
    playback.runs.flatMap(({ data }, run) => momentsOf(data).map((moment) => ({ run, ...moment })));
  const checks = (/** @type {string} */ wanted) =>
    (verdict?.checks ?? [])
      .filter(({ result }) => result === wanted)
      .map(({ subject, reason, run, frame, follower }) => ({
        run,
        frame,
        follower: follower ?? undefined,
        lines: [element("code", {}, subject), element("code", { class: "failed" }, reason ?? "")],
      }));
  const violations = ofEachRun((run) =>
    run.violations.map(({ frame, follower, text, answer }) => ({
      frame,
      follower,
      lines: [element("code", { class: "failed" }, text), element("pre", {}, answer)],
    })),
  );
  const remarks = ofEachRun((run) =>
    run.remarks.map(({ frame, followers: about, text, quirk }) => ({
      frame,
      follower: run.followers.findIndex(({ name }) => name === about[0]),
      lines: [element("span", {}, text), element("code", { class: "muted" }, quirk ?? "")],
    })),
  );
  return [
    ...momentCards(playback, "failures", "Failed", checks("failed")),
    ...momentCards(playback, "unjudged", "Not judged", checks("unjudged")),
    ...momentCards(playback, "violations", "Broken laws", violations),
    ...momentCards(playback, "remarks", "A player would notice", remarks),
  ];
}

/**
 * Where runs first part. The details are folded, so that the views stay near the top of a small window.
 * @param {Playback} playback @param {ReplayData["parting"]} parting
 */
export function partingCards(playback, parting) {
  if (!parting) return [];
  const mark = playback.marks.findIndex(({ kind }) => kind === "parting");
  // A blank line ends the first parting, and its tables are indented.
  const [first] = parting.text.split("\n\n");
  const sentences = first.split("\n").filter((line) => !line.startsWith(" "));
  return [
    element(
      "details",
      { id: "why-they-part", class: "card" },
      element("summary", {}, sentences.join(" ")),
      element("pre", { id: "parting" }, parting.text),
      button("Go there", "Go to where the runs part", () => playback.goToMark(mark)),
    ),
  ];
}
