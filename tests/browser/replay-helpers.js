// Helpers that read and control a replay page.
import { assertNear, readExample, fieldText, writeReport } from "./harness.js";

export const ledgeReport = () => writeReport("run", readExample("ledge.toml"));
export const shownFrame = async (page) => Number(await page.inputValue("#frame"));
export const shownRules = (page) => page.locator("#rules code").allTextContents();

export async function goToFrame(page, frame) {
  await page.fill("#frame", String(frame));
  await page.locator("#frame").blur();
}

/** The ranges of a view's axes: left, right, bottom and top. */
export async function shownRange(page, view) {
  return (await page.getAttribute(view, "aria-label")).match(/-?[\d.]+/g).map(Number);
}

export function positionAt(run, follower, frame) {
  return run.frames
    .slice(0, frame + 1)
    .map(({ followers }) => followers[follower].set.position)
    .findLast(Boolean);
}

export async function assertPosition(page, list, name, expected) {
  const shown = (await fieldText(page, list, name)).slice(1, -1).split(", ");
  expected.forEach((part, axis) => assertNear(Number(shown[axis]), part, 0.00051));
}

export function framesWith(run, flag) {
  return run.frames.flatMap(({ followers }, frame) =>
    followers.filter((follower) => follower[flag]).map(() => frame),
  );
}
