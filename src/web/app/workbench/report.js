// Shows a command's report: the verdict, and then its document, with ids linked to the reference.

import { renderDocument } from "web/common/document.js";
import { disclosure, element, verdictBanner } from "web/common/dom.js";
/** @import { Block, PageUrls } from "web/common/document.js" */
/** @import { Verdict } from "web/common/dom.js" */

/**
 * @typedef {{verdict: Verdict, document: Block[], text: string, json: string, warnings: string[],
 *   errors: string[], pages: PageUrls}} CommandOutput See src/web/wasm/response.rs.
 */

export class ReportView {
  node = element("div", { class: "report stack" });

  /** @param {CommandOutput} output @param {Node[]} actions They stand under the verdict. */
  show({ verdict, document, json, warnings, errors, pages }, ...actions) {
    this.node.replaceChildren(
      verdictBanner(verdict.summary, verdict.status === 0),
      ...actions,
      ...errors.map((error) => element("p", { class: "note" }, `error: ${error}`)),
      ...warnings.map((warning) => element("p", { class: "note" }, `warning: ${warning}`)),
      renderDocument(document, pages),
      disclosure("The report as JSON", element("pre", {}, json)),
    );
  }

  clear() {
    this.node.replaceChildren();
  }
}
