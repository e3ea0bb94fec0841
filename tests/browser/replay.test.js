// Tests of what a replay page draws and lists, for `run --html` and `compare --html`.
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
  screenshot,
  visit,
  editPageData,
} from "./harness.js";
import {
  assertPosition,
  framesWith,
  goToFrame,
  ledgeReport,
  positionAt,
  shownFrame,
  shownRange,
  shownRules,
} from "./replay-helpers.js";

/** Requires marks of this kind at these times and no others, to within a pixel. */
async function assertMarks(page, kind, times, duration) {
  const lane = await page.locator("#timeline rect").first().boundingBox();
  const centres = await page.$$eval(`#timeline .${kind}`, (marks) =>
    marks.map((mark) => mark.getBoundingClientRect()).map(({ x, width }) => x + width / 2),
  );
  assert.equal(centres.length, times.length);
  centres
    .sort((a, b) => a - b)
    .forEach((x, index) => assertNear(x, lane.x + (lane.width * times[index]) / duration, 1));
}

test("a jump is marked, drawn and explained", () =>
  visit(ledgeReport(), async (page, { title, rules, runs: [run] }) => {
    assert.equal(await page.title(), title);
    const jumps = framesWith(run, "jumped");
    await assertMarks(
      page,
      "jump",
      jumps.map((frame) => frame / 60),
      5,
    );
    await assertMarks(page, "teleport", [], 5);

    await page.locator("#timeline .jump").last().click();
    assert.equal(await shownFrame(page), jumps.at(-1));
    assert.equal(await fieldText(page, "#summary", "follows"), "Kabbu");
    await press(page, ...jumps.slice(1).map(() => "p"));
    assert.equal(await shownFrame(page), jumps[0]);
    assert.deepEqual(
      await shownRules(page),
      run.frames[jumps[0]].followers[0].rules.map((rule) => rules[rule].id),
    );
    assert.ok((await shownRules(page)).includes("jump.wall"));

    await goToFrame(page, jumps[0] + 14);
    await assertPosition(page, "#state", "position", positionAt(run, 0, jumps[0] + 14));
    assert.equal(await fieldText(page, "#state", "onground"), "false");
    for (const view of ["#above", "#side"]) {
      for (const colour of ["--ink", "--series-0", "--series-1", "--solid"]) {
        assert.ok(
          (await paintedBounds(page, view, `var(${colour})`))?.pixels > 50,
          `${colour} in ${view}`,
        );
      }
    }
    await screenshot(page, "ledge");
  }));

test("keys, buttons and the timeline move through the frames", () =>
  visit(ledgeReport(), async (page, { runs: [run] }) => {
    const moves = [
      ["ArrowLeft", 0],
      ["ArrowRight", 1],
      ["Shift+ArrowRight", 61],
      ["ArrowLeft", 60],
      ["End", 300],
      ["ArrowRight", 300],
      ["Shift+ArrowLeft", 240],
      ["Home", 0],
    ];
    for (const [key, frame] of moves) {
      await press(page, key);
      assert.equal(await shownFrame(page), frame, key);
      await assertPosition(page, "#summary", "position", positionAt(run, 0, frame));
    }
    await page.getByRole("button", { name: "Next frame" }).click();
    assert.equal(await shownFrame(page), 1);

    const lane = await page.locator("#timeline rect").first().boundingBox();
    await page.mouse.move(lane.x + lane.width * 0.8, lane.y + 4);
    await page.mouse.down();
    assert.equal(await shownFrame(page), 240);
    await page.mouse.move(lane.x + lane.width * 0.5, lane.y + 90);
    await page.mouse.up();
    assert.equal(await shownFrame(page), 150);
    await press(page, "f");
    await assertPosition(page, "#state", "position", positionAt(run, 1, 150));

    await press(page, "Space");
    await page.waitForFunction(() => document.querySelector("#frame").valueAsNumber > 150);
    await page.getByLabel("Speed").selectOption("16×");
    await page.getByRole("button", { name: "Play" }).waitFor();
    assert.equal(await shownFrame(page), 300);
  }));

