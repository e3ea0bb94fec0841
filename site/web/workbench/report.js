// A report as the command prints it, with its verdict brought to the top.

import { element } from "web/common/dom.js";
/** @import { Printed } from "web/workbench/client.js" */

export class Report {
  node = element("div", { class: "report" });

  /** @param {Printed} printed */
  show({ held, text, warnings }) {
    const lines = text.trimEnd().split("\n");
    const verdict = lines.pop() ?? "";
    this.node.replaceChildren(
      element("p", { class: held ? "verdict held" : "verdict", role: "status" }, verdict),
      ...warnings.map((warning) => element("p", { class: "note" }, `warning: ${warning}`)),
      element("pre", { class: "columned", tabindex: 0 }, lines.join("\n").trimEnd()),
    );
  }

  clear() {
    this.node.replaceChildren();
  }
}
