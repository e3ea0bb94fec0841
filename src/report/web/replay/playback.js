// The state of a replay (time, selection and camera), its clock, and the marks on its timeline.
// Components change it through its methods, and are rendered again after each change.

import { clamp, formatValue, upperBound } from "web/common/numbers.js";
import { parseIndex } from "web/common/url-state.js";
import { followerIndex } from "web/replay/types.js";
import { MAX_COORDINATE, Run, X, Y, Z } from "web/replay/run.js";
/** @import { ReplayData } from "web/replay/types.js" */

/**
 * @typedef {object} Mark
 * @property {"jump" | "teleport" | "failsafe" | "failure" | "violation" | "remark" | "divergence"
 *   | "input" | "found"} kind
 * @property {number} seconds
 * @property {string} text
 * @property {number} [run]
 * @property {number} [follower]
 */

/**
 * Collects the events that the timeline shows, sorted by time.
 * @param {Run[]} runs @param {ReplayData} data
 */
function collectMarks(runs, { divergences, play, verdict }) {
  /** @type {Mark[]} */
  const marks = [];
  if (divergences.length) {
    const seconds = Math.min(...divergences.map(({ seconds }) => seconds));
    marks.push({ kind: "divergence", seconds, text: "The runs first part" });
  }
  if (play) {
    const { fps } = runs[0].data;
    for (const { frame, text } of play.inputs)
      marks.push({ kind: "input", seconds: frame / fps, text: `The player ${text}` });
    const follower = play.follower ?? undefined;
    marks.push({ kind: "found", seconds: play.frame / fps, text: play.mark, follower });
  }
  runs.forEach(({ data: { fps, violations, remarks }, followers }, run) => {
    /** @type {(kind: Mark["kind"], frame: number, text: string, follower?: number) => void} */
    const mark = (kind, frame, text, follower) =>
      void marks.push({ kind, seconds: frame / fps, text, run, follower });
    followers.forEach(({ name, jumpFrames, teleportFrames, failsafeFrames }, follower) => {
      for (const frame of jumpFrames) mark("jump", frame, `${name} jumps`, follower);
      for (const frame of teleportFrames) mark("teleport", frame, `${name} teleports`, follower);
      for (const frame of failsafeFrames)
        mark("failsafe", frame, `The failsafe moves ${name}`, follower);
    });
    for (const { subject, frame, follower, ...check } of verdict?.checks ?? []) {
      if (check.run === run && frame !== undefined)
        mark("failure", frame, `Failed: ${subject}`, follower ?? undefined);
    }
    for (const { frame, text, follower } of violations) mark("violation", frame, text, follower);
    for (const { kind, frame, text, followers: names } of remarks) {
      // Teleports and the failsafe have marks of their own.
      if (kind === "failsafe" || kind === "teleport") continue;
      mark("remark", frame, text, followerIndex(runs[run].data, names[0]));
    }
  });
  return marks.sort((a, b) => a.seconds - b.seconds);
}

/**
 * @typedef {object} ViewState
 * @property {number} seconds
 * @property {number} run
 * @property {number} follower
 * @property {number} sideAxis
 * @property {boolean} wholeScene
 * @property {number} zoom
 * @property {number[]} pan How far the views are moved along x, y and z.
 */

const MAX_ZOOM = 16;
const DEFAULT_CAMERA = { zoom: 1, pan: [0, 0, 0] };

/**
 * The time between two ticks. It is capped, so that a hidden tab does not skip ahead on return.
 * @param {number} lastTick @param {number} tick
 */
export function elapsedSeconds(lastTick, tick) {
  return Math.min((tick - lastTick) / 1000, 0.25);
}

export class Playback {
  speed = 1;
  /** When the clock was last advanced, in milliseconds; null while paused. @type {number | null} */
  lastTick = null;
  animationRequest = 0;
  /**
   * The mark last sought, until the time changes. Several marks may have the same time.
   * @type {number | null}
   */
  currentMark = null;
  /** Rendered after each change of state. @type {{render: () => void}[]} */
  components = [];
  /** Called when playback reaches the end. */
  onEnd = () => {};

  /** @param {ReplayData} data */
  constructor(data) {
    this.runs = data.runs.map((run) => new Run(run, data.rules));
    this.marks = collectMarks(this.runs, data);
    const [first] = this.runs;
    this.defaultSideAxis = first.leaderTravel(Z) > first.leaderTravel(X) ? Z : X;
    /** Where it opens, unless a link says otherwise. */
    this.opening = { frame: data.play?.frame ?? 0, follower: data.play?.follower ?? 0 };
    /** @type {ViewState} */
    this.state = {
      seconds: this.opening.frame / first.data.fps,
      run: 0,
      follower: this.opening.follower,
      sideAxis: this.defaultSideAxis,
      wholeScene: false,
      ...DEFAULT_CAMERA,
    };
  }

