// The timeline: lanes of marks over an axis of seconds, which is also the scrubber.

import { axisTicks } from "web/common/axes.js";
import { element, svgElement } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
import { onGestures, pointerPosition } from "web/common/pointer.js";
import { SHAPES } from "web/common/shapes.js";
import { followerColour } from "web/replay/pens.js";
/** @import { Mark } from "web/replay/marks.js" */
/** @import { Run } from "web/replay/run.js" */

const LANE_HEIGHT = 18;
const MOST_FOLLOWER_LANES = 8;
/** Of like marks within this many pixels, one is drawn. */
const MARK_SPACING = 4;

/**
 * A lane for each run of a comparison, or else for each follower.
 * @param {Run[]} runs @param {Mark[]} marks
 * @returns {{name: string, holds: (mark: Mark) => boolean}[]}
 */
function timelineLanes(runs, marks) {
  if (runs.length > 1)
    return runs.map(({ data }, run) => ({ name: data.label, holds: (mark) => mark.run === run }));
  const [{ followers }] = runs;
  const isFailure = (/** @type {Mark} */ mark) => mark.kind === "failure";
  /** @type {ReturnType<typeof timelineLanes>} */
  const lanes =
    followers.length > MOST_FOLLOWER_LANES || followers.length === 0
      ? [{ name: "followers", holds: (mark) => mark.follower !== undefined && !isFailure(mark) }]
      : followers.map(({ name }, follower) => ({
          name,
          holds: (mark) => mark.follower === follower && !isFailure(mark),
        }));
  if (marks.some(isFailure)) lanes.push({ name: "failed", holds: isFailure });
  return lanes;
}

export class Timeline {
  picture = svgElement("svg", { "aria-hidden": "true" });
  playhead = element("div", { class: "playhead" });
  node = element(
    "div",
    { id: "timeline", role: "slider", tabindex: 0, "aria-label": "Time", "aria-valuemin": 0 },
    this.picture,
    this.playhead,
  );
  left = 0;
  width = 1;

  /**
   * @param {Run[]} runs @param {Mark[]} marks @param {number} duration
   * @param {(seconds: number) => void} onScrub @param {(mark: number) => void} onMark
   */
  constructor(runs, marks, duration, onScrub, onMark) {
    this.lanes = timelineLanes(runs, marks);
    this.marks = marks;
    this.duration = duration || 1;
    this.node.setAttribute("aria-valuemax", String(duration));
    const scrub = (/** @type {PointerEvent} */ event) =>
      onScrub(((pointerPosition(event, this.node).x - this.left) / this.width) * this.duration);
    const press = (/** @type {PointerEvent} */ event) => {
      const mark = event.target instanceof Element ? event.target.getAttribute("data-mark") : null;
      if (mark === null) scrub(event);
      else onMark(Number(mark));
    };
    onGestures(this.node, { press, drag: scrub });
  }

  /** @param {number} seconds */
  x(seconds) {
    return this.left + (seconds / this.duration) * this.width;
  }

  layOut() {
    const longestName = Math.min(Math.max(...this.lanes.map(({ name }) => name.length)), 12);
    this.left = 16 + 6.5 * longestName;
    this.width = Math.max(this.node.clientWidth - this.left - 22, 1);
    const bottom = 4 + LANE_HEIGHT * this.lanes.length;
    const middle = (/** @type {number} */ lane) => 4 + LANE_HEIGHT * (lane + 0.5);
    const parts = document.createDocumentFragment();
    this.lanes.forEach(({ name }, lane) => {
      const shortName = name.length > longestName ? `${name.slice(0, longestName - 1)}…` : name;
      parts.append(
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
    for (const { text, along } of axisTicks(
      { title: "", from: 0, to: this.duration },
      this.width / 60,
    )) {
      const x = this.x(along * this.duration);
      parts.append(
        svgElement("path", { d: `M${x} 5V${bottom + 3}`, stroke: "var(--line)" }),
        svgElement("text", { x, y: bottom + 14, "text-anchor": "middle" }, `${text} s`),
      );
    }
    const drawn = new Set();
    /** @type {SVGElement[]} */
    const onTop = [];
    this.marks.forEach((mark, index) => {
      const x = this.x(mark.seconds);
      const lane = Math.max(
        this.lanes.findIndex(({ holds }) => holds(mark)),
        0,
      );
      const place = `${mark.kind} ${lane} ${Math.round(x / MARK_SPACING)}`;
      if (drawn.has(place)) return;
      drawn.add(place);
      if (mark.kind === "parting") {
        parts.append(
          svgElement("path", {
            d: `M${x} 4V${bottom}`,
            stroke: "var(--ink)",
            "stroke-dasharray": "2 2",
          }),
        );
      }
      const symbol = markSymbol(mark, index, x, middle(lane));
      if (mark.kind === "jump") parts.append(symbol);
      else onTop.push(symbol);
    });
    this.picture.setAttribute("height", String(bottom + 18));
    this.picture.replaceChildren(parts, ...onTop);
  }

  /** @param {number} seconds @param {string} description */
  show(seconds, description) {
    this.playhead.style.transform = `translateX(${this.x(seconds)}px)`;
    this.node.setAttribute("aria-valuenow", formatValue(seconds, 6));
    this.node.setAttribute("aria-valuetext", description);
  }
}

/** @param {Mark} mark @param {number} index @param {number} x @param {number} y */
function markSymbol({ kind, follower, text, seconds }, index, x, y) {
  let fill = follower === undefined ? "var(--ink)" : followerColour(follower);
  if (kind === "failure" || kind === "violation") fill = "var(--failure)";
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
