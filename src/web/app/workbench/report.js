// A report as the command prints it, with its verdict brought to the top.

import { element, verdictLine } from "web/common/dom.js";
/** @import { Pages, Printed } from "web/workbench/client.js" */

/** A command's text, in which each id leads to its page. @param {string} text @param {Pages} pages */
export function printedText(text, pages) {
  const parts = text
    .split(/([a-z]+(?:[.-][a-z]+)+)/)
    .map((part) =>
      Object.hasOwn(pages, part)
        ? element("a", { href: pages[part], target: "_blank" }, part)
        : part,
    );
  return element("pre", { class: "columned", tabindex: 0 }, ...parts);
}

export class Report {
  node = element("div", { class: "report" });

  /** @param {Printed} printed */
  show({ held, text, json, warnings, errors, pages }) {
    const lines = text.trimEnd().split("\n");
    const verdict = lines.pop() ?? "";
    this.node.replaceChildren(
      verdictLine(verdict, held),
      ...errors.map((error) => element("p", { class: "note" }, `error: ${error}`)),
      ...warnings.map((warning) => element("p", { class: "note" }, `warning: ${warning}`)),
      printedText(lines.join("\n").trimEnd(), pages),
      element(
        "details",
        {},
        element("summary", {}, "What --json prints"),
        element("pre", {}, json),
      ),
    );
  }

  clear() {
    this.node.replaceChildren();
  }
}
