// Shows an error, with a way to retry if a file of the site did not arrive.

import { button, element } from "web/common/dom.js";
import { LoadError } from "web/workbench/loading.js";

/**
 * A message, in which a row of carets is replaced by a mark on the text above it, since that text
 * may wrap. Carets stay under text whose characters may be wider than one column.
 * @param {string} message
 */
export function markedMessage(message) {
  const match = /^([^]*\n)([ -~…]*)(\n( *)(\^+))((?:\n[^]*)?)$/.exec(message);
  if (!match) return [message];
  const [, before, line, caretRow, indent, carets, after] = match;
  const [start, end] = [indent.length, indent.length + carets.length];
  return [
    before + line.slice(0, start),
    element("mark", {}, line.padEnd(end).slice(start, end)),
    line.slice(end),
    element("span", { hidden: "" }, caretRow),
    after,
  ];
}

export class ErrorNotice {
  text = element("p", { class: "task-error", role: "alert", tabindex: -1 });
  retryButton = button("Try again", "Try again", () => {
    const { retry } = this;
    this.clear();
    retry?.();
  });
  node = element("div", { class: "error-notice" }, this.text, this.retryButton);
  /** @type {(() => void) | undefined} */ retry;

  constructor() {
    this.clear();
  }

  /** @param {unknown} error @param {() => void} [retry] It is offered only for a `LoadError`. */
  show(error, retry) {
    const message = error instanceof Error ? error.message : String(error);
    this.text.replaceChildren(...(message ? markedMessage(message) : []));
    this.retry = retry;
    this.retryButton.hidden = !(retry && error instanceof LoadError);
  }

  clear() {
    this.show("");
  }
}
