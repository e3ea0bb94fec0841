// The replay's data model. Frames arrive delta-encoded, and `Run` indexes them so that any field
// can be read at any frame.

import { clamp, upperBound } from "web/common/numbers.js";
/** @import { JsonFloat, Value } from "web/common/numbers.js" */
/** @import { ChainLink, Fields, FrameData, Rule, RunData } from "web/replay/types.js" */

/** Indices into a position. */
export const X = 0;
export const Y = 1;
export const Z = 2;

/** Coordinates beyond this are ignored when fitting a view, since canvases lose precision there. */
export const MAX_COORDINATE = 1e6;

/** A step function of the frame, stored as the frames on which its value changes. @template T */
class StepSeries {
  /** @type {number[]} */ frames = [];
  /** @type {T[]} */ values = [];

  /** @param {number} frame @param {T} value */
  add(frame, value) {
    this.frames.push(frame);
    this.values.push(value);
  }

  /** @param {number} frame @returns {T | undefined} */
  valueAt(frame) {
    return this.values[upperBound(this.frames, frame) - 1];
  }

  /** @param {number} frame */
  changedAt(frame) {
    return frame > 0 && this.frames[upperBound(this.frames, frame) - 1] === frame;
  }
}

/** The history of the leader or of one follower in one run. */
export class EntityTrack {
  /** @type {Map<string, StepSeries<Value>>} */ fields = new Map();
  /** @type {StepSeries<ChainLink>} */ chain = new StepSeries();
  /** @type {number[]} */ jumpFrames = [];
  /** @type {number[]} */ teleportFrames = [];
  /** @type {number[]} */ failsafeFrames = [];
  /** The frames on which a port's output differed from the model's. @type {number[]} */
  mismatchFrames = [];

  /**
   * x, y and z of every frame in one flat array, since each render reads thousands of them.
   * @type {number[]}
   */
  path = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Adds the next frame. @param {Fields} changed @param {ChainLink} [chainLink] If it changed. */
  addFrame(changed, chainLink) {
    const frame = this.path.length / 3;
    for (const field in changed) {
      if (!this.fields.has(field)) this.fields.set(field, new StepSeries());
      this.fields.get(field)?.add(frame, changed[field]);
    }
    if (chainLink) this.chain.add(frame, chainLink);
    const position = /** @type {JsonFloat[]} */ (this.fields.get("position")?.values.at(-1));
    // An absent entity gets NaN coordinates, at which a canvas draws nothing.
    const isPresent = this.isPresent(frame);
    for (const coordinate of position) this.path.push(isPresent ? Number(coordinate) : NaN);
  }

  /** @param {string} field @param {number} frame */
  fieldAt(field, frame) {
    return this.fields.get(field)?.valueAt(frame);
  }

  /** @param {number} frame */
  isPresent(frame) {
    return this.chain.valueAt(frame)?.present ?? true;
  }

  /** @param {number} frame */
  positionAt(frame) {
    return [this.path[3 * frame], this.path[3 * frame + 1], this.path[3 * frame + 2]];
  }
}

/** @typedef {Rule & {since?: string}} FiredRule Without `since`, its reasons were not kept. */

export class Run {
  /** @type {FrameData[]} */ frames = [];

  /** @param {RunData} data @param {Rule[]} rules */
  constructor(data, rules) {
    this.data = data;
    this.rules = rules;
    this.leader = new EntityTrack("leader");
    this.followers = data.followers.map(({ name }) => new EntityTrack(name));
    this.entities = [this.leader, ...this.followers];
    /** @type {StepSeries<{min: number[], max: number[]}>[]} */
    this.boxes = data.boxes.map(() => new StepSeries());
    for (const frame of data.frames) this.addFrame(frame);
  }

  /** Adds the next frame. @param {FrameData} data */
  addFrame(data) {
    const frame = this.frames.push(data) - 1;
    this.leader.addFrame(data.leader);
    data.followers.forEach(({ set, chain, jumped, teleported, failsafe, differs }, index) => {
      const follower = this.followers[index];
      follower.addFrame(set, chain);
      if (jumped) follower.jumpFrames.push(frame);
      if (teleported) follower.teleportFrames.push(frame);
      if (failsafe) follower.failsafeFrames.push(frame);
      if (differs) follower.mismatchFrames.push(frame);
    });
    for (const { index, min, max } of data.boxes ?? [])
      this.boxes[index].add(frame, { min: min.map(Number), max: max.map(Number) });
  }

  get lastFrame() {
    return this.frames.length - 1;
  }

  get duration() {
    return this.lastFrame / this.data.fps;
  }

  /** @param {number} frame */
  boxesAt(frame) {
    return this.boxes.map((series, index) => ({
      name: this.data.boxes[index],
      ...(series.valueAt(frame) ?? series.values[0]),
    }));
  }

  /**
   * The last frame at or before this time. The epsilon makes `frameAt(k / fps)` return k.
   * @param {number} seconds
   */
  frameAt(seconds) {
    return clamp(Math.floor(seconds * this.data.fps + 1e-6), 0, this.lastFrame);
  }

  /** @param {number} follower @param {number} frame @returns {EntityTrack | undefined} */
  followTarget(follower, frame) {
    const follows = this.followers.at(follower)?.chain.valueAt(frame)?.follows;
    return typeof follows === "number" ? this.entities[follows] : undefined;
  }

  /** @param {number} follower @param {number} frame @returns {FiredRule[]} */
  rulesFired(follower, frame) {
    const { rules, reasons = [] } = this.frames[frame].followers[follower];
    return rules.map((index, nth) => ({
      ...this.rules[index],
      since: reasons.find((reason) => reason.nth === nth)?.since,
    }));
  }

  /**
   * The selected follower, or the leader while that follower is absent.
   * @param {number} follower @param {number} frame
   */
  focusEntity(follower, frame) {
    const selected = this.followers.at(follower);
    return selected?.isPresent(frame) ? selected : this.leader;
  }

  /**
   * The follow and teleport radii. The game stores them squared.
   * @param {number} follower @param {number} frame
   */
  radii(follower, frame) {
    const squared = (/** @type {string} */ field) =>
      Number(this.followers[follower].fieldAt(field, frame));
    const close = this.rulesFired(follower, frame).some((rule) => rule.close);
    return {
      follow: Math.sqrt(squared("followdistance") / (close ? 2 : 1)),
      teleport: Math.sqrt(squared("followlimit")),
    };
  }

  /** @param {number} axis */
  leaderTravel(axis) {
    const { path } = this.leader;
    let travel = 0;
    for (let index = 3 + axis; index < path.length; index += 3)
      travel += Math.abs(path[index] - path[index - 3]) || 0;
    return travel;
  }
}
