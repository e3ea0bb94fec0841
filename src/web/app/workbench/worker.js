// The Web Worker behind client.js. It loads the WebAssembly module (src/web/wasm), and calls the
// exported function that each request names.

/** @import { WorkerResponse, WorkerRequest } from "./messages.js" */

const CHUNK_BYTES = 1 << 20;
const PROGRESS_INTERVAL_MS = 100;

/** @param {WorkerResponse} message */
function send(message) {
  postMessage(message);
}

/** The file, clock and progress callback of one request. Rust imports these methods by name. */
class Host {
  startTime = performance.now();
  lastProgressTime = this.startTime;
  /** The file offset of the next chunk, and the unread part of the current one. */
  offset = 0;
  buffered = new Uint8Array();

  /** @param {number} id @param {Blob} file */
  constructor(id, file) {
    this.id = id;
    this.file = file;
  }

  /** @param {Uint8Array} buffer */
  read(buffer) {
    if (!this.buffered.length) {
      const chunk = this.file.slice(this.offset, this.offset + CHUNK_BYTES);
      this.buffered = new Uint8Array(new FileReaderSync().readAsArrayBuffer(chunk));
      this.offset += this.buffered.length;
    }
    const taken = this.buffered.subarray(0, buffer.length);
    buffer.set(taken);
    this.buffered = this.buffered.subarray(taken.length);
    return taken.length;
  }

  shareRead() {
    return this.offset / this.file.size;
  }

  seconds() {
    return (performance.now() - this.startTime) / 1000;
  }

  /** @param {number} share @param {string} words */
  progress(share, words) {
    if (performance.now() - this.lastProgressTime < PROGRESS_INTERVAL_MS) return;
    this.lastProgressTime = performance.now();
    send({ id: this.id, progress: { share, words } });
  }
}

/** @returns {Promise<Record<string, (request: string, host: Host) => string>>} */
async function loadWasm() {
  // src/web/bindgen writes this file.
  const functions = await import(new URL("followspec_wasm.js", import.meta.url).href);
  await functions.default();
  return functions;
}

/** @type {ReturnType<typeof loadWasm> | undefined} */
let wasmReady;

onmessage = async (
  /** @type {MessageEvent<WorkerRequest>} */ { data: { id, name, json, file } },
) => {
  let functions;
  try {
    functions = await (wasmReady ??= loadWasm());
    send({ id, result: functions[name](json, new Host(id, file ?? new Blob())) });
  } catch (error) {
    // Only a new worker can load the module again, or recover from a trap.
    const isFatal =
      !functions || error instanceof WebAssembly.RuntimeError || error instanceof TypeError;
    send({ id, error: error instanceof Error ? error.message : String(error), isFatal });
  }
};
