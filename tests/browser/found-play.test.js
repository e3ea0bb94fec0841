// Tests of the page of a play that a search has found.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  MARKUP,
  SMALL_PHONE,
  press,
  readExample,
  root,
  scratchFile,
  screenshot,
  visit,
  writeReport,
} from "./harness.js";
import { ledgeReport, shownFrame } from "./replay-helpers.js";

const WALL = readFileSync(join(root, "examples/plays/wall.toml"), "utf8");
const CONDITION = "Leif.position.x > 4.6";

async function assertOpensOnThePlay(page, { play }) {
  assert.ok(play.frame > 0);
  assert.equal(await shownFrame(page), play.frame);
  assert.match(await page.textContent("#current-rules"), /^Leif/);
  assert.ok((await page.textContent("#found-play summary")).endsWith(`holds: ${CONDITION}`));
  assert.equal(await page.locator("#found-play tbody tr").count(), play.inputs.length);
  assert.match(await page.textContent("#found-play tbody"), /raises the shield/);
  assert.equal(await page.locator("#timeline .input").count(), play.inputs.length);
  await press(page, "Home");
  await page.click("#timeline .found");
  assert.equal(await shownFrame(page), play.frame);
}

test("it opens where the condition held, with the inputs and a mark, and so does its saved file", async () => {
  const saved = scratchFile("toml");
  const file = writeReport(["find", CONDITION, "--in"], WALL, [
    "--plays",
    "20000",
    "--save",
    saved,
  ]);
  await visit(file, async (page, data) => {
    await assertOpensOnThePlay(page, data);
    assert.match(await page.textContent("#found-play"), /window.*Leif\.position\.x is 4\./);
    await screenshot(page, "found-play");
    await page.goto(page.url().replace(/#.*/, "#frame=3"));
    assert.equal(await shownFrame(page), 3);
  });
  await visit(file, (page) => screenshot(page, "found-play-phone"), SMALL_PHONE);
  await visit(writeReport("run", readFileSync(saved, "utf8")), assertOpensOnThePlay);
});

test("a search that finds nothing says so, and a name in its condition stays text", () => {
  const scenario = `seconds = 1\nfollower = [{ name = "${MARKUP.name}" }]`;
  const find = ["find", `${MARKUP.name}.position.y > 99`, "--in"];
  return visit(writeReport(find, scenario, ["--plays", "50"], 1), async (page) => {
    assert.match(await page.textContent("#found-play"), /Found no play.*<img.*misses by/);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a failing play opens where it failed, and an ordinary run at its start", async () => {
  const flags = ["--plays", "100", "--save", scratchFile("toml")];
  await visit(
    writeReport(["verify", "--in"], readExample("ledge.toml"), flags, 1),
    async (page, { verdict }) => {
      assert.equal(await shownFrame(page), verdict.checks[0].frame);
      assert.match(
        await page.textContent("#found-play"),
        /A play that fails.*the player.*expected/,
      );
      await screenshot(page, "failing-play");
    },
  );
  await visit(ledgeReport(), async (page) => {
    assert.deepEqual([await shownFrame(page), await page.locator("#found-play").count()], [0, 0]);
  });
});
