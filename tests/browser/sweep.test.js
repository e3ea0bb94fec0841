// Tests of the page that `sweep --html` writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  MARKUP,
  MARKUP_SCENARIO,
  DARK_PHONE,
  assertNear,
  readExample,
  fieldText,
  paintedBounds,
  press,
  writeReport,
  runShell,
  screenshot,
  visit,
} from "./harness.js";

const [COLDEST, HOTTEST] = ["rgb(68 1 84)", "rgb(253 231 37)"];
const ONE_KEY = readExample("ledge.toml");
const TWO_KEYS = `${ONE_KEY}\n[[vary]]\nkey = "Kabbu.jumpheight"\nfrom = 6\nto = 14\nsteps = 9\n`;
const THREE_KEYS = `${TWO_KEYS}\n[[vary]]\nkey = "Leif.speed"\nfrom = 2\nto = 6\nsteps = 3\n`;

async function assertShows(page, { keys, expectations }, variant) {
  for (const [index, { key }] of keys.entries()) {
    assertNear(Number(await fieldText(page, "#variant", key)), variant.values[index], 1e-6);
  }
  assert.equal(
    await fieldText(page, "#variant", "failed expectations"),
    `${variant.failed.length} of ${expectations.length}`,
  );
  const distance = await fieldText(page, "#variant dl:last-child", "max distance");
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
  visit(writeReport("sweep", ONE_KEY), async (page, data) => {
    assert.equal(await page.title(), data.title);
    assert.match(
      await page.getAttribute("#chart", "aria-label"),
      /^Plot of failed expectations against hop\.at/,
    );
    const failures = await paintedBounds(page, "#chart canvas", "var(--failure)");
    const line = await paintedBounds(page, "#chart canvas", "var(--series-0)");
    assert.ok(failures.bottom < line.bottom - 100, "failures are plotted above passes");

    await page.focus("#chart");
    await press(page, "Shift+ArrowRight", "ArrowRight");
    await assertShows(page, data, data.variants[11]);
    const chart = await page.locator("#chart").boundingBox();
    await page.mouse.click(chart.x + chart.width - 2, chart.y + 50);
    await assertShows(page, data, data.variants.at(-1));
    await page.locator("#measure").selectOption("Leif: max distance (units)");
    assert.match(await page.getAttribute("#chart", "aria-label"), /^Plot of Leif: max distance/);
    await screenshot(page, "sweep-plot");
  }));

test("a list of values has a cell for each, in its own order", () =>
  visit(
    writeReport("sweep", `${ONE_KEY}\n[[vary]]\nkey = "Leif.speed"\nvalues = [5, 0.1, 40, 2]\n`),
    async (page, data) => {
      await page.focus("#chart");
      await press(page, "ArrowUp", "ArrowUp", "ArrowRight");
      assert.equal(await fieldText(page, "#variant", "Leif.speed"), "40");
      await assertShows(page, data, data.variants[4 + 2]);
      await page.locator("#measure").selectOption("Leif: max distance (units)");
      await screenshot(page, "sweep-list");
    },
  ));

test("two keys give a heat map whose colours are the variants'", () =>
  visit(writeReport("sweep", TWO_KEYS), async (page, data) => {
    await page.focus("#chart");
    await press(page, "Shift+ArrowRight", "Shift+ArrowRight", ...Array(3).fill("ArrowRight"));
    const diagonal = [0, 1, 2, 3].map((step) => data.variants[(23 + step) * 9 + step]);
    assert.equal(new Set(diagonal.map(({ failed }) => failed.length)).size, 2);
    for (const variant of diagonal) {
      await assertShows(page, data, variant);
      assert.equal(await colourAtCursor(page), variant.failed.length ? HOTTEST : COLDEST);
      await press(page, "ArrowUp", "ArrowRight");
    }
    await page.locator("#measure").selectOption("Kabbu: max distance (units)");
    await screenshot(page, "sweep-heat-map");
  }));

test("a third key gets a slider, and can become an axis", () =>
  visit(
    writeReport("sweep", THREE_KEYS),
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
    DARK_PHONE,
  ));

test("variants that --where drops are gaps", () =>
  visit(
    writeReport("sweep", TWO_KEYS, ["--where", "Kabbu.position.y > 1.5"]),
    async (page, data) => {
      await assertShows(page, data, data.variants[0]);
      assert.equal(
        await fieldText(page, "#variant", "first frame on which it held"),
        String(data.variants[0].frame),
      );
      await page.focus("#chart");
      await press(page, "Home", "Shift+ArrowDown");
      assert.match(await page.textContent("#variant"), /not in the report/);
      await press(page, "n");
      await assertShows(page, data, data.variants[0]);
      await screenshot(page, "sweep-gaps");
    },
  ));

test("a sweep that keeps nothing says so", () =>
  visit(writeReport("sweep", ONE_KEY, ["--where", "Kabbu.position.y > 99"]), async (page) => {
    assert.match(await page.getByRole("note").textContent(), /No variant/);
    assert.equal(await paintedBounds(page, "#chart canvas", "var(--series-0)"), null);
  }));

test("a sweep of no keys shows its one variant", () =>
  visit(writeReport("sweep", readExample("walk-documented.toml")), async (page, data) => {
    assert.equal(await page.textContent(".verdict"), data.verdict.summary);
    await assertShows(page, data, data.variants[0]);
  }));

