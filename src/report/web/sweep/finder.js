// The ways to a variant, wherever in the grid it is.

import { button, controls, element, group } from "web/common/dom.js";
import { onShortcuts } from "web/common/keyboard.js";
import { highest, lowest, worst } from "web/sweep/measures.js";
/** @import { Shortcuts } from "web/common/keyboard.js" */
/** @import { Choice } from "web/sweep/choice.js" */
/** @import { Variant } from "web/sweep/data.js" */

/** @param {Variant} variant */
export function hasFailed({ failed }) {
  return failed.length > 0;
}

/** A row of buttons, each of which also answers to a key. @param {Choice} choice */
export function finder(choice) {
  const { variants } = choice.data;
  /** @type {Shortcuts} */
  const shortcuts = {};
  /** @type {(text: string, meaning: string, key: string, go: () => void) => HTMLButtonElement} */
  const way = (text, meaning, key, go) => {
    shortcuts[key.toLowerCase()] = go;
    return button(text, `${meaning} (${key})`, go);
  };
  const nextFailing = way("Next failing ›", "Next failing variant", "F", () =>
    choice.step(1, hasFailed),
  );
  nextFailing.disabled = !variants.some(hasFailed);
  const node = controls(
    element("span", { class: "muted" }, "Go to"),
    group(
      way(
        "Worst",
        "Worst variant: the most failed expectations, then the greatest distance",
        "W",
        () => choice.goTo(worst(variants)),
      ),
      way("Highest", "Highest value of the measure", "H", () =>
        choice.goTo(highest(variants, choice.measure.read)),
      ),
      way("Lowest", "Lowest value of the measure", "L", () =>
        choice.goTo(lowest(variants, choice.measure.read)),
      ),
    ),
    group(
      way("‹ Previous", "Previous variant in the report", "P", () => choice.step(-1)),
      way("Next ›", "Next variant in the report", "N", () => choice.step(1)),
      nextFailing,
    ),
  );
  onShortcuts(document.documentElement, shortcuts);
  return node;
}
