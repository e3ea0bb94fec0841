// Tests of navigating a replay: comparisons, reasons, keyboard and touch input, and URL state.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SHORT_WINDOW,
  DARK_PHONE,
  PHONE,
  SMALL_PHONE,
  assertNear,
  assertNothingCutOff,
  readExample,
  fieldText,
  paintedBounds,
  press,
  writeReport,
  runShell,
  screenshot,
  swipe,
  visit,
} from "./harness.js";
import {
  framesWith,
  goToFrame,
  ledgeReport,
  positionAt,
  shownFrame,
  shownRange,
} from "./replay-helpers.js";

const flight = () => writeReport("compare", readExample("flight.toml"), ["--fps", "30,60,144"], 1);
const cellsOf = (page, table, name) =>
  page.locator(`${table} tr`, { hasText: name }).locator("td").allTextContents();
const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);

test("a comparison has every run's offsets side by side, and plots the drift", () =>
  visit(flight(), async (page, { runs }) => {
    await press(page, "End");
    const offsets = await cellsOf(page, "#offsets", "Leif");
    assert.deepEqual(offsets, ["(1.5, 0, -0.45)", "(1.5, 0, -1.1)", "(1.45, -0.03, -2.88)"]);

    const [first, last] = [positionAt(runs[0], 1, 120), positionAt(runs[2], 1, 576)];
    const atTheEnd = Math.hypot(...first.map((part, axis) => part - last[axis]));
    assertNear(numbersIn((await cellsOf(page, "#peaks", "Leif"))[1])[0], atTheEnd, 0.05);
    // Kabbu is carried, so only a frame on the wrong side of a physics step could move him.
    for (const peak of await cellsOf(page, "#peaks", "Kabbu")) assert.equal(numbersIn(peak)[0], 0);

    const plot = page.locator("#drift canvas").first();
    const { width } = await plot.boundingBox();
    await plot.click({ position: { x: 52 + (width - 62) / 2, y: 50 } });
    assert.equal(await shownFrame(page), 60);
    await screenshot(page, "drift");
  }));

const fourRates = () =>
  writeReport("compare", readExample("flight.toml"), ["--fps", "30,60,144,240"], 1);

test("each follower has a plot, in the colour of its entry in the legend and no other", () =>
  visit(fourRates(), async (page) => {
    assert.deepEqual(await page.locator("#drift figcaption").allTextContents(), [
      "Kabbu",
      "Leif",
      "Chompy",
    ]);
    const legend = (attribute) =>
      page.$$eval(
        `.legend:has(+ #drift) path[${attribute}]`,
        (paths, name) => paths.map((path) => path.getAttribute(name)),
        attribute,
      );
    const colours = await legend("fill");
    assert.deepEqual(
      [new Set(colours).size, new Set(await legend("stroke-dasharray")).size],
      [3, 3],
    );
    // Chompy rides on Leif, so on one plot her lines would hide his.
    for (const follower of [1, 2]) {
      const canvas = `#drift figure:nth-child(${follower + 1}) canvas`;
      for (const [index, colour] of colours.entries()) {
        const painted = await paintedBounds(page, canvas, colour);
        assert.equal(Boolean(painted && painted.bottom - painted.top > 80), index === follower);
      }
    }
    await screenshot(page, "drift-four-rates");
  }));

for (const screen of [SMALL_PHONE, PHONE])
  test(`four rates fit ${screen.viewport.width} px, and no figure covers another`, () =>
    visit(
      fourRates(),
      async (page) => {
        await press(page, "End");
        await page.click("#divergence summary");
        await assertNothingCutOff(page);
        const boxes = await page.$$eval("#peaks button", (all) =>
          all.map((one) => one.getBoundingClientRect().toJSON()),
        );
        const overlaps = (a, b) =>
          a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        assert.equal(boxes.length, 9);
        for (const box of boxes)
          assert.equal(boxes.filter((other) => overlaps(box, other)).length, 1);
        await screenshot(page, `four-rates-${screen.viewport.width}`);
      },
      screen,
    ));

test("the greatest drift on the page is the one that --json reports", () => {
  const file = flight();
  const scenario = file.replace(/html$/, "toml");
  const { drift } = JSON.parse(runShell(`followspec compare ${scenario} --fps 30,60,144 --json`));
  return visit(file, async (page, data) => {
    assert.equal(data.drift.length, drift.length * data.runs[0].followers.length);
    for (const { run, follower, distances } of data.drift) {
      const { name } = data.runs[run].followers[follower];
      const expected = drift[run - 1][name];
      assert.equal(Math.max(...distances), expected);
      assertNear(numbersIn((await cellsOf(page, "#peaks", name))[run - 1])[0], expected, 0.00051);
    }
  });
});

for (const [name, flag] of [
  ["walk-documented.toml", "teleported"],
  ["ledge.toml", "jumped"],
]) {
  test(`a follower that has ${flag} has the numbers that explain gives`, () => {
    const file = writeReport("run", readExample(name));
    return visit(
      file,
      async (page, { runs: [run] }) => {
        const [frame] = framesWith(run, flag);
        const { name } = run.followers[run.frames[frame].followers.findIndex((each) => each[flag])];
        await page.selectOption("#follower", name);
        await goToFrame(page, frame);
        const since = await page.textContent("#rules .notable .reason");
        assert.match(since, /\d/);
        assert.equal(await page.textContent("#current-rules .reason"), since);
        runShell(`followspec run ${file.replace(/html$/, "toml")} --trace trace.jsonl`);
        const explained = runShell(
          `followspec explain trace.jsonl --name ${name} --frame ${frame}`,
        );
        assert.ok(explained.includes(since), explained);
        await screenshot(page, flag);
      },
      SHORT_WINDOW,
    );
  });
}

