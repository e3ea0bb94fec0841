import { Changes } from "web/replay/changes.js";
/** @import { Real, Value } from "web/common/numbers.js" */
/** @import { Fields, PlaceInChain } from "web/replay/data.js" */

/** The leader or a follower, throughout one run. */
export class Actor {
  /** @type {Map<string, Changes<Value>>} */ fields = new Map();
  /** @type {Changes<PlaceInChain>} */ chain = new Changes();
  /** @type {number[]} */ jumps = [];
  /** @type {number[]} */ teleports = [];
  /** @type {number[]} */ failsafes = [];
  /** Where a port answered otherwise than the model. @type {number[]} */ differences = [];

  /**
   * x, y and z on every frame, since trails read thousands of them for each picture.
   * @type {number[]}
   */
  path = [];

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Adds the next frame. @param {Fields} changed @param {PlaceInChain} [place] If it changed. */
  add(changed, place) {
    const frame = this.path.length / 3;
    for (const field in changed) {
      if (!this.fields.has(field)) this.fields.set(field, new Changes());
      this.fields.get(field)?.add(frame, changed[field]);
    }
    if (place) this.chain.add(frame, place);
    const position = /** @type {Real[]} */ (this.fields.get("position")?.values.at(-1));
    // Nothing is drawn at a place that is no number.
    const isPresent = this.isPresent(frame);
    for (const coordinate of position) this.path.push(isPresent ? Number(coordinate) : NaN);
  }

  /** @param {string} field @param {number} frame */
  value(field, frame) {
    return this.fields.get(field)?.at(frame);
  }

  /** @param {number} frame */
  isPresent(frame) {
    return this.chain.at(frame)?.present ?? true;
  }

  /** @param {number} frame */
  position(frame) {
    return [this.path[3 * frame], this.path[3 * frame + 1], this.path[3 * frame + 2]];
  }
}
