// Serves target/site on loopback, from a sub-path, as GitHub Pages does.
// `node tests/browser/site/server.js` starts it, and prints its URL.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../../target/site", import.meta.url));
const SUB_PATH = "/some/where/";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function respond(request, response) {
  // URL parsing removes `..` segments, and no file name needs percent-decoding.
  const { pathname } = new URL(request.url, "http://localhost");
  const path = pathname.slice(SUB_PATH.length).replace(/(^|\/)$/, "$1index.html");
  const body = pathname.startsWith(SUB_PATH) && (await readFile(join(SITE, path)).catch(() => {}));
  if (!body) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "text/plain" }).end(body);
}

/**
 * Returns the URL of the site's root, with a trailing slash, and a function that stops the server.
 * `handlers` has request listeners for further paths.
 */
export async function serve(handlers = {}) {
  const server = createServer((request, response) =>
    (handlers[request.url] ?? respond)(request, response),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, close };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log((await serve()).address);
