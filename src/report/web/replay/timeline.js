// The scrubber: an SVG time axis with lanes of clickable marks.

import { SHAPES, axisTicks, seriesColour } from "web/common/charts.js";
import { element, svgElement } from "web/common/dom.js";
import { bindGestures, pointerPosition } from "web/common/input.js";
import { formatValue } from "web/common/numbers.js";
/** @import { Mark, Playback } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

const LANE_HEIGHT = 18;
const MAX_FOLLOWER_LANES = 8;
/** Marks of one kind and lane within this many pixels are drawn as one. */
const MARK_SPACING = 4;

/**
 * A lane for each run of a comparison, or else for each follower.
 * @param {Run[]} runs @param {Mark[]} marks
 * @returns {{name: string, contains: (mark: Mark) => boolean}[]}
 */
function timelineLanes(runs, marks) {
  if (runs.length > 1)
    return runs.map(({ data }, run) => ({
      name: data.label,
      contains: (mark) => mark.run === run,
    }));
  const [{ followers }] = runs;
  const isFailure = (/** @type {Mark} */ mark) => mark.kind === "failure";
  /** @type {ReturnType<typeof timelineLanes>} */
  const lanes =
    followers.length > MAX_FOLLOWER_LANES || followers.length === 0
      ? [{ name: "followers", contains: (mark) => mark.follower !== undefined && !isFailure(mark) }]
      : followers.map(({ name }, follower) => ({
          name,
          contains: (mark) => mark.follower === follower && !isFailure(mark),
        }));
  if (marks.some(isFailure)) lanes.push({ name: "failed", contains: isFailure });
  const isOfPlay = (/** @type {Mark} */ mark) => mark.kind === "input" || mark.kind === "found";
  if (marks.some(isOfPlay)) lanes.unshift({ name: "play", contains: isOfPlay });
  return lanes;
}

export class Timeline {
  svg = svgElement("svg", { "aria-hidden": "true" });
  playhead = element("div", { class: "playhead" });
  node = element(
    "div",
    { id: "timeline", role: "slider", tabindex: 0, "aria-label": "Time", "aria-valuemin": 0 },
    this.svg,
    this.playhead,
  );
  left = 0;
  width = 1;

  /** @param {Playback} playback */
  constructor(playback) {
    const { runs, marks, duration } = playback;
    this.lanes = timelineLanes(runs, marks);
    this.marks = marks;
    this.duration = duration || 1;
    this.node.setAttribute("aria-valuemax", String(duration));
    const scrub = (/** @type {PointerEvent} */ event) =>
      playback.seekToTime(
        ((pointerPosition(event, this.node).x - this.left) / this.width) * this.duration,
      );
    const onPress = (/** @type {PointerEvent} */ event) => {
      const mark = event.target instanceof Element ? event.target.getAttribute("data-mark") : null;
      if (mark === null) scrub(event);
      else playback.seekToMark(Number(mark));
    };
    bindGestures(this.node, { onPress, onDrag: scrub });
  }

  /** @param {number} seconds */
  toX(seconds) {
    return this.left + (seconds / this.duration) * this.width;
  }

  layout() {
    const longestName = Math.min(Math.max(...this.lanes.map(({ name }) => name.length)), 12);
    this.left = 16 + 6.5 * longestName;
    this.width = Math.max(this.node.clientWidth - this.left - 22, 1);
    const bottom = 4 + LANE_HEIGHT * this.lanes.length;
    const middle = (/** @type {number} */ lane) => 4 + LANE_HEIGHT * (lane + 0.5);
    const fragment = document.createDocumentFragment();
    this.lanes.forEach(({ name }, lane) => {
      const shortName = name.length > longestName ? `${name.slice(0, longestName - 1)}…` : name;
      fragment.append(
        svgElement("rect", {
          x: this.left,
          y: middle(lane) - 8,
          width: this.width,
          height: 16,
          rx: 3,
          fill: "var(--grid)",
        }),
        svgElement("text", { x: 0, y: middle(lane) + 4 }, shortName, svgElement("title", {}, name)),
      );
    });
    const timeAxis = { title: "", from: 0, to: this.duration };
    for (const { text, fraction } of axisTicks(timeAxis, this.width / 60)) {
      const x = this.toX(fraction * this.duration);
      fragment.append(
        svgElement("path", { d: `M${x} 5V${bottom + 3}`, stroke: "var(--line)" }),
        svgElement("text", { x, y: bottom + 14, "text-anchor": "middle" }, `${text} s`),
      );
    }
    const drawn = new Set();
    /** @type {SVGElement[]} */
    const onTop = [];
    this.marks.forEach((mark, index) => {
      const x = this.toX(mark.seconds);
      const ownLane = this.lanes.findIndex(({ contains }) => contains(mark));
      const lane = Math.max(ownLane, 0);
      const bucket = `${mark.kind} ${lane} ${Math.round(x / MARK_SPACING)}`;
      if (drawn.has(bucket)) return;
      drawn.add(bucket);
      if (mark.kind === "divergence") {
        fragment.append(
          svgElement("path", {
            d: `M${x} 4V${bottom}`,
            stroke: "var(--ink)",
            "stroke-dasharray": "2 2",
          }),
        );
      }
      const symbol = markSymbol(mark, index, x, middle(lane));
      if (mark.kind === "jump") fragment.append(symbol);
      else onTop.push(symbol);
    });
    this.svg.setAttribute("height", String(bottom + 18));
    this.svg.replaceChildren(fragment, ...onTop);
  }

  /** @param {number} seconds @param {string} description */
  setTime(seconds, description) {
    this.playhead.style.transform = `translateX(${this.toX(seconds)}px)`;
    this.node.setAttribute("aria-valuenow", formatValue(seconds, 6));
    this.node.setAttribute("aria-valuetext", description);
  }
}

/** @param {Mark} mark @param {number} index @param {number} x @param {number} y */
function markSymbol({ kind, follower, text, seconds }, index, x, y) {
  let fill = follower === undefined ? "var(--ink)" : seriesColour(follower);
  if (kind === "failure" || kind === "violation") fill = "var(--failure)";
  if (kind === "found") fill = "var(--ink)";
  return svgElement(
    "path",
    {
      class: kind,
      "data-mark": index,
      d: SHAPES[kind],
      transform: `translate(${x} ${y})`,
      fill,
      stroke: "var(--card)",
      "stroke-width": 1.5,
      "paint-order": "stroke",
      "pointer-events": "bounding-box",
    },
    svgElement("title", {}, `${text} (${formatValue(seconds)} s)`),
  );
}
