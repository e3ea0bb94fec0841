// Lists of what went wrong, each with a button that goes there.

import { button, card, element } from "web/common/dom.js";
/** @import { ReplayData, RunData } from "web/replay/data.js" */
/** @import { Playback } from "web/replay/playback.js" */

const MOST_LISTED = 200;

/**
 * A list of moments, each with a button that goes to it; or nothing, if there are none.
 * @param {Playback} playback
 * @param {string} id
 * @param {string} heading
 * @param {(run: RunData) => {frame: number, follower?: number, lines: HTMLElement[]}[]} momentsOf
 */
function momentCards(playback, id, heading, momentsOf) {
  const moments = playback.runs.flatMap(({ data }, run) =>
    momentsOf(data).map((moment) => ({ label: data.label, run, ...moment })),
  );
  if (!moments.length) return [];
  const items = moments.slice(0, MOST_LISTED).map(({ label, run, frame, follower, lines }) => {
    const place = playback.runs.length > 1 ? `${label}, frame ${frame}` : `frame ${frame}`;
    const goThere = () => {
      playback.goTo({ run, follower, frame });
      scrollTo({ top: 0 });
    };
    return element(
      "li",
      {},
      button(place, `Go to ${place}`, goThere),
      element("div", {}, ...lines),
    );
  });
  const cut = items.length < moments.length ? `: the first ${items.length}` : "";
  return [
    card(
      element("h2", {}, heading + cut),
      element("ul", { id, class: "moments scrolls" }, ...items),
    ),
  ];
}

/** @param {Playback} playback */
export function troubleCards(playback) {
  return [
    ...momentCards(playback, "violations", "Broken laws", ({ violations }) =>
      violations.map(({ frame, follower, text, answer }) => ({
        frame,
        follower,
        lines: [element("code", { class: "failed" }, text), element("pre", {}, answer)],
      })),
    ),
    ...momentCards(playback, "failures", "Failed expectations", ({ failures }) =>
      failures.map(({ frame, that, found }) => ({
        frame,
        lines: [
          element("code", {}, `expected ${that}`),
          element("code", { class: "failed" }, `found ${found}`),
        ],
      })),
    ),
    ...momentCards(playback, "remarks", "A player would notice", ({ remarks, followers }) =>
      remarks.map(({ frame, followers: about, text, quirk }) => ({
        frame,
        follower: followers.findIndex(({ name }) => name === about[0]),
        lines: [element("span", {}, text), element("code", { class: "muted" }, quirk ?? "")],
      })),
    ),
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
