// The chosen variant: its values, how it ended, and the command that replays it.

import { button, element, fieldRow } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
import { KEY_DECIMALS, keyValue } from "web/sweep/grid.js";
/** @import { Choice } from "web/sweep/choice.js" */
/** @import { SweepData, Variant } from "web/sweep/data.js" */

/** @param {SweepData} data @param {Variant} variant */
function replayCommand({ command, keys }, { values }) {
  const settings = keys.map(({ word, flag }, index) => {
    const value = flag ? values[index] !== 0 : values[index];
    // PowerShell ends a word at its closing quote, so the value goes before that.
    return word.replace(/['"]?$/, `=${value}$&`);
  });
  return [command, ...settings, "--html replay.html"].join(" ");
}

/** @param {string} command */
function commandParts(command) {
  const copy = button("Copy", "Copy the command", async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  });
  // Browsers keep the clipboard from a page that is served without https.
  copy.hidden = !isSecureContext;
  return [
    element("h3", {}, "To replay it"),
    element("div", { class: "command" }, element("code", { id: "command" }, command), copy),
  ];
}

/** @param {SweepData} data @param {Variant} variant */
function failedList({ expectations }, { failed }) {
  const items = failed.map((index) => {
    const { line, that } = expectations[index];
    return element(
      "li",
      {},
      element("span", { class: "muted" }, `line ${line}: `),
      element("code", { class: "failed" }, that),
    );
  });
  return element("ul", { id: "failed" }, ...items);
}

/** @param {Choice} choice */
export function describeVariant({ data, steps, variant }) {
  const { keys, followers, expectations } = data;
  const values = variant?.values ?? keys.map((key, index) => keyValue(key, steps[index]));
  const fields = element(
    "dl",
    { class: "fields" },
    ...keys.map(({ key }, index) => fieldRow(key, formatValue(values[index], KEY_DECIMALS))),
  );
  if (!variant)
    return [fields, element("p", { class: "muted" }, "This variant is not in the report.")];
  if (variant.frame !== undefined)
    fields.append(fieldRow("first frame on which it held", String(variant.frame)));
  fields.append(
    fieldRow("failed expectations", `${variant.failed.length} of ${expectations.length}`),
  );
  const outcomes = variant.followers.flatMap(
    ({ position, jumps, teleports, max_distance }, index) => [
      element("h3", {}, followers[index]),
      element(
        "dl",
        { class: "fields" },
        ...Object.entries({
          "final position": position,
          jumps,
          teleports,
          "max distance": max_distance,
        }).map(([name, value]) => fieldRow(name, formatValue(value))),
      ),
    ],
  );
  return [
    fields,
    failedList(data, variant),
    ...commandParts(replayCommand(data, variant)),
    ...outcomes,
  ];
}