test("names and titles in a sweep stay text", () =>
  visit(
    writeReport("sweep", MARKUP_SCENARIO),
    async (page) => {
      assert.equal(await page.title(), MARKUP.title);
      assert.equal(await page.textContent("#variant h3:last-of-type"), MARKUP.name);
      assert.equal(await page.locator("img, [onerror], [onload]").count(), 0);
    },
    DARK_PHONE,
  ));

test("a clicked variant stays chosen, with its failed expectations, and through a reload", () =>
  visit(writeReport("sweep", ONE_KEY), async (page, data) => {
    const failing = data.variants.findIndex(({ failed }) => failed.length);
    const variant = data.variants[failing];
    await press(page, "f");
    await assertShows(
      page,
      data,
      data.variants.slice(1).find(({ failed }) => failed.length),
    );

    const chart = await page.locator("#chart").boundingBox();
    const x = chart.x + 58 + ((chart.width - 72) * (failing + 0.5)) / data.variants.length;
    await page.mouse.click(x, chart.y + 50);
    await page.mouse.move(chart.x + chart.width - 20, chart.y + 50, { steps: 3 });
    assert.match(await page.textContent("#readout"), /^hop\.at = /);
    await page.hover("#variant");
    await assertShows(page, data, variant);
    assert.deepEqual(
      await page.locator("#failed code").allTextContents(),
      variant.failed.map((index) => data.expectations[index].that),
    );
    await screenshot(page, "sweep-chosen");

    await press(page, "n");
    await page.reload();
    await assertShows(page, data, data.variants[failing + 1]);
  }));

test("a variant's command gives exactly that variant", () => {
  const scenario = `seconds = 41
follower = [{ name = "Kab bu", animid = 1 }]
act = [{ name = "go", at = 40, walk = [1, 0] }]
vary = [
  { key = "go.at", from = 40, to = 40.00001, steps = 2 },
  { key = "Kab bu.speed", from = 1, to = 2, steps = 4 },
  { key = "leader.forceclosemove", from = false, to = true, steps = 2 },
]`;
  const flags = ["--fps", "30", "--reading", "observed", "--set", "leader.speed=4"];
  return visit(writeReport("sweep", scenario, flags), async (page, { variants }) => {
    assert.notDeepEqual(variants[3].followers, variants[11].followers, "the last digit matters");
    for (const [steps, index] of [
      ["0-1-1", 3],
      ["1-1-1", 11],
      ["1-2-0", 12],
    ]) {
      await page.goto(`${page.url().split("#")[0]}#steps=${steps}`);
      await page.getByRole("heading", { name: `Variant ${index + 1} of` }).waitFor();
      const run = JSON.parse(runShell(`${await page.textContent("#command")} --json`));
      const ran = run.followers["Kab bu"];
      const [{ position, max_distance }] = variants[index].followers;
      assert.deepEqual([ran.position, ran.max_distance], [position, max_distance]);
    }
  });
});

test("the worst, the highest and the lowest variant are found in any slice", () =>
  visit(writeReport("sweep", THREE_KEYS), async (page, data) => {
    const furthest = ({ followers }) => Math.max(...followers.map((each) => each.max_distance));
    const [worst] = data.variants.toSorted(
      (a, b) => b.failed.length - a.failed.length || furthest(b) - furthest(a),
    );
    await page.getByRole("button", { name: "Worst" }).click();
    await assertShows(page, data, worst);

    await page.locator("#measure").selectOption("Leif: max distance (units)");
    const distance = (variant) => variant.followers[1].max_distance;
    await page.getByRole("button", { name: "Lowest" }).click();
    await assertShows(page, data, data.variants.toSorted((a, b) => distance(a) - distance(b))[0]);
    assert.equal(await colourAtCursor(page), COLDEST);
    await press(page, "h");
    await assertShows(page, data, data.variants.toSorted((a, b) => distance(b) - distance(a))[0]);
    assert.equal(await colourAtCursor(page), HOTTEST);
    await screenshot(page, "sweep-highest");
  }));

test("next and previous go through every slice of what --where kept", () =>
  visit(
    writeReport("sweep", THREE_KEYS, ["--where", "Kabbu.position.y > 1.5"]),
    async (page, data) => {
      await press(page, "w");
      const start =
        Number((await page.textContent("#variant h2")).match(/[\d,]+/)[0].replace(",", "")) - 1;
      for (const ahead of [1, 2, 3]) {
        await press(page, "n");
        await assertShows(page, data, data.variants[(start + ahead) % data.variants.length]);
      }
      await press(page, "p", "p", "p", "p");
      await assertShows(page, data, data.variants.at(start - 1));
    },
  ));

test("a page opens on a chart that is not one flat colour", async () => {
  const scenario = (that) => `seconds = 0.1
expect = [{ that = "${that}" }]
vary = [
  { key = "leader.position.x", from = 0, to = 3, steps = 4 },
  { key = "camera.yaw", from = 0, to = 3, steps = 4 },
  { key = "leader.position.z", from = 0, to = 3, steps = 4 },
]`;
  const inTheLastSlice = "leader.position.x + leader.position.z < 5.5";
  const betweenSlices = "leader.position.z < 2.5";
  for (const that of [inTheLastSlice, betweenSlices]) {
    await visit(writeReport("sweep", scenario(that)), async (page) => {
      for (const colour of [COLDEST, HOTTEST])
        assert.ok((await paintedBounds(page, "#chart canvas", colour)).pixels > 20000, that);
    });
  }
});
