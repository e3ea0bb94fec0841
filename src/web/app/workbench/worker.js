// Runs the workbench off the main thread. src/web/wasm has the functions that a request can name.

/** @import { Message, Request } from "./client.js" */

const PIECE_BYTES = 1 << 20;
const MILLISECONDS_BETWEEN_NEWS = 100;

/** @param {Message} message */
function send(message) {
  postMessage(message);
}

/** What one request may use. src/web/wasm/src/host.rs calls these. */
class Host {
  start = performance.now();
  lastNews = this.start;
  /** How many bytes of the file have been fetched, and those of them that are not yet read. */
  fetched = 0;
  unread = new Uint8Array();

  /** @param {number} id @param {Blob} file */
  constructor(id, file) {
    this.id = id;
    this.file = file;
  }

  /** @param {Uint8Array} buffer */
  read(buffer) {
    if (!this.unread.length) {
      const piece = this.file.slice(this.fetched, this.fetched + PIECE_BYTES);
      this.unread = new Uint8Array(new FileReaderSync().readAsArrayBuffer(piece));
      this.fetched += this.unread.length;
    }
    const taken = this.unread.subarray(0, buffer.length);
    buffer.set(taken);
    this.unread = this.unread.subarray(taken.length);
    return taken.length;
  }

  shareRead() {
    return this.fetched / this.file.size;
  }

  seconds() {
    return (performance.now() - this.start) / 1000;
  }

  /** @param {number} share @param {string} words */
  progress(share, words) {
    if (performance.now() - this.lastNews < MILLISECONDS_BETWEEN_NEWS) return;
    this.lastNews = performance.now();
    send({ id: this.id, progress: { share, words } });
  }
}

/** @returns {Promise<Record<string, (request: string, host: Host) => string>>} */
async function load() {
  // src/web/bindgen writes this file.
  const functions = await import(new URL("followspec_wasm.js", import.meta.url).href);
  await functions.default();
  return functions;
}

const loading = load();

onmessage = async (/** @type {MessageEvent<Request>} */ { data: { id, name, json, file } }) => {
  try {
    const functions = await loading;
    send({ id, answer: functions[name](json, new Host(id, file ?? new Blob())) });
  } catch (error) {
    const isBroken = error instanceof WebAssembly.RuntimeError || error instanceof TypeError;
    send({ id, error: error instanceof Error ? error.message : String(error), isBroken });
  }
};
