// What a sweep's page is given. src/report/sweep_page.rs writes it.

import { readReport } from "web/common/dom.js";
/** @import { Real } from "web/common/numbers.js" */

/**
 * @typedef {object} SweptKey
 * @property {string} key
 * @property {string} word The flag that gives the key a value, up to the `=`.
 * @property {boolean} flag Its values 0 and 1 stand for false and true.
 * @property {number} from
 * @property {number} to
 * @property {number} steps
 */
/** @typedef {{position: Real[], jumps: number, teleports: number, max_distance: Real}} Outcome */
/** @typedef {{values: number[], failed: number[], frame?: number, followers: Outcome[]}} Variant */
/**
 * @typedef {object} SweepData
 * @property {string} title
 * @property {string} reading
 * @property {import("web/common/dom.js").Verdict} verdict
 * @property {string | null} where
 * @property {string} command What runs a variant, once it has a `--set` for each key.
 * @property {{line: number, that: string}[]} expectations A variant's `failed` are places here.
 * @property {SweptKey[]} keys
 * @property {string[]} followers
 * @property {Variant[]} variants In the grid's order.
 */

export function readSweep() {
  return /** @type {SweepData} */ (readReport());
}
