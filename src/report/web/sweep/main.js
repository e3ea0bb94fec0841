// Entry point of the report that `sweep --html` writes. It lays out the header, the navigation bar
// and the cards.

import { onAppearanceChange } from "web/common/charts.js";
import {
  button,
  buttonGroup,
  card,
  controlRow,
  element,
  muted,
  pageHeader,
  readPageData,
} from "web/common/dom.js";
import { bindShortcuts } from "web/common/input.js";
import { syncWithUrl } from "web/common/url-state.js";
import { ChartCard } from "web/sweep/chart-card.js";
import { variantDetails } from "web/sweep/details.js";
import { maxBy, minBy, worstVariant } from "web/sweep/measures.js";
import { SweepSelection } from "web/sweep/selection.js";
/** @import { Shortcuts } from "web/common/input.js" */
/** @import { SweepData, Variant } from "web/sweep/data.js" */

/** @param {Variant} variant */
function hasFailed({ failed }) {
  return failed.length > 0;
}

/**
 * Buttons that jump to a variant, each with a keyboard shortcut.
 * @param {SweepSelection} selection
 */
function navigationBar(selection) {
  const { variants } = selection.data;
  /** @type {Shortcuts} */
  const shortcuts = {};
  /** @type {(text: string, description: string, key: string, action: () => void) => HTMLButtonElement} */
  const navButton = (text, description, key, action) => {
    shortcuts[key.toLowerCase()] = action;
    return button(text, `${description} (${key})`, action);
  };
  const nextFailing = navButton("Next failing ›", "Next failing variant", "F", () =>
    selection.selectNext(1, hasFailed),
  );
  nextFailing.disabled = !variants.some(hasFailed);
  const node = controlRow(
    muted("Go to"),
    buttonGroup(
      navButton(
        "Worst",
        "Worst variant: the most failed expectations, then the greatest distance",
        "W",
        () => selection.selectVariant(worstVariant(variants)),
      ),
      navButton("Highest", "Highest value of the measure", "H", () =>
        selection.selectVariant(maxBy(variants, selection.measure.getValue)),
      ),
      navButton("Lowest", "Lowest value of the measure", "L", () =>
        selection.selectVariant(minBy(variants, selection.measure.getValue)),
      ),
    ),
    buttonGroup(
      navButton("‹ Previous", "Previous variant in the report", "P", () =>
        selection.selectNext(-1),
      ),
      navButton("Next ›", "Next variant in the report", "N", () => selection.selectNext(1)),
      nextFailing,
    ),
  );
  bindShortcuts(document.documentElement, shortcuts);
  return node;
}

const NO_KEYS_TEXT = "The scenario varies no key. Add a [[vary]] table to get a plot.";

/** @param {SweepData} data */
function sweepHeader({ title, reading, verdict, where, keys, variants }) {
  const gridSize = keys.reduce((product, { steps }) => product * steps, 1);
  const kept = variants.length < gridSize ? `${variants.length.toLocaleString("en")} of ` : "";
  return pageHeader(
    title,
    [
      `${kept}${gridSize.toLocaleString("en")} variant${gridSize === 1 ? "" : "s"}`,
      ...(where === null ? [] : [`where ${where}`]),
      `reading: ${reading}`,
    ],
    verdict,
    variants.length ? [] : ["No variant was kept, so there is nothing to draw."],
  );
}

/** @type {SweepData} */
const data = readPageData();
const selection = new SweepSelection(data, render);
const chartCard = data.keys.length ? new ChartCard(selection) : null;
const detailsHeading = element("h2");
const details = element("div", { "aria-live": "polite" });
const detailsCard = card(detailsHeading, details);
detailsCard.id = "variant";

function render() {
  chartCard?.render();
  const ordinal = (selection.variantIndex() + 1).toLocaleString("en");
  const count = data.variants.length.toLocaleString("en");
  detailsHeading.textContent = selection.variant
    ? `Variant ${ordinal} of the report's ${count}`
    : "Variant";
  details.replaceChildren(...variantDetails(selection));
}

document.body.append(...sweepHeader(data));
if (chartCard) {
  if (data.variants.length) document.body.append(navigationBar(selection));
  document.body.append(element("main", { class: "columns" }, chartCard.node, detailsCard));
  onAppearanceChange(chartCard.chart.canvas, () => chartCard.redraw());
  syncWithUrl(selection);
} else {
  detailsCard.append(element("p", { class: "muted" }, NO_KEYS_TEXT));
  document.body.append(element("main", {}, detailsCard));
}
render();
