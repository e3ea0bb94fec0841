// Differential tests: the WebAssembly build must give the same output as the native one.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readPageData, root, scratchFile } from "../harness.js";
import { runNative, visitApp } from "./helpers.js";

function filesIn(folder, ending) {
  const names = readdirSync(join(root, folder), { recursive: true });
  return names.filter((name) => ending.test(name)).map((name) => `${folder}/${name}`);
}

const SCENARIOS = ["examples/scenarios", "examples/plays"].flatMap((folder) =>
  filesIn(folder, /\.toml$/),
);

function scenarioRequest(name, overrides = {}) {
  return {
    name,
    text: readFileSync(join(root, name), "utf8"),
    reading: "own",
    fps: "",
    ...overrides,
  };
}

/** Returns the result, or the error, as JSON text, which preserves every bit (including -0). */
function callWasm(page, name, request, file = Buffer.of()) {
  return page.evaluate(
    async ([name, request, base64]) => {
      const { WorkbenchClient } = await import("./app/workbench/client.js");
      globalThis.workbench ??= new WorkbenchClient();
      const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
      const keepingMinusZero = (_, value) => (Object.is(value, -0) ? JSON.rawJSON("-0") : value);
      return globalThis.workbench.call(name, request, { file }).then(
        (answer) => JSON.stringify(answer, keepingMinusZero),
        (error) => JSON.stringify({ refusal: error.message }),
      );
    },
    [name, request, file.toString("base64")],
  );
}

function assertSameOutput(args, output) {
  const { stdout, status } = runNative(...args);
  assert.equal(output.text.trimEnd(), stdout.trimEnd());
  assert.equal(output.verdict.status, status);
  assert.equal(output.json, runNative(...args, "--json").stdout.trimEnd());
}

async function assertSameReplay(page, scenario, args) {
  const result = JSON.parse(await callWasm(page, "watch", scenario));
  assertSameOutput(args, result.report);
  const html = scratchFile("html");
  runNative(...args, "--html", html);
  // Every field of everybody, on every frame.
  assert.deepEqual(result.replay, readPageData(html));
}

test("every example runs alike, at another frame rate, and under both readings", () =>
  visitApp("check.html", async (page) => {
    assert.ok(SCENARIOS.length >= 26);
    for (const path of SCENARIOS) {
      await assertSameReplay(page, scenarioRequest(path), ["run", path]);
      await assertSameReplay(page, scenarioRequest(path, { fps: "59.94", reading: "documented" }), [
        ...["run", path, "--fps", "59.94", "--reading", "documented"],
      ]);
      await assertSameReplay(page, scenarioRequest(path, { reading: "both" }), [
        ...["compare", path, "--readings", "documented,observed"],
      ]);
    }
  }));

test("the comparison notices a speed that differs in its last bit", () =>
  visitApp("check.html", async (page) => {
    const path = "examples/scenarios/walk.toml";
    const args = ["run", path, "--set", "leader.speed=6.5000005"];
    await assert.rejects(
      assertSameReplay(page, scenarioRequest(path), args),
      assert.AssertionError,
    );
    const html = scratchFile("html");
    runNative(...args, "--html", html);
    const { replay } = JSON.parse(await callWasm(page, "watch", scenarioRequest(path)));
    assert.notDeepEqual(replay.runs[0].frames, readPageData(html).runs[0].frames);
  }));

test("the search finds the same play, in the engine's lanes", () =>
  visitApp("check.html", async (page) => {
    for (const [path, condition] of [
      ["examples/plays/wall.toml", "Leif.position.x > 4.6"],
      ["examples/plays/playground.toml", "Kabbu.position.y > 1.9 and Kabbu.onground"],
    ]) {
      const request = { ...scenarioRequest(path), condition, seed: "3", seconds: "600" };
      const { report } = JSON.parse(await callWasm(page, "find", request));
      const args = ["find", condition, "--in", path, "--seed", "3", "--seconds", "600", "--json"];
      assert.equal(report.verdict.status, 0);
      assert.equal(report.json, runNative(...args).stdout.trimEnd());
    }
  }));

test("every log gets the same verdict, or the same refusal", () =>
  visitApp("check.html", async (page) => {
    const logs = filesIn("tests/data", /\.(jsonl?|log|txt)$/);
    assert.ok(logs.length >= 7);
    for (const name of [...logs, "Cargo.lock"]) {
      for (const reading of ["documented", "observed"]) {
        const flags = { reading, with: "", without: "", tolerance: "", ignore: "", allow: "" };
        const file = readFileSync(join(root, name));
        const output = JSON.parse(await callWasm(page, "check", { name, flags }, file));
        const args = ["check", name, "--reading", reading];
        if (output.refusal) assert.equal(runNative(...args).stderr, `error: ${output.refusal}\n`);
        else assertSameOutput(args, output.report);
      }
    }
  }));
