// What the workbench answers of an example. src/reference/live.rs says what each part means.

/** @typedef {{name: string, meaning: string, choices: string[], texts: string[]}} FormInput */
/** @typedef {{id: string, observed: boolean}} TakenSide */
/** @typedef {{heading: string, rows: string[][]}} Passage */
/**
 * @typedef {object} LiveAnswer
 * @property {FormInput[]} inputs
 * @property {TakenSide[]} errata
 * @property {{name: string, cause: string}[]} refusals
 * @property {boolean} shows
 * @property {string} verdict
 * @property {string[][]} sides
 * @property {Passage[]} passages
 * @property {string} record
 */

export {};
