import { countUpTo } from "web/common/numbers.js";

/** A value over time, kept as its changes. @template T */
export class Changes {
  /** @type {number[]} */ frames = [];
  /** @type {T[]} */ values = [];

  /** @param {number} frame @param {T} value */
  add(frame, value) {
    this.frames.push(frame);
    this.values.push(value);
  }

  /** @param {number} frame @returns {T | undefined} */
  at(frame) {
    return this.values[countUpTo(this.frames, frame) - 1];
  }

  /** @param {number} frame */
  changedAt(frame) {
    return frame > 0 && this.frames[countUpTo(this.frames, frame) - 1] === frame;
  }
}
