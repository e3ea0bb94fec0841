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

  /** @param {string} name @param {Fields[]} changesByFrame */
  constructor(name, changesByFrame) {
    this.name = name;
    /** x, y and z on every frame, since trails read thousands of them for each picture. */
    this.path = new Float64Array(3 * changesByFrame.length);
    /** @type {Real[]} */
    let position = [];
    changesByFrame.forEach((changed, frame) => {
      for (const field in changed) {
        if (!this.fields.has(field)) this.fields.set(field, new Changes());
        this.fields.get(field)?.add(frame, changed[field]);
      }
      if (Array.isArray(changed.position)) position = changed.position;
      for (let axis = 0; axis < 3; axis++) this.path[3 * frame + axis] = Number(position[axis]);
    });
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
