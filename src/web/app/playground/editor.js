// The scenario's text, with its errors and warnings at their lines.

import { button, element } from "web/common/dom.js";

/** @typedef {{line: number, text: string}} AtLine */

const MOST_WARNINGS = 20;

export class Editor {
  area = element("textarea", {
    id: "text",
    "aria-label": "The scenario, in TOML",
    "aria-describedby": "complaints",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  numbers = element("pre");
  /** A band behind each line that has a complaint. */
  bands = element("div");
  behind = element("div", { class: "behind", "aria-hidden": "true" }, this.bands, this.numbers);
  complaints = element("ul", { id: "complaints", "aria-live": "polite" });
  nodes = [element("div", { class: "editor" }, this.behind, this.area), this.complaints];

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.area.addEventListener("input", () => {
      this.numberLines();
      onEdit(this.area.value);
    });
    this.area.addEventListener("scroll", () => this.keepLevel());
  }

  /** @param {string} text */
  show(text) {
    this.area.value = text;
    this.area.scrollTop = 0;
    this.numberLines();
    this.complain(null, []);
  }

  numberLines() {
    const lines = this.area.value.split("\n");
    this.numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    this.keepLevel();
  }

  keepLevel() {
    this.behind.style.translate = `0 ${-this.area.scrollTop}px`;
  }

  /** @param {AtLine | null} error @param {AtLine[]} warnings */
  complain(error, warnings) {
    const kind = error ? "error" : "warning";
    const shown = error ? [error] : warnings.slice(0, MOST_WARNINGS);
    this.area.ariaInvalid = String(Boolean(error));
    this.bands.replaceChildren(
      ...shown.map(({ line }) => element("div", { class: kind, style: `--line-number: ${line}` })),
    );
    this.complaints.replaceChildren(
      ...shown.map(({ line, text }) =>
        element(
          "li",
          { class: kind },
          element("pre", {}, `${kind}: ${text}`),
          button("Go there", `Go to line ${line}`, () => this.select(line)),
        ),
      ),
    );
    const unshown = warnings.length - MOST_WARNINGS;
    if (unshown > 0) this.complaints.append(element("li", {}, `and ${unshown} more`));
  }

  /** @param {number} line It counts from 1. */
  select(line) {
    const { area } = this;
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
  }
}