test("radii are square roots, and keeping close halves followdistance", () => {
  const scenario = `seconds = 1\nreading = "observed"\nleader = { forceclosemove = true }\nfollower = [{ name = "Kabbu", animid = 1, followdistance = 8, followlimit = 25 }]`;
  return visit(writeReport("run", scenario), async (page, { rules, runs: [run] }) => {
    assert.equal(await fieldText(page, "#summary", "follow radius"), "2.828");
    assert.equal(await fieldText(page, "#summary", "teleport radius"), "5");
    const [ring, leader] = [
      await paintedBounds(page, "#above", "var(--series-0)"),
      await paintedBounds(page, "#side", "var(--ink)"),
    ];
    const [, , near, far] = await shownRange(page, "#above");
    const floor = await paintedBounds(page, "#above", "var(--grid)");
    assertNear((ring.right - ring.left) / ((floor.bottom - floor.top) / (far - near)), 10, 0.3);
    assertNear((ring.left + ring.right) / 2, leader.right - (ring.right - ring.left) / 20, 4);

    await goToFrame(
      page,
      run.frames.findIndex(({ followers }) =>
        followers[0].rules.some((rule) => rules[rule].id === "close.forced"),
      ),
    );
    assert.equal(await fieldText(page, "#summary", "follow radius"), "2");
  });
});

test("a long walk is followed, with its verdict and its teleports", () =>
  visit(writeReport("run", readExample("walk-documented.toml")), async (page, { runs: [run] }) => {
    assert.match(await page.textContent(".verdict.held"), /^ok: 1 expectation/);
    const teleports = framesWith(run, "teleported");
    assert.ok(teleports.length >= 2);
    await assertMarks(
      page,
      "teleport",
      teleports.map((frame) => frame / 60),
      10,
    );
    await goToFrame(page, 400);
    const [x] = positionAt(run, 0, 400);
    const [left, right] = await shownRange(page, "#above");
    assert.ok(left > 0 && left < x && x < right);
    await screenshot(page, "walk");
    await press(page, "w");
    const [wholeLeft, wholeRight] = await shownRange(page, "#above");
    assert.ok(wholeLeft < -2 && wholeRight > positionAt(run, 0, 600)[0]);
    await screenshot(page, "walk-whole");
  }));

test("a comparison overlays its runs on one axis of seconds", () =>
  visit(
    writeReport("compare", readExample("flight.toml"), ["--fps", "30,60,144"], 1),
    async (page, { divergences, runs }) => {
      assert.match(
        await page.textContent("#divergence-text"),
        /30 fps and 60 fps part.*30 fps and 144 fps part/,
      );
      await assertMarks(
        page,
        "divergence",
        [Math.min(...divergences.map(({ seconds }) => seconds))],
        4,
      );
      await assertMarks(page, "failure", [4, 4], 4);
      assert.match(await page.getAttribute("#side", "aria-label"), /: z /);
      await press(page, "x");
      assert.match(await page.getAttribute("#side", "aria-label"), /: x /);

      await press(page, "z", "f", "Shift+ArrowRight");
      for (const run of runs) {
        assert.equal(await shownFrame(page), run.fps);
        await assertPosition(
          page,
          "#positions",
          `position in ${run.label}`,
          positionAt(run, 1, run.fps),
        );
        await press(page, "r");
      }
      await page.getByRole("button", { name: "Go to 144 fps" }).click();
      assert.equal(await shownFrame(page), 576);
      assert.match(await page.textContent("#failures"), /144 fps.*at frame 576: Leif\.\S+ is /s);
      await screenshot(page, "compare");
    },
  ));

test("a phone gets sharp views in its own colour scheme", () =>
  visit(
    ledgeReport(),
    async (page) => {
      await press(page, "n");
      assert.equal(await page.$eval("#above", (canvas) => canvas.width / canvas.clientWidth), 2);
      assert.ok(await paintedBounds(page, "#above", "#56b4e9"));
      await screenshot(page, "ledge-phone");
    },
    DARK_PHONE,
  ));

test("names and titles in a replay stay text", () =>
  visit(
    writeReport("run", MARKUP_SCENARIO),
    async (page) => {
      assert.equal(await page.title(), MARKUP.title);
      assert.equal(await page.textContent("h1"), MARKUP.title);
      assert.equal(await page.textContent("#follower option"), MARKUP.name);
      assert.equal(await page.locator("img, [onerror], [onload]").count(), 0);
    },
    DARK_PHONE,
  ));

test("a port's run says where it has no rules, and survives numbers that are not finite", () => {
  const file = editPageData(ledgeReport(), ({ runs: [run] }) => {
    Object.assign(run.frames[1].followers[0], { differs: true, rules: [] });
    run.frames[1].followers[0].set = {
      position: ["NaN", "Infinity", 3e38],
      followlimit: "-Infinity",
    };
  });
  return visit(file, async (page) => {
    await press(page, "ArrowRight");
    assert.match(await page.getByRole("note").textContent(), /port/);
    assert.deepEqual(await shownRules(page), []);
    assert.equal(await fieldText(page, "#state", "position"), "(NaN, Infinity, 3.00e+38)");
    assert.ok(await paintedBounds(page, "#above", "var(--series-1)"));
  });
});

