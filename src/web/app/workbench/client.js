// Asks the workbench, which runs in a worker.

/** @typedef {{share: number, words: string}} Progress The share is from 0 to 1. */
/** @typedef {Record<string, string>} Pages The address of each id's page. */
/**
 * @typedef {{held: boolean, text: string, json: string, warnings: string[], errors: string[],
 *   pages: Pages}} Printed
 */
/** @typedef {{id: number, name: string, json: string, file?: Blob}} Request */
/**
 * @typedef {{id: number, progress?: Progress, answer?: string, error?: string, isBroken?: boolean}}
 *   Message
 */
/** @typedef {{file?: Blob, onProgress?: (progress: Progress) => void}} Extras */

/** What a request ends in, if it is stopped. */
export class Stopped extends Error {}

const TROUBLE =
  "The workbench could not be loaded, or has broken down. It needs a browser from mid-2024 or later";

export class Workbench {
  /** It is started by the first request. @type {Worker | null} */
  worker = null;
  requests = 0;
  /** @type {Map<number, Extras & {resolve: (json: string) => void, reject: (error: Error) => void}>} */
  waiting = new Map();

  /**
   * Calls one of the functions of src/web/wasm. It rejects with a message for the user.
   * @param {string} name @param {object} request @param {Extras} extras
   * @returns {Promise<any>}
   */
  async ask(name, request = {}, extras = {}) {
    const id = this.requests++;
    this.worker ??= this.start();
    // JSON has no place for half of a character, which an editor can leave behind.
    const json = JSON.stringify(request, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    this.worker.postMessage({ id, name, json, file: extras.file });
    return JSON.parse(
      await new Promise((resolve, reject) => this.waiting.set(id, { ...extras, resolve, reject })),
    );
  }

  get isBusy() {
    return this.waiting.size > 0;
  }

  /** Ends the worker, and with it every request. @param {Error} cause */
  stop(cause = new Stopped("Stopped.")) {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.waiting.values()) reject(cause);
    this.waiting.clear();
  }

  start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.receive(data);
    worker.onerror = () => this.stop(new Error(`${TROUBLE}.`));
    return worker;
  }

  /** @param {Message} message */
  receive({ id, progress, answer, error, isBroken }) {
    const request = this.waiting.get(id);
    if (progress) return request?.onProgress?.(progress);
    if (isBroken) return this.stop(new Error(`${TROUBLE} (${error}).`));
    this.waiting.delete(id);
    if (answer === undefined) request?.reject(new Error(error));
    else request?.resolve(answer);
  }
}
