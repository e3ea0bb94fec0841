// The types of the JSON that a replay is drawn from. src/report/html/replay.rs writes it.

/** @import { Block } from "web/common/document.js" */
/** @import { Verdict } from "web/common/dom.js" */
/** @import { JsonFloat, Value } from "web/common/numbers.js" */

/** @typedef {Record<string, Value>} Fields */
/**
 * @typedef {{present: boolean, follows: number | null}} ChainLink `follows` indexes `Run.entities`.
 */
/** @typedef {{index: number, min: JsonFloat[], max: JsonFloat[]}} BoxChange */
/**
 * @typedef {object} FollowerFrame
 * @property {Fields} set
 * @property {ChainLink} [chain]
 * @property {number[]} rules
 * @property {{nth: number, since: string}[]} [reasons] Why `rules[nth]` fired. Only calls with a
 *   notable rule have these.
 * @property {true} [differs] A port's output differed from the model's, and listed no rules.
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
 * @property {{name: string, kind: string}[]} followers
 * @property {{frame: number, follower: number, text: string, answer: Block[]}[]} violations
 * @property {RemarkData[]} remarks
 * @property {(string | null)[]} boxes Their names.
 * @property {FrameData[]} frames
 */
/**
 * @typedef {object} Drift The drift of one follower in one run from the first run.
 * @property {number} run
 * @property {number} follower
 * @property {(JsonFloat | null)[]} distances The greatest at each frame of the first run.
 * @property {{distance: JsonFloat, seconds: number} | null} peak
 */
/**
 * @typedef {object} PlayData What a search has found. src/report/html/play.rs writes it.
 * @property {string} heading
 * @property {number} frame
 * @property {number | null} follower
 * @property {string} mark
 * @property {Block[]} document
 * @property {{frame: number, text: string}[]} inputs
 */
/**
 * @typedef {object} ReplayData
 * @property {string} title
 * @property {Verdict | null} verdict A game that is still being played has none.
 * @property {Rule[]} rules
 * @property {{seconds: number, document: Block[]}[]} divergences In the order of the runs.
 * @property {PlayData | null} play
 * @property {RunData[]} runs
 * @property {Drift[]} [drift] Ordered by run. Only a comparison with followers has it.
 */

/** Returns -1 if there is no such follower. @param {RunData} run @param {string | null} name */
export function followerIndex(run, name) {
  return run.followers.findIndex((follower) => follower.name === name);
}
