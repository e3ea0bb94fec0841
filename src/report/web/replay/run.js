// Turns a run's frame-to-frame changes into something that can be read at any frame.

import { clamp } from "web/common/numbers.js";
import { Actor } from "web/replay/actor.js";
import { Changes } from "web/replay/changes.js";
/** @import { FrameData, Rule, RunData } from "web/replay/data.js" */

/** @typedef {Rule & {since?: string}} FiredRule Without `since`, its reasons were not kept. */

export class Run {
  /** @type {FrameData[]} */ frames = [];

  /** @param {RunData} data @param {Rule[]} rules */
  constructor(data, rules) {
    this.data = data;
    this.rules = rules;
    this.leader = new Actor("leader");
    this.followers = data.followers.map(({ name }) => new Actor(name));
    this.actors = [this.leader, ...this.followers];
    /** @type {Changes<{min: number[], max: number[]}>[]} */
    this.boxes = data.boxes.map(() => new Changes());
    for (const frame of data.frames) this.add(frame);
  }

  /** Adds the next frame. @param {FrameData} data */
  add(data) {
    const frame = this.frames.push(data) - 1;
    this.leader.add(data.leader);
    data.followers.forEach(({ set, chain, jumped, teleported, failsafe, differs }, index) => {
      const follower = this.followers[index];
      follower.add(set, chain);
      if (jumped) follower.jumps.push(frame);
      if (teleported) follower.teleports.push(frame);
      if (failsafe) follower.failsafes.push(frame);
      if (differs) follower.differences.push(frame);
    });
    for (const { index, min, max } of data.boxes ?? [])
      this.boxes[index].add(frame, { min: min.map(Number), max: max.map(Number) });
  }

  get lastFrame() {
    return this.frames.length - 1;
  }

  get seconds() {
    return this.lastFrame / this.data.fps;
  }

  /** @param {number} frame */
  boxesAt(frame) {
    return this.boxes.map((changes, index) => ({
      name: this.data.boxes[index],
      ...(changes.at(frame) ?? changes.values[0]),
    }));
  }

  /**
   * The latest frame at this time. The margin lets k / fps give k back.
   * @param {number} seconds
   */
  frameAt(seconds) {
    return clamp(Math.floor(seconds * this.data.fps + 1e-6), 0, this.lastFrame);
  }

  /** @param {number} follower @param {number} frame @returns {Actor | undefined} */
  followedBy(follower, frame) {
    const follows = this.followers.at(follower)?.chain.at(frame)?.follows;
    return typeof follows === "number" ? this.actors[follows] : undefined;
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
   * The chosen follower, or the leader while it is absent.
   * @param {number} follower @param {number} frame
   */
  focus(follower, frame) {
    const chosen = this.followers.at(follower);
    return chosen?.isPresent(frame) ? chosen : this.leader;
  }

  /**
   * The fields hold squared distances.
   * @param {number} follower
   * @param {number} frame
   */
  radii(follower, frame) {
    const squared = (/** @type {string} */ field) =>
      Number(this.followers[follower].value(field, frame));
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
    for (let at = 3 + axis; at < path.length; at += 3)
      travel += Math.abs(path[at] - path[at - 3]) || 0;
    return travel;
  }
}
