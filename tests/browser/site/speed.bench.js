// Times a scenario in the browser against `run --html`, in turns. It needs target/site, and a
// release build on the PATH: node --test --test-reporter=spec tests/browser/site/speed.bench.js
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { example, scratchFile } from "../harness.js";
import { native, visitApp } from "./app.js";

const TURNS = 7;
const text = example("tour.toml").replace(/^seconds = .*/m, "seconds = 600");

/** From the request until the page has the whole replay. */
function inTheBrowser(page) {
  return page.evaluate(async (text) => {
    const { Workbench } = await import("./app/workbench/client.js");
    globalThis.workbench ??= new Workbench();
    const start = performance.now();
    const request = { name: "tour.toml", text, reading: "own", fps: "" };
    const { report } = await globalThis.workbench.ask("watch", request);
    return { milliseconds: performance.now() - start, json: report.json };
  }, text);
}

test("ten minutes of the tour", (context) =>
  visitApp("check.html", async (page) => {
    const path = scratchFile("toml");
    writeFileSync(path, text);
    const [browser, command] = [[], []];
    for (let turn = 0; turn < TURNS; turn++) {
      const { milliseconds, json } = await inTheBrowser(page);
      browser.push(milliseconds);
      const start = performance.now();
      const { stdout } = native("run", path, "--json", "--html", scratchFile("html"));
      command.push(performance.now() - start);
      assert.equal(json, stdout.trimEnd());
    }
    const [first, best, own] = [browser[0], Math.min(...browser), Math.min(...command)];
    const times = `${best.toFixed(0)} ms (at first ${first.toFixed(0)}) ÷ ${own.toFixed(0)} ms`;
    context.diagnostic(`browser ÷ command: ${times} = ${(best / own).toFixed(2)}`);
  }));
