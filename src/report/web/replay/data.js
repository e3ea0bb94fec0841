// What a replay's page is given. src/report/replay.rs writes it.

import { readReport } from "web/common/dom.js";
/** @import { Verdict } from "web/common/dom.js" */
/** @import { Real, Value } from "web/common/numbers.js" */

/** @typedef {Record<string, Value>} Fields */
/** @typedef {{present: boolean, follows: number | null}} PlaceInChain It follows one of `actors`. */
/** @typedef {{index: number, min: Real[], max: Real[]}} BoxChange */
/**
 * @typedef {object} FollowerFrame
 * @property {Fields} set
 * @property {PlaceInChain} [chain]
 * @property {number[]} rules
 * @property {{nth: number, since: string}[]} [reasons] Of the rules in calls with a notable one.
 * @property {true} [differs] A port answered a call otherwise than the model, and listed no rules.
 * @property {true} [jumped]
 * @property {true} [teleported]
 * @property {true} [failsafe]
 */
/** @typedef {{leader: Fields, boxes?: BoxChange[], followers: FollowerFrame[]}} FrameData */
/** @typedef {{id: string, summary: string, stage: string, notable: boolean, close: boolean}} Rule */
/**
 * @typedef {{kind: string, frame: number, followers: string[], quirk: string | null, text: string}}
 *   RemarkData
 */
/**
 * @typedef {object} RunData
 * @property {string} label
 * @property {number} fps
 * @property {string} reading
 * @property {boolean} floor
 * @property {number[]} acts The frames on which they are due, ascending.
 * @property {{name: string, kind: string}[]} followers
 * @property {{frame: number, follower: number, text: string, answer: string}[]} violations
 * @property {RemarkData[]} remarks
 * @property {(string | null)[]} boxes Their names.
 * @property {FrameData[]} frames
 */
/**
 * @typedef {object} ReplayData
 * @property {string} title
 * @property {Verdict | null} verdict A game that is still being played has none.
 * @property {Rule[]} rules
 * @property {{seconds: number, text: string} | null} parting
 * @property {RunData[]} runs
 */

export function readReplay() {
  return /** @type {ReplayData} */ (readReport());
}
