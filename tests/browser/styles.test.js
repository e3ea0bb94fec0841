// Checks the stylesheets for vendor prefixes that Safari needs, which Chromium tests cannot catch.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const STYLESHEETS = ["src/report/web", "src/web/app", "src/web/book/theme"].flatMap((folder) => {
  const path = fileURLToPath(new URL(`../../${folder}/`, import.meta.url));
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith(".css"));
  return names.map((name) => path + name);
});

test("every user-select comes with Safari's prefixed form", () => {
  let checked = 0;
  for (const path of STYLESHEETS)
    for (const [block] of readFileSync(path, "utf8").matchAll(/{[^{}]*}/g))
      for (const [, declaration] of block.matchAll(/\s(user-select:[^;]*;)/g)) {
        assert.ok(block.includes(`-webkit-${declaration}`), `${path}: ${block}`);
        checked++;
      }
  assert.ok(checked > 0);
});
