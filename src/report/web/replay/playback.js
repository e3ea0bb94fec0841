// What the user has chosen to look at, and the clock that moves it on.

import { wholeNumberUpTo } from "web/common/address.js";
import { clamp, countUpTo, formatValue } from "web/common/numbers.js";
import { FARTHEST, X, Y, Z } from "web/replay/bounds.js";
import { collectMarks } from "web/replay/marks.js";
import { Run } from "web/replay/run.js";
/** @import { ReplayData } from "web/replay/data.js" */

/**
 * @typedef {object} Viewing
 * @property {number} seconds
 * @property {number} run
 * @property {number} follower
 * @property {number} sideAxis
 * @property {boolean} wholeScene
 * @property {number} zoom
 * @property {number[]} pan How far the views are moved along x, y and z.
 */

const MOST_ZOOM = 16;
const HOME_VIEW = { zoom: 1, pan: [0, 0, 0] };

/**
 * A hidden tab gets no ticks, and should not skip ahead when it is shown again.
 * @param {number} lastTick @param {number} tick
 */
export function secondsBetween(lastTick, tick) {
  return Math.min((tick - lastTick) / 1000, 0.25);
}

export class Playback {
  speed = 1;
  /** When the clock was last advanced, in milliseconds; null while paused. @type {number | null} */
  lastTick = null;
  animationRequest = 0;
  /**
   * The mark last gone to, until the time moves. Several may share an instant.
   * @type {number | null}
   */
  currentMark = null;
  /** What is drawn again after each change. @type {{render: () => void}[]} */
  parts = [];
  /** Hears when the playing gets to the end. */
  onEnd = () => {};

  /** @param {ReplayData} data */
  constructor(data) {
    this.runs = data.runs.map((run) => new Run(run, data.rules));
    this.marks = collectMarks(this.runs, data);
    const [first] = this.runs;
    this.usualSideAxis = first.leaderTravel(Z) > first.leaderTravel(X) ? Z : X;
    /** @type {Viewing} */
    this.viewing = {
      seconds: 0,
      run: 0,
      follower: 0,
      sideAxis: this.usualSideAxis,
      wholeScene: false,
      ...HOME_VIEW,
    };
  }

  /** @returns {Run} */
  get run() {
    return this.runs[this.viewing.run];
  }

  /** @returns {number} */
  get frame() {
    return this.run.frameAt(this.viewing.seconds);
  }

  get duration() {
    return Math.max(...this.runs.map((run) => run.seconds));
  }

  get isPlaying() {
    return this.lastTick !== null;
  }

  address() {
    const { run, frame, viewing } = this;
    /** @type {Record<string, string>} */
    const address = { frame: String(frame) };
    if (run.followers.length) address.follower = run.followers[viewing.follower].name;
    if (this.runs.length > 1) address.run = run.data.label;
    if (viewing.sideAxis !== this.usualSideAxis) address.side = viewing.sideAxis === X ? "x" : "z";
    if (viewing.wholeScene) address.view = "whole";
    if (viewing.zoom !== 1) address.zoom = formatValue(viewing.zoom);
    if (viewing.pan.some(Boolean))
      address.pan = viewing.pan.map((units) => formatValue(units, 2)).join(" ");
    return address;
  }

  /** @param {URLSearchParams} address */
  restore(address) {
    const run = Math.max(
      this.runs.findIndex(({ data }) => data.label === address.get("run")),
      0,
    );
    const { followers, lastFrame } = this.runs[run];
    const follower = followers.findIndex(({ name }) => name === address.get("follower"));
    const side = address.get("side");
    const pan = (address.get("pan") ?? "").split(" ");
    Object.assign(this.viewing, {
      sideAxis: side === "x" ? X : side === "z" ? Z : this.usualSideAxis,
      wholeScene: address.get("view") === "whole",
      zoom: clamp(Number(address.get("zoom")) || 1, 1 / MOST_ZOOM, MOST_ZOOM),
      pan: [X, Y, Z].map((axis) => clamp(Number(pan[axis]) || 0, -FARTHEST, FARTHEST)),
    });
    this.goTo({
      run,
      follower: Math.max(follower, 0),
      frame: wholeNumberUpTo(address.get("frame"), lastFrame),
    });
  }

  /** @param {Partial<Viewing>} changes */
  view(changes) {
    Object.assign(this.viewing, changes);
    this.render();
  }

  render() {
    for (const part of this.parts) part.render();
  }

  /** @param {number} direction */
  zoom(direction) {
    this.view({
      zoom: clamp(this.viewing.zoom * Math.SQRT2 ** direction, 1 / MOST_ZOOM, MOST_ZOOM),
    });
  }

  /** Undoes the zoom and the pan. @param {boolean} wholeScene */
  resetView(wholeScene = this.viewing.wholeScene) {
    this.view({ wholeScene, ...HOME_VIEW });
  }

  /** @param {{frame: number, run?: number, follower?: number}} moment */
  goTo({ frame, run = this.viewing.run, follower = this.viewing.follower }) {
    Object.assign(this.viewing, { run, follower });
    this.goToFrame(frame);
  }

  /** @param {number} seconds */
  goToTime(seconds) {
    this.goToFrame(Math.round(seconds * this.run.data.fps));
  }

  /** @param {number} frame */
  goToFrame(frame) {
    this.pause();
    this.currentMark = null;
    this.view({ seconds: clamp(frame, 0, this.run.lastFrame) / this.run.data.fps });
  }

  /** @param {number} index */
  goToMark(index) {
    const { seconds, run = this.viewing.run, follower = this.viewing.follower } = this.marks[index];
    Object.assign(this.viewing, { run, follower });
    // Runs part on a physics step, which first shows on the frame after it.
    this.goToFrame(Math.ceil(seconds * this.run.data.fps - 1e-6));
    this.currentMark = index;
  }

  /** @param {1 | -1} direction */
  stepMark(direction) {
    const times = this.marks.map(({ seconds }) => seconds);
    const passed = countUpTo(times, this.viewing.seconds + direction * 1e-9);
    const nearest = direction > 0 ? passed : passed - 1;
    const index = this.currentMark === null ? nearest : this.currentMark + direction;
    if (this.marks[index]) this.goToMark(index);
  }

  pause() {
    cancelAnimationFrame(this.animationRequest);
    this.lastTick = null;
  }

  togglePlay() {
    if (this.isPlaying) return this.goToFrame(this.frame);
    if (this.frame === this.run.lastFrame) this.viewing.seconds = 0;
    this.currentMark = null;
    this.lastTick = performance.now();
    this.tick();
  }

  tick() {
    const now = performance.now();
    const elapsed = secondsBetween(this.lastTick ?? now, now);
    const seconds = Math.min(this.viewing.seconds + elapsed * this.speed, this.duration);
    this.lastTick = now;
    if (seconds < this.duration) this.animationRequest = requestAnimationFrame(() => this.tick());
    else this.pause();
    this.view({ seconds });
    if (!this.isPlaying) this.onEnd();
  }
}
