// Benchmarks a scenario in the browser against `run --html`, interleaved. It needs target/site, and
// a release build on the PATH: `node --test --test-reporter=spec tests/browser/site/speed.bench.js`
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { readExample, scratchFile } from "../harness.js";
import { runNative, visitApp } from "./helpers.js";

const ROUNDS = 7;
const text = readExample("tour.toml").replace(/^seconds = .*/m, "seconds = 600");

/** From the request until the page has the whole replay. */
function timeInBrowser(page) {
  return page.evaluate(async (text) => {
    const { WorkbenchClient } = await import("./app/workbench/client.js");
    globalThis.workbench ??= new WorkbenchClient();
    const start = performance.now();
    const request = { name: "tour.toml", text, reading: "own", fps: "" };
    const { report } = await globalThis.workbench.call("watch", request);
    return { milliseconds: performance.now() - start, json: report.json };
  }, text);
}

test("ten minutes of the tour", (context) =>
  visitApp("check.html", async (page) => {
    const path = scratchFile("toml");
    writeFileSync(path, text);
    const [browser, command] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const { milliseconds, json } = await timeInBrowser(page);
      browser.push(milliseconds);
      const start = performance.now();
      const { stdout } = runNative("run", path, "--json", "--html", scratchFile("html"));
      command.push(performance.now() - start);
      assert.equal(json, stdout.trimEnd());
    }
    const [first, best, bestNative] = [browser[0], Math.min(...browser), Math.min(...command)];
    const times = `${best.toFixed(0)} ms (at first ${first.toFixed(0)}) ÷ ${bestNative.toFixed(0)} ms`;
    context.diagnostic(`browser ÷ command: ${times} = ${(best / bestNative).toFixed(2)}`);
  }));
