// The inputs of an example.

import { button, element } from "web/common/dom.js";
import { InputRow } from "web/example/input-row.js";
import { ReadingChooser } from "web/example/reading.js";

/** @import { FormInput, LiveAnswer } from "web/example/data.js" */
/** @import { Edits } from "web/example/edits.js" */

export class Form {
  /** @type {Map<string, InputRow>} */
  rows = new Map();
  list = element("div");
  /** For the mistakes of a link, which belong to no control. */
  strays = element("p", { class: "refusal", role: "alert" });

  /**
   * @param {LiveAnswer} first
   * @param {string[]} names The inputs to show. Those that a link has changed are shown too.
   * @param {Edits} edits @param {() => void} onChange
   */
  constructor(first, names, edits, onChange) {
    this.edits = edits;
    this.onChange = onChange;
    for (const input of first.inputs)
      if (names.includes(input.name) || edits.inputs.has(input.name)) this.add(input);
    this.reading = new ReadingChooser(first.errata, (observed) => {
      edits.reading = observed;
      onChange();
    });
    this.reset = button("Reset", "Reset the example", () => {
      edits.clear();
      onChange();
    });
    const others = this.rows.size < first.inputs.length ? this.otherInputs(first.inputs) : "";
    const tools = element("div", { class: "more" }, others, this.reset);
    this.node = element("div", { class: "form" }, this.list, this.reading.node, tools, this.strays);
  }

  /** @param {FormInput} input */
  add(input) {
    const row = new InputRow(input, (texts) => {
      this.edits.inputs.set(input.name, texts);
      this.onChange();
    });
    this.rows.set(input.name, row);
    this.list.append(row.node);
  }

  /**
   * Arrow keys change a closed list at each step, so a choice counts only with the button.
   * @param {FormInput[]} inputs
   */
  otherInputs(inputs) {
    const select = element(
      "select",
      { "aria-label": "Another input" },
      new Option("Another input…", ""),
    );
    select.append(...inputs.map(({ name }) => new Option(name)));
    const add = button("Add", "Add this input", () => {
      const input = inputs.find(({ name }) => name === select.value);
      if (input && !this.rows.has(input.name)) this.add(input);
      select.value = "";
      this.onChange();
    });
    return element("span", {}, select, add);
  }

  /** @param {LiveAnswer} answer */
  show({ inputs, errata, refusals }) {
    for (const input of inputs) {
      const refusal = refusals.find(({ name }) => name === input.name)?.cause ?? "";
      this.rows.get(input.name)?.show(input, this.edits.inputs.get(input.name), refusal);
    }
    const strays = refusals.filter(({ name }) => !this.rows.has(name));
    this.strays.textContent = strays
      .map(({ cause }) => `Left out of the link: ${cause}.`)
      .join(" ");
    this.reading.show(errata);
    this.reset.ariaDisabled = String(this.edits.isEmpty);
  }

  /** Whether a control holds something that could not be read. @param {LiveAnswer} answer */
  hasMistake({ refusals }) {
    return refusals.some(({ name }) => this.rows.has(name));
  }
}
