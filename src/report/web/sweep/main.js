// Puts a sweep's page together.

import { keepInAddress } from "web/common/address.js";
import { onAppearanceChange } from "web/common/canvas.js";
import { card, element, heading } from "web/common/dom.js";
import { counted } from "web/common/numbers.js";
import { ChartCard } from "web/sweep/chart-card.js";
import { Choice } from "web/sweep/choice.js";
import { readSweep } from "web/sweep/data.js";
import { describeVariant } from "web/sweep/details.js";
import { finder } from "web/sweep/finder.js";
/** @import { SweepData } from "web/sweep/data.js" */

const NO_KEYS = "The scenario varies no key. Add a [[vary]] table to get a plot.";

/** @param {SweepData} data */
function sweepHeading({ title, reading, verdict, where, keys, variants }) {
  const gridSize = keys.reduce((product, { steps }) => product * steps, 1);
  return heading(
    title,
    [
      (variants.length < gridSize ? `${variants.length.toLocaleString("en")} of ` : "") +
        counted(gridSize, "variant"),
      ...(where === null ? [] : [`where ${where}`]),
      `reading: ${reading}`,
    ],
    verdict,
    variants.length ? [] : ["No variant was kept, so there is nothing to draw."],
  );
}

const data = readSweep();
const choice = new Choice(data, render);
const chartCard = data.keys.length ? new ChartCard(choice) : null;
const detailsHeading = element("h2");
const details = element("div", { "aria-live": "polite" });
const detailsCard = card(detailsHeading, details);
detailsCard.id = "variant";

function render() {
  chartCard?.render();
  const place = (choice.variantsBefore() + 1).toLocaleString("en");
  const count = data.variants.length.toLocaleString("en");
  detailsHeading.textContent = choice.variant
    ? `Variant ${place} of the report's ${count}`
    : "Variant";
  details.replaceChildren(...describeVariant(choice));
}

document.body.append(...sweepHeading(data));
if (chartCard) {
  if (data.variants.length) document.body.append(finder(choice));
  document.body.append(element("main", { class: "columns" }, chartCard.node, detailsCard));
  onAppearanceChange(chartCard.chart.canvas, () => chartCard.redraw());
  keepInAddress(choice);
} else {
  detailsCard.append(element("p", { class: "muted" }, NO_KEYS));
  document.body.append(element("main", {}, detailsCard));
}
render();
