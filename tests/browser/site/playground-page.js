// What the tests of the playground share.

export const IN_THE_OPEN = "playground.html#example=examples/plays/playground.toml&frame=0";

export function titled(page, text) {
  return page.locator("#theatre:not(.stale) h1", { hasText: text }).waitFor();
}

export async function gameFrame(page) {
  return Number((await page.textContent("#game-clock")).match(/frame (\d+)/)?.[1] ?? 0);
}

/** Holds keys for so many frames of the game, however slow the machine is. */
export async function hold(page, keys, frames) {
  const end = (await gameFrame(page)) + frames;
  for (const key of keys) await page.keyboard.down(key);
  while ((await gameFrame(page)) < end) await page.waitForTimeout(20);
  for (const key of keys) await page.keyboard.up(key);
}