test("the failsafe is marked and told", () => {
  const scenario = `seconds = 1\nreading = "observed"\nfollower = [{ name = "K", kind = "other", dead = true, forcemove = true, forcetimer = 29, forcetarget = [9, 0, 0] }]`;
  return visit(writeReport("run", scenario), async (page) => {
    await assertMarks(page, "failsafe", [29 / 60], 1);
    await assertMarks(page, "teleport", [], 1);
    await page.getByRole("button", { name: "Go to frame 29" }).click();
    assert.equal(await page.textContent("#rules .notable code"), "late.failsafe");
    assert.match(await page.textContent("#remarks"), /quirk\.dead-still-walks/);
    await screenshot(page, "failsafe");
  });
});

test("a port's broken law is marked, with its answer", () => {
  const scenario = `seconds = 1\nfollower = [{ name = "K", position = [-3, 0, 0] }]\nact = [{ at = 0, walk = [1, 0] }, { at = 0.5, set.K.dead = true }]`;
  const port = ["--", "sh", "-c", `sed -u 's/"dead":true/"dead":false/' | followspec step`];
  return visit(writeReport("run", scenario, port, 1), async (page) => {
    await page.locator("#timeline .violation").first().click();
    assert.equal(await shownFrame(page), 31);
    assert.match(await page.textContent("#violations"), /law\.dead-is-still.*model.*port/s);
    await screenshot(page, "violation");
  });
});

test("a guest appears when it joins, and the chain and the characters change", () =>
  visit(writeReport("run", readExample("party.toml")), async (page) => {
    const summary = (name) => fieldText(page, "#summary", name);
    await page.getByLabel("Follower").selectOption("Maki");
    assert.deepEqual([await summary("present"), await summary("follows")], ["false", "nobody"]);
    assert.equal(await paintedBounds(page, "#above", "var(--series-3)"), null);
    await goToFrame(page, 180);
    assert.deepEqual([await summary("present"), await summary("follows")], ["true", "Chompy"]);
    assert.ok(await paintedBounds(page, "#above", "var(--series-3)"));
    assert.equal(await fieldText(page, "#leader-state", "animid"), "1");
    await screenshot(page, "party");
    await goToFrame(page, 300);
    assert.equal(await summary("follows"), "Leif");
  }));

test("a moving box is drawn where it is", () => {
  const scenario = `seconds = 1\nbox = [{ min = [2, -3, -1], max = [5, -1, 1], velocity = [0, 3, 0] }]\nexpect = [{ that = "leader.onground == true" }]`;
  return visit(writeReport("run", scenario), async (page) => {
    await press(page, "w");
    const buried = await paintedBounds(page, "#side", "var(--solid)");
    await press(page, "End");
    const risen = await paintedBounds(page, "#side", "var(--solid)");
    assert.ok(risen.pixels > buried.pixels + 500, `${risen.pixels} against ${buried.pixels}`);
    await screenshot(page, "lift");
  });
});

test("remarks are marked and listed", () =>
  visit(writeReport("run", readExample("fourth-member.toml")), async (page, { runs: [run] }) => {
    assert.equal(await page.locator("#timeline .remark").count(), run.remarks.length);
    await page
      .locator("#remarks li", { hasText: "outside the shield" })
      .getByRole("button")
      .click();
    assert.equal(await fieldText(page, "#summary", "animid"), "20");
    await screenshot(page, "remarks");
  }));

for (const [name, command, flags, subject] of [
  ["property", "run", ["--property", "not effects.jumped"], /not effects\.jumped/],
  ["drift", "compare", ["--fps", "60,144", "--within", "0.1"], /the drift of 144 fps/],
]) {
  test(`a failed ${name} is in the heading, in the list and on the timeline`, () =>
    visit(
      writeReport(command, readExample("ledge.toml"), flags, 1),
      async (page, { verdict, runs }) => {
        assert.equal(await page.textContent(".verdict:not(.held)"), verdict.summary);
        assert.match(await page.textContent("#failures"), subject);
        const { run, frame } = verdict.checks.find(({ result }) => result === "failed");
        await assertMarks(page, "failure", [frame / runs[run].fps], 5);
        await page.locator("#failures button").click();
        assert.equal(await shownFrame(page), frame);
        await screenshot(page, `failed-${name}`);
      },
    ));
}

test("what was not judged is in the heading and in a list", () =>
  visit(
    writeReport(
      "run",
      readExample("ledge.toml"),
      ["--property", "before.dead implies after.dead"],
      1,
    ),
    async (page) => {
      assert.match(await page.textContent(".verdict:not(.held)"), /not judged: the property/);
      assert.match(await page.textContent("#unjudged"), /`before\.dead` never held/);
      await screenshot(page, "unjudged");
    },
    DARK_PHONE,
  ));
