// Helpers for the playground's tests.

export const PLAYGROUND_URL = "playground.html#example=examples/plays/playground.toml&frame=0";

export function waitForTitle(page, text) {
  return page.locator("#replay-pane:not(.stale) h1", { hasText: text }).waitFor();
}

export async function gameFrame(page) {
  return Number((await page.textContent("#game-clock")).match(/frame (\d+)/)?.[1] ?? 0);
}

/** Holds keys down for a number of game frames, however slow the machine is. */
export async function holdKeys(page, keys, frames) {
  const end = (await gameFrame(page)) + frames;
  for (const key of keys) await page.keyboard.down(key);
  while ((await gameFrame(page)) < end) await page.waitForTimeout(20);
  for (const key of keys) await page.keyboard.up(key);
}
