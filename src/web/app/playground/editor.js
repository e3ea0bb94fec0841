// The scenario editor: a textarea with line numbers, and its errors and warnings.

import { button, element } from "web/common/dom.js";

/** @typedef {{line: number, text: string}} Diagnostic */

const MAX_WARNINGS = 20;

export class Editor {
  textarea = element("textarea", {
    id: "text",
    "aria-label": "The scenario, in TOML",
    "aria-describedby": "diagnostics",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  lineNumbers = element("pre");
  /** A highlight behind each line that has a diagnostic. */
  lineHighlights = element("div");
  backdrop = element(
    "div",
    { class: "backdrop", "aria-hidden": "true" },
    this.lineHighlights,
    this.lineNumbers,
  );
  diagnostics = element("ul", { id: "diagnostics", class: "stack", "aria-live": "polite" });
  nodes = [element("div", { class: "editor" }, this.backdrop, this.textarea), this.diagnostics];

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.textarea.addEventListener("input", () => {
      this.updateLineNumbers();
      onEdit(this.textarea.value);
    });
    this.textarea.addEventListener("scroll", () => this.syncScroll());
  }

  /** @param {string} text */
  setText(text) {
    this.textarea.value = text;
    this.textarea.scrollTop = 0;
    this.updateLineNumbers();
    this.showDiagnostics(null, []);
  }

  updateLineNumbers() {
    const lines = this.textarea.value.split("\n");
    this.lineNumbers.textContent = lines.map((_, index) => index + 1).join("\n");
    this.syncScroll();
  }

  syncScroll() {
    this.backdrop.style.translate = `0 ${-this.textarea.scrollTop}px`;
  }

  /** @param {Diagnostic | null} error @param {Diagnostic[]} warnings */
  showDiagnostics(error, warnings) {
    const kind = error ? "error" : "warning";
    const shown = error ? [error] : warnings.slice(0, MAX_WARNINGS);
    this.textarea.ariaInvalid = String(Boolean(error));
    this.lineHighlights.replaceChildren(
      ...shown.map(({ line }) => element("div", { class: kind, style: `--line-number: ${line}` })),
    );
    this.diagnostics.replaceChildren(
      ...shown.map(({ line, text }) =>
        element(
          "li",
          { class: kind },
          element("pre", {}, `${kind}: ${text}`),
          button("Go there", `Go to line ${line}`, () => this.selectLine(line)),
        ),
      ),
    );
    const hiddenCount = warnings.length - MAX_WARNINGS;
    if (hiddenCount > 0) this.diagnostics.append(element("li", {}, `and ${hiddenCount} more`));
  }

  /** @param {number} line One-based. */
  selectLine(line) {
    const { textarea } = this;
    const lines = textarea.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    textarea.focus();
    textarea.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    textarea.scrollTop = (textarea.scrollHeight * line) / lines.length - textarea.clientHeight / 2;
  }
}
