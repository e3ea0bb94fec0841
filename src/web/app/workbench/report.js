// Shows a command's text report, with the verdict moved to the top and ids linked to the reference.

import { disclosure, element, verdictBanner } from "web/common/dom.js";
/** @import { CommandOutput, PageUrls } from "web/workbench/client.js" */

/**
 * Preformatted text in which each id links to its reference page.
 * @param {string} text @param {PageUrls} pages
 */
export function linkedText(text, pages) {
  const parts = text
    .split(/([a-z]+(?:[.-][a-z]+)+)/)
    .map((part) =>
      Object.hasOwn(pages, part)
        ? element("a", { href: pages[part], target: "_blank" }, part)
        : part,
    );
  return element("pre", { class: "report-text", tabindex: 0 }, ...parts);
}

export class ReportView {
  node = element("div", { class: "report stack" });

  /** @param {CommandOutput} output */
  show({ ok, text, json, warnings, errors, pages }) {
    const lines = text.trimEnd().split("\n");
    const verdict = lines.pop() ?? "";
    this.node.replaceChildren(
      verdictBanner(verdict, ok),
      ...errors.map((error) => element("p", { class: "note" }, `error: ${error}`)),
      ...warnings.map((warning) => element("p", { class: "note" }, `warning: ${warning}`)),
      linkedText(lines.join("\n").trimEnd(), pages),
      disclosure("What --json prints", element("pre", {}, json)),
    );
  }

  clear() {
    this.node.replaceChildren();
  }
}
