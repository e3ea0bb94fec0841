// The types of the messages between client.js and worker.js.

/** @typedef {{share: number, words: string}} Progress `share` is the fraction done, from 0 to 1. */
/** @typedef {{id: number, name: string, json: string, file?: Blob}} WorkerRequest */
/**
 * @typedef {{id: number, progress?: Progress, result?: string, error?: string, isFatal?: boolean}}
 *   WorkerResponse
 */

export {};
