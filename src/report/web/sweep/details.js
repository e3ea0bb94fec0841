// Describes the selected variant: its values, its outcome, and the command that replays it.

import { button, element, fieldRow, muted } from "web/common/dom.js";
import { formatValue } from "web/common/numbers.js";
import { KEY_DECIMALS, keyValue } from "web/sweep/data.js";
/** @import { SweepData, Variant } from "web/sweep/data.js" */
/** @import { SweepSelection } from "web/sweep/selection.js" */

/** @param {SweepData} data @param {Variant} variant */
function replayCommand({ command, keys, port }, { values }) {
  const settings = keys.map(({ word, flag }, index) => {
    const value = flag ? values[index] !== 0 : values[index];
    // PowerShell ends a word at its closing quote, so the value goes before that.
    return word.replace(/['"]?$/, `=${value}$&`);
  });
  return [command, ...settings, "--html replay.html", ...(port ? ["--", port] : [])].join(" ");
}

/** @param {string} command */
function commandSection(command) {
  const copyButton = button("Copy", "Copy the command", async () => {
    await navigator.clipboard.writeText(command);
    copyButton.textContent = "Copied";
  });
  // The Clipboard API needs a secure context.
  copyButton.hidden = !isSecureContext;
  return [
    element("h3", {}, "To replay it"),
    element("div", { class: "command" }, element("code", { id: "command" }, command), copyButton),
  ];
}

/** @param {SweepData} data @param {Variant} variant */
function failedList({ expectations }, { failed }) {
  const items = failed.map((index) => {
    const { line, that } = expectations[index];
    return element("li", {}, muted(`line ${line}: `), element("code", { class: "failed" }, that));
  });
  return element("ul", { id: "failed" }, ...items);
}

/** @param {SweepSelection} selection */
export function variantDetails({ data, steps, variant }) {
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
  if (variant.broken_laws) fields.append(fieldRow("broken laws", variant.broken_laws.join(", ")));
  const outcomes = variant.followers.flatMap((outcome, index) => [
    element("h3", {}, followers[index]),
    element(
      "dl",
      { class: "fields" },
      fieldRow("final position", formatValue(outcome.position)),
      fieldRow("jumps", formatValue(outcome.jumps)),
      fieldRow("teleports", String(outcome.teleports ?? "unknown")),
      fieldRow("max distance", formatValue(outcome.max_distance)),
    ),
  ]);
  return [
    fields,
    failedList(data, variant),
    ...commandSection(replayCommand(data, variant)),
    ...outcomes,
  ];
}
