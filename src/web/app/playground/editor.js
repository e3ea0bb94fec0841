// The scenario editor: a textarea with line numbers, and its errors and warnings.

import { button, element } from "web/common/dom.js";
import { markedMessage } from "web/workbench/errors.js";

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
    visualViewport?.addEventListener("resize", () => this.keepErrorInSight());
    visualViewport?.addEventListener("scroll", () => this.avoidKeyboard());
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
          element("pre", {}, ...markedMessage(`${kind}: ${text}`)),
          button("Go there", `Go to line ${line}`, () => this.selectLine(line)),
        ),
      ),
    );
    const hiddenCount = warnings.length - MAX_WARNINGS;
    if (hiddenCount > 0) this.diagnostics.append(element("li", {}, `and ${hiddenCount} more`));
    // On a narrow screen, the editor's panel starts collapsed.
    if (error) this.textarea.closest("details")?.setAttribute("open", "");
    this.keepErrorInSight();
  }

  /** An error sticks to the bottom of the page, part of which a phone's keyboard may cover. */
  avoidKeyboard() {
    const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
    this.diagnostics.style.bottom = `${Math.max(innerHeight - offsetTop - height, 0)}px`;
  }

  /** Scrolls the page, if the error covers the line that is being typed. */
  keepErrorInSight() {
    this.avoidKeyboard();
    const line = this.lineHighlights.querySelector(".error")?.getBoundingClientRect();
    if (!line || document.activeElement !== this.textarea) return;
    const bottom = Math.min(line.bottom, this.textarea.getBoundingClientRect().bottom);
    scrollBy(0, Math.max(bottom - this.diagnostics.getBoundingClientRect().top, 0));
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
