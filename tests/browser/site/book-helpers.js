// Helpers for the book's tests: the built site's files, and the native `explain`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { SITE } from "./server.js";

/** The path of each file in the site. */
export const FILES = readdirSync(SITE, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(SITE, join(entry.parentPath, entry.name)));

export function readSiteFile(file) {
  return readFileSync(join(SITE, file), "utf8");
}

/** What the native `followspec explain` prints. */
export function explain(args, input = "") {
  const result = spawnSync("followspec", ["explain", ...args], { input, encoding: "utf8" });
  assert.ifError(result.error);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}