  /** @returns {Run} */
  get run() {
    return this.runs[this.state.run];
  }

  /** @returns {number} */
  get frame() {
    return this.run.frameAt(this.state.seconds);
  }

  get duration() {
    return Math.max(...this.runs.map((run) => run.duration));
  }

  get isPlaying() {
    return this.lastTick !== null;
  }

  toParams() {
    const { run, frame, state } = this;
    /** @type {Record<string, string>} */
    const params = { frame: String(frame) };
    if (run.followers.length) params.follower = run.followers[state.follower].name;
    if (this.runs.length > 1) params.run = run.data.label;
    if (state.sideAxis !== this.defaultSideAxis) params.side = state.sideAxis === X ? "x" : "z";
    if (state.wholeScene) params.view = "whole";
    if (state.zoom !== 1) params.zoom = formatValue(state.zoom);
    if (state.pan.some(Boolean))
      params.pan = state.pan.map((units) => formatValue(units, 2)).join(" ");
    return params;
  }

  /** @param {URLSearchParams} params */
  restore(params) {
    const labels = this.runs.map(({ data }) => data.label);
    const run = Math.max(labels.indexOf(params.get("run") ?? ""), 0);
    const { data, lastFrame } = this.runs[run];
    const named = followerIndex(data, params.get("follower"));
    const follower = named < 0 ? this.opening.follower : named;
    const frame = parseIndex(params.get("frame") ?? String(this.opening.frame), lastFrame);
    const side = params.get("side");
    const pan = (params.get("pan") ?? "").split(" ");
    Object.assign(this.state, {
      sideAxis: side === "x" ? X : side === "z" ? Z : this.defaultSideAxis,
      wholeScene: params.get("view") === "whole",
      zoom: clamp(Number(params.get("zoom")) || 1, 1 / MAX_ZOOM, MAX_ZOOM),
      pan: [X, Y, Z].map((axis) => clamp(Number(pan[axis]) || 0, -MAX_COORDINATE, MAX_COORDINATE)),
    });
    this.seek({ run, follower, frame });
  }

  /** @param {Partial<ViewState>} changes */
  setState(changes) {
    Object.assign(this.state, changes);
    this.render();
  }

  render() {
    for (const component of this.components) component.render();
  }

  /** @param {number} direction */
  zoomBy(direction) {
    this.setState({
      zoom: clamp(this.state.zoom * Math.SQRT2 ** direction, 1 / MAX_ZOOM, MAX_ZOOM),
    });
  }

  /** Undoes the zoom and the pan. @param {boolean} wholeScene */
  resetCamera(wholeScene = this.state.wholeScene) {
    this.setState({ wholeScene, ...DEFAULT_CAMERA });
  }

  /** @param {{frame: number, run?: number, follower?: number}} target */
  seek({ frame, run = this.state.run, follower = this.state.follower }) {
    Object.assign(this.state, { run, follower });
    this.seekToFrame(frame);
  }

  /** @param {number} seconds */
  seekToTime(seconds) {
    this.seekToFrame(Math.round(seconds * this.run.data.fps));
  }

  /** @param {number} frame */
  seekToFrame(frame) {
    this.pause();
    this.currentMark = null;
    this.setState({ seconds: clamp(frame, 0, this.run.lastFrame) / this.run.data.fps });
  }

  /** @param {number} index */
  seekToMark(index) {
    const { seconds, run = this.state.run, follower } = this.marks[index];
    // Round up: runs diverge on a physics step, which first shows on the next frame.
    this.seek({ run, follower, frame: Math.ceil(seconds * this.runs[run].data.fps - 1e-6) });
    this.currentMark = index;
  }

  /** @param {1 | -1} direction */
  stepMark(direction) {
    const times = this.marks.map(({ seconds }) => seconds);
    const passed = upperBound(times, this.state.seconds + direction * 1e-9);
    const nearest = direction > 0 ? passed : passed - 1;
    const index = this.currentMark === null ? nearest : this.currentMark + direction;
    if (this.marks[index]) this.seekToMark(index);
  }

  pause() {
    cancelAnimationFrame(this.animationRequest);
    this.lastTick = null;
  }

  togglePlay() {
    if (this.isPlaying) return this.seekToFrame(this.frame);
    if (this.frame === this.run.lastFrame) this.state.seconds = 0;
    this.currentMark = null;
    this.lastTick = performance.now();
    this.tick();
  }

  tick() {
    const now = performance.now();
    const elapsed = elapsedSeconds(this.lastTick ?? now, now);
    const seconds = Math.min(this.state.seconds + elapsed * this.speed, this.duration);
    this.lastTick = now;
    if (seconds < this.duration) this.animationRequest = requestAnimationFrame(() => this.tick());
    else this.pause();
    this.setState({ seconds });
    if (!this.isPlaying) this.onEnd();
  }
}