test("a control that was used does not keep the arrows or Space", () =>
  visit(ledgeReport(), async (page) => {
    await page.focus("#follower");
    await press(page, "ArrowDown", "ArrowLeft", "ArrowRight");
    assert.equal(await fieldText(page, "#summary", "follows"), "Kabbu");
    assert.equal(await shownFrame(page), 1);
    await page.fill("#frame", "20");
    await press(page, "Enter", "ArrowRight");
    assert.equal(await shownFrame(page), 21);
    await page.selectOption("#speed", "0.1×");
    for (const control of ["#follower", "#whole-scene", "[title='Next frame']"]) {
      await page.focus(control);
      await press(page, "Space");
      assert.equal(await page.textContent("#play"), "Pause", control);
      await press(page, "Space");
      assert.equal(await page.textContent("#play"), "Play", control);
    }
  }));

test("zooming keeps the ground and the follower in view, and the views pan", () =>
  visit(ledgeReport(), async (page, { runs: [run] }) => {
    await press(page, ...Array(8).fill("+"));
    for (const frame of [300, 0]) {
      await goToFrame(page, frame);
      const [x, y] = positionAt(run, 0, frame);
      const [left, right, bottom, top] = await shownRange(page, "#side");
      assert.ok(left < x && x < right && bottom < y && y < top && top - bottom < 1, `${frame}`);
    }
    const [left, right, bottom] = await shownRange(page, "#side");
    await page.hover("#side");
    const box = await page.locator("#side").boundingBox();
    await page.mouse.down();
    await page.mouse.move(box.x + box.width / 2 - 200, box.y + box.height / 2 + 50, { steps: 2 });
    await page.mouse.up();
    const unitsAPixel = (right - left) / (box.width - 52);
    const [pannedLeft, , pannedBottom] = await shownRange(page, "#side");
    assertNear(pannedLeft, left + 200 * unitsAPixel, 0.02);
    assertNear(pannedBottom, bottom + 50 * unitsAPixel, 0.02);
    await press(page, "j");
    assertNear((await shownRange(page, "#side"))[0], left + 160 * unitsAPixel, 0.02);
    await press(page, "0");
    assert.ok((await shownRange(page, "#side"))[3] > 2);
  }));

for (const [name, screen] of Object.entries({
  phone: DARK_PHONE,
  "low-window": SHORT_WINDOW,
})) {
  test(`the divergence's reason and the current rules are on the first screen: ${name}`, () =>
    visit(
      flight(),
      async (page) => {
        await press(page, "f", "Shift+ArrowRight");
        assert.match(await page.textContent("summary"), /Why: .*quirk\.frame-rate-matters/);
        assert.match(await page.textContent("#current-rules"), /^Leif: .*fixed\.leif/);
        for (const selector of ["summary", "#current-rules"]) {
          const { y, height } = await page.locator(selector).boundingBox();
          assert.ok(y + height <= screen.viewport.height, `${selector} ends at ${y + height}`);
        }
        await screenshot(page, `compare-${name}`);
        await page.click("summary");
        for (const selector of ["#divergence-text", "#current-rules", "#rules", "#inspector"]) {
          const isCut = await page.$eval(
            selector,
            (node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight,
          );
          assert.ok(!isCut, selector);
        }
      },
      screen,
    ));
}

test("a finger seeks by a tap or sideways, and not by scrolling", () =>
  visit(
    ledgeReport(),
    async (page) => {
      const lane = await page.locator("#timeline rect").first().boundingBox();
      await page.touchscreen.tap(lane.x + lane.width * 0.9, lane.y + 8);
      const tapped = await shownFrame(page);
      assertNear(tapped, 270, 2);
      await swipe(page, "#timeline", -80, 4);
      const swiped = await shownFrame(page);
      assert.ok(swiped < 100);
      await swipe(page, "#timeline", 12, -120);
      await page.waitForFunction(() => scrollY > 0);
      assert.equal(await shownFrame(page), swiped);
    },
    DARK_PHONE,
  ));

test("a reload or a link gives the same frame, follower and run", () =>
  visit(flight(), async (page) => {
    const shown = () =>
      Promise.all(["#frame", "#follower", "#run"].map((id) => page.inputValue(id)));
    await press(page, "f", "r", "r", "Shift+ArrowRight", "ArrowRight");
    await page.reload();
    assert.deepEqual(await shown(), ["145", "1", "2"]);
    await page.goto(`${page.url().split("#")[0]}#frame=1e9&follower=%3Cnobody&run=%`);
    await page.reload();
    assert.deepEqual(await shown(), ["120", "0", "0"]);
  }));

test("many keys keep within WebKit's limit, and the address catches up", () =>
  visit(
    ledgeReport(),
    async (page) => {
      await press(page, "Home", ...Array(130).fill("ArrowRight"));
      await page.waitForURL(/frame=130&/);
      await page.reload();
      assert.equal(await shownFrame(page), 130);
    },
    SHORT_WINDOW,
  ));

test("a follower that teleports without end has reasons for the first thousand", () => {
  const scenario = `seconds = 40\nfollower = [{ name = "K", followlimit = 0 }]\nact = [{ at = 0, walk = [1, 0] }]`;
  return visit(writeReport("run", scenario), async (page, { runs: [run] }) => {
    assert.equal(framesWith(run, "reasons").length, 1000);
    await goToFrame(page, framesWith(run, "teleported").at(-1));
    assert.match(await page.textContent("#rules .notable"), /too many .*followspec explain/);
  });
});
