// The WebAssembly build gives the native one's bytes.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { dataOf, root, scratchFile } from "../harness.js";
import { native, visitApp } from "./app.js";

function filesIn(folder, ending) {
  const names = readdirSync(join(root, folder), { recursive: true });
  return names.filter((name) => ending.test(name)).map((name) => `${folder}/${name}`);
}

const SCENARIOS = ["examples/scenarios", "examples/plays"].flatMap((folder) =>
  filesIn(folder, /\.toml$/),
);

function edited(name, choices = {}) {
  return {
    name,
    text: readFileSync(join(root, name), "utf8"),
    reading: "own",
    fps: "",
    ...choices,
  };
}

/** The answer as JSON, which loses no bit on its way here; or else the error. */
function ask(page, name, request, file = Buffer.of()) {
  return page.evaluate(
    async ([name, request, base64]) => {
      const { Workbench } = await import("./app/workbench/client.js");
      globalThis.workbench ??= new Workbench();
      const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
      const keepingMinusZero = (_, value) => (Object.is(value, -0) ? JSON.rawJSON("-0") : value);
      return globalThis.workbench.ask(name, request, { file }).then(
        (answer) => JSON.stringify(answer, keepingMinusZero),
        (error) => JSON.stringify({ refusal: error.message }),
      );
    },
    [name, request, file.toString("base64")],
  );
}

function assertPrints(words, printed) {
  const { stdout, status } = native(...words);
  assert.equal(printed.text.trimEnd(), stdout.trimEnd());
  assert.equal(printed.held, status === 0);
  assert.equal(printed.json, native(...words, "--json").stdout.trimEnd());
}

async function assertWatches(page, scenario, words) {
  const watched = JSON.parse(await ask(page, "watch", scenario));
  assertPrints(words, watched.report);
  const html = scratchFile("html");
  native(...words, "--html", html);
  // Every field of everybody, on every frame.
  assert.deepEqual(watched.replay, dataOf(html));
}

test("every example runs alike, at another frame rate, and under both readings", () =>
  visitApp("check.html", async (page) => {
    assert.ok(SCENARIOS.length >= 26);
    for (const path of SCENARIOS) {
      await assertWatches(page, edited(path), ["run", path]);
      await assertWatches(page, edited(path, { fps: "59.94", reading: "documented" }), [
        ...["run", path, "--fps", "59.94", "--reading", "documented"],
      ]);
      await assertWatches(page, edited(path, { reading: "both" }), [
        ...["compare", path, "--readings", "documented,observed"],
      ]);
    }
  }));

test("the comparison notices a speed that differs in its last bit", () =>
  visitApp("check.html", async (page) => {
    const path = "examples/scenarios/walk.toml";
    const words = ["run", path, "--set", "leader.speed=6.5000005"];
    await assert.rejects(assertWatches(page, edited(path), words), assert.AssertionError);
    const html = scratchFile("html");
    native(...words, "--html", html);
    const { replay } = JSON.parse(await ask(page, "watch", edited(path)));
    assert.notDeepEqual(replay.runs[0].frames, dataOf(html).runs[0].frames);
  }));

test("the search finds the same play, in the engine's lanes", () =>
  visitApp("check.html", async (page) => {
    for (const [path, condition] of [
      ["examples/plays/wall.toml", "Leif.position.x > 4.6"],
      ["examples/plays/playground.toml", "Kabbu.position.y > 1.9 and Kabbu.onground"],
    ]) {
      const request = { ...edited(path), condition, seed: "3", seconds: "600" };
      const { report } = JSON.parse(await ask(page, "find", request));
      const words = ["find", condition, "--in", path, "--seed", "3", "--seconds", "600", "--json"];
      assert.ok(report.held);
      assert.equal(report.json, native(...words).stdout.trimEnd());
    }
  }));

test("every log gets the same verdict, or the same refusal", () =>
  visitApp("check.html", async (page) => {
    const logs = filesIn("tests/data", /\.(jsonl?|log|txt)$/);
    assert.ok(logs.length >= 7);
    for (const name of [...logs, SCENARIOS[0]]) {
      for (const reading of ["documented", "observed"]) {
        const flags = { reading, with: "", without: "", tolerance: "", ignore: "", allow: "" };
        const file = readFileSync(join(root, name));
        const printed = JSON.parse(await ask(page, "check", { name, flags }, file));
        const words = ["check", name, "--reading", reading];
        if (printed.refusal) assert.equal(native(...words).stderr, `error: ${printed.refusal}\n`);
        else assertPrints(words, printed);
      }
    }
  }));
