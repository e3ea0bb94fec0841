import assert from "node:assert/strict";
import { test } from "node:test";
import {
  MARKUP,
  MARKUP_SCENARIO,
  PHONE_IN_THE_DARK,
  assertNear,
  example,
  field,
  painted,
  press,
  report,
  screenshot,
  visit,
} from "./harness.js";

const [COLDEST, HOTTEST] = ["rgb(68 1 84)", "rgb(253 231 37)"];
const ONE_KEY = example("ledge.toml");
const TWO_KEYS = `${ONE_KEY}\n[[vary]]\nkey = "Kabbu.jumpheight"\nfrom = 6\nto = 14\nsteps = 9\n`;
const THREE_KEYS = `${TWO_KEYS}\n[[vary]]\nkey = "Leif.speed"\nfrom = 2\nto = 6\nsteps = 3\n`;

async function assertShows(page, { keys, expectations }, variant) {
  for (const [index, { key }] of keys.entries()) {
    assertNear(Number(await field(page, "#variant", key)), variant.values[index], 1e-6);
  }
  assert.equal(
    await field(page, "#variant", "failed expectations"),
    `${variant.failed} of ${expectations}`,
  );
  const distance = await field(page, "#variant dl:last-child", "max distance");
  assertNear(Number(distance), variant.followers.at(-1).max_distance, 0.00051);
}

/** The canvas's colour under the cursor. */
function colourAtCursor(page) {
  return page.$eval("#chart canvas", (canvas) => {
    const { left, top } = document.querySelector("#cursor").style;
    const [x, y] = [left, top].map((length) => parseFloat(length) * devicePixelRatio);
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(canvas, -Math.round(x), -Math.round(y));
    return `rgb(${copy.getImageData(0, 0, 1, 1).data.slice(0, 3).join(" ")})`;
  });
}

test("one key gives a plot that answers to the pointer and the keyboard", () =>
  visit(report("sweep", ONE_KEY), async (page, data) => {
    assert.equal(await page.title(), data.title);
    assert.match(
      await page.getAttribute("#chart", "aria-label"),
      /^Plot of failed expectations against hop\.at/,
    );
    const failures = await painted(page, "#chart canvas", "var(--failure)");
    const line = await painted(page, "#chart canvas", "var(--series-0)");
    assert.ok(failures.bottom < line.bottom - 100, "failures are plotted above passes");

    await page.focus("#chart");
    await press(page, "Shift+ArrowRight", "ArrowRight");
    await assertShows(page, data, data.variants[11]);
    const chart = await page.locator("#chart").boundingBox();
    await page.mouse.move(chart.x + chart.width - 2, chart.y + 50);
    await assertShows(page, data, data.variants.at(-1));
    await page.getByLabel("Measure").selectOption("Leif: max distance (units)");
    assert.match(await page.getAttribute("#chart", "aria-label"), /^Plot of Leif: max distance/);
    await screenshot(page, "sweep-plot");
  }));

test("two keys give a heat map whose colours are the variants'", () =>
  visit(report("sweep", TWO_KEYS), async (page, data) => {
    await page.focus("#chart");
    await press(page, "Shift+ArrowRight", "Shift+ArrowRight", ...Array(5).fill("ArrowRight"));
    const diagonal = [0, 1, 2, 3].map((step) => data.variants[(25 + step) * 9 + step]);
    assert.equal(new Set(diagonal.map(({ failed }) => failed)).size, 2);
    for (const variant of diagonal) {
      await assertShows(page, data, variant);
      assert.equal(await colourAtCursor(page), variant.failed ? HOTTEST : COLDEST);
      await press(page, "ArrowUp", "ArrowRight");
    }
    await page.getByLabel("Measure").selectOption("Kabbu: max distance (units)");
    await screenshot(page, "sweep-heat-map");
  }));

test("a third key gets a slider, and can become an axis", () =>
  visit(
    report("sweep", THREE_KEYS),
    async (page, data) => {
      await page.getByRole("slider", { name: "Leif.speed" }).fill("2");
      await assertShows(page, data, data.variants[2]);
      await page.selectOption("#up", "Leif.speed");
      assert.match(await page.getAttribute("#chart", "aria-label"), /over hop\.at and Leif\.speed/);
      assert.equal(await page.getByRole("slider").count(), 1);
      await page.getByRole("slider", { name: "Kabbu.jumpheight" }).fill("4");
      await assertShows(page, data, data.variants[4 * 3 + 2]);
      await screenshot(page, "sweep-phone");
    },
    PHONE_IN_THE_DARK,
  ));

test("variants that --where drops are gaps", () =>
  visit(report("sweep", TWO_KEYS, ["--where", "Kabbu.position.y > 1.5"]), async (page, data) => {
    await assertShows(page, data, data.variants[0]);
    assert.equal(
      await field(page, "#variant", "first frame on which it held"),
      String(data.variants[0].frame),
    );
    await page.focus("#chart");
    await press(page, "Home", "Shift+ArrowDown");
    assert.match(await page.textContent("#variant"), /not in the report/);
    await press(page, "n");
    await assertShows(page, data, data.variants[0]);
    await screenshot(page, "sweep-gaps");
  }));

test("a sweep that keeps nothing says so", () =>
  visit(report("sweep", ONE_KEY, ["--where", "Kabbu.position.y > 99"]), async (page) => {
    assert.match(await page.getByRole("note").textContent(), /No variant/);
    assert.equal(await painted(page, "#chart canvas", "var(--series-0)"), null);
  }));

test("a sweep of no keys shows its one variant", () =>
  visit(report("sweep", example("walk-documented.toml")), async (page, data) => {
    assert.equal(await page.getByRole("note").textContent(), data.note);
    await assertShows(page, data, data.variants[0]);
  }));

test("names and titles in a sweep stay text", () =>
  visit(
    report("sweep", MARKUP_SCENARIO),
    async (page) => {
      assert.equal(await page.title(), MARKUP.title);
      assert.equal(await page.textContent("#variant h3"), MARKUP.name);
      assert.equal(await page.locator("img, [onerror], [onload]").count(), 0);
    },
    PHONE_IN_THE_DARK,
  ));
