// An RPC client for the workbench, which is followspec compiled to WebAssembly (src/web/wasm) and
// run in a Web Worker (worker.js).

import { LoadError } from "web/workbench/loading.js";
/** @import { Progress, WorkerResponse } from "web/workbench/messages.js" */

/** @typedef {{file?: Blob, onProgress?: (progress: Progress) => void}} CallOptions */

/** The rejection of a call that was cancelled. */
export class CancelledError extends Error {}

const WORKER_FAILURE_TEXT =
  "The workbench could not be loaded, or has broken down. It needs a connection, and a browser from mid-2024 or later";

export class WorkbenchClient {
  /** Started lazily, by the first call. @type {Worker | null} */
  worker = null;
  nextId = 0;
  /** @type {Map<number, CallOptions & {resolve: (json: string) => void, reject: (error: Error) => void}>} */
  pending = new Map();

  /**
   * Calls a function that src/web/wasm exports. Rejects with a message for the user.
   * @param {string} name @param {object} request @param {CallOptions} options
   * @returns {Promise<any>}
   */
  async call(name, request = {}, options = {}) {
    const id = this.nextId++;
    this.worker ??= this.spawnWorker();
    // An editor can leave a lone surrogate behind, which Rust would reject.
    const json = JSON.stringify(request, (_, value) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    this.worker.postMessage({ id, name, json, file: options.file });
    return JSON.parse(
      await new Promise((resolve, reject) => this.pending.set(id, { ...options, resolve, reject })),
    );
  }

  get isBusy() {
    return this.pending.size > 0;
  }

  /** Terminates the worker, and rejects every pending call. @param {Error} cause */
  stop(cause = new CancelledError("Stopped.")) {
    this.worker?.terminate();
    this.worker = null;
    for (const { reject } of this.pending.values()) reject(cause);
    this.pending.clear();
  }

  spawnWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => this.onMessage(data);
    worker.onerror = () => this.stop(new LoadError(`${WORKER_FAILURE_TEXT}.`));
    return worker;
  }

  /** @param {WorkerResponse} message */
  onMessage({ id, progress, result, error, isFatal }) {
    const request = this.pending.get(id);
    if (progress) return request?.onProgress?.(progress);
    if (isFatal) return this.stop(new LoadError(`${WORKER_FAILURE_TEXT} (${error}).`));
    this.pending.delete(id);
    if (result === undefined) request?.reject(new Error(error));
    else request?.resolve(result);
  }
}
