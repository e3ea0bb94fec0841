// The form of a live example: a row for each input of the call, and a picker for the reading.

import { button, element } from "web/common/dom.js";
import { currentUrl } from "web/common/url-state.js";
import { copyLinkButton } from "web/workbench/inputs.js";
import { ErrorNotice } from "web/workbench/errors.js";
/** @import { ErratumSide, ExampleEdits, FormInput, LiveResponse } from "web/example/example.js" */

let nextRowId = 0;

/** The controls of one input of the call, and its error message. */
class InputRow {
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  controls = [];

  /** @param {FormInput} input @param {(texts: string[]) => void} onEdit */
  constructor({ name, meaning }, onEdit) {
    this.id = `input-${nextRowId++}`;
    this.values = element("span", { class: "values" });
    this.errorText = element("p", { class: "input-error", id: `${this.id}-error`, role: "alert" });
    // On a phone, a long name breaks after its dot.
    const pieces = name.split(/(?<=\.)/).flatMap((piece) => [piece, element("wbr")]);
    const label = element("label", { for: this.id, title: meaning }, ...pieces);
    this.node = element(
      "div",
      { class: "input", "data-name": name },
      label,
      this.values,
      this.errorText,
    );
    this.values.addEventListener("input", () => onEdit(this.controls.map(controlValue)));
  }

  /**
   * @param {FormInput} input
   * @param {string[] | undefined} editedTexts The user's text, which is kept as typed.
   * @param {string} error
   */
  show(input, editedTexts, error) {
    if (this.controls.length !== input.texts.length || !this.values.firstChild)
      this.createControls(input);
    this.controls.forEach((control, axis) => {
      const text = (editedTexts ?? input.texts)[axis] ?? "";
      if (isCheckbox(control)) control.checked = text === "true";
      else if (control.value !== text) control.value = text;
      // The stylesheet makes a box as wide as its text.
      control.style.setProperty("--length", String(text.length));
      control.ariaInvalid = String(Boolean(error));
    });
    this.node.classList.toggle("edited", Boolean(editedTexts));
    this.errorText.textContent = error;
  }

  /** @param {FormInput} input */
  createControls({ name, choices, texts }) {
    this.controls = texts.map((_, axis) => {
      const control = createControl(choices);
      control.ariaLabel = texts.length > 1 ? `${name} ${"xyz"[axis]}` : name;
      control.setAttribute("aria-describedby", this.errorText.id);
      if (axis === 0) control.id = this.id;
      return control;
    });
    this.values.replaceChildren(...(texts.length ? this.controls : ["absent"]));
  }
}

/** @param {string[]} choices */
function createControl(choices) {
  if (choices.includes("true")) return element("input", { type: "checkbox" });
  if (choices.length) return element("select", {}, ...choices.map((text) => new Option(text)));
  // Not type="number", which rejects NaN and hides invalid text from scripts.
  return element("input", { type: "text", autocomplete: "off", spellcheck: "false" });
}

/** @param {HTMLElement} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
function isCheckbox(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox";
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function controlValue(control) {
  return isCheckbox(control) ? String(control.checked) : control.value;
}

/** Picks the documented or the observed reading, or a side for each erratum. */
class ReadingPicker {
  /** @param {ErratumSide[]} errata @param {(observed: string[]) => void} onChange */
  constructor(errata, onChange) {
    const ids = errata.map(({ id }) => id);
    const mixed = element("option", { hidden: "" }, "mixed");
    this.select = element(
      "select",
      { "aria-label": "reading" },
      new Option("documented"),
      new Option("observed"),
      mixed,
    );
    this.select.addEventListener("change", () =>
      onChange(this.select.value === "observed" ? ids : []),
    );

    this.checkboxes = ids.map((id) => element("input", { type: "checkbox", value: id }));
    const sides = element(
      "details",
      { class: "errata" },
      element("summary", {}, "Take the observed side of single errata"),
      ...this.checkboxes.map((checkbox) => element("label", {}, checkbox, checkbox.value)),
    );
    sides.addEventListener("change", () =>
      onChange(this.checkboxes.filter(({ checked }) => checked).map(({ value }) => value)),
    );
    const label = element("label", { class: "input" }, element("span", {}, "reading"), this.select);
    this.node = element("div", { class: "reading" }, label, sides);
    this.node.hidden = !errata.length;
  }

  /** @param {ErratumSide[]} errata */
  show(errata) {
    errata.forEach(({ observed }, index) => (this.checkboxes[index].checked = observed));
    const observedCount = errata.filter(({ observed }) => observed).length;
    if (observedCount === 0) this.select.value = "documented";
    else this.select.value = observedCount === errata.length ? "observed" : "mixed";
  }
}

export class ExampleForm {
  /** @type {Map<string, InputRow>} */
  rows = new Map();
  list = element("div");
  /** Errors in URL parameters that match no input. */
  urlErrors = element("p", { class: "input-error", role: "alert" });

  /**
   * @param {LiveResponse} initial
   * @param {string[]} names The inputs to show, besides those that the URL edits.
   * @param {ExampleEdits} edits @param {(edited: string) => void} onChange
   */
  constructor(initial, names, edits, onChange) {
    this.edits = edits;
    this.onChange = onChange;
    for (const input of initial.inputs) if (names.includes(input.name)) this.addRow(input);
    this.reading = new ReadingPicker(initial.errata, (observed) => {
      edits.reading = observed;
      onChange("reading");
    });
    this.resetButton = button("Reset", "Reset the example", () => {
      edits.clear();
      onChange("reset");
    });
    const picker = this.rows.size < initial.inputs.length ? this.inputPicker(initial.inputs) : "";
    const copyError = new ErrorNotice();
    const copyButton = copyLinkButton(currentUrl, copyError);
    const tools = element("div", { class: "form-actions" }, picker, this.resetButton, copyButton);
    this.node = element(
      "div",
      { class: "form" },
      this.list,
      this.reading.node,
      tools,
      copyError.node,
      this.urlErrors,
    );
  }

  /** @param {FormInput} input */
  addRow(input) {
    const row = new InputRow(input, (texts) => {
      this.edits.inputs.set(input.name, texts);
      this.onChange(input.name);
    });
    this.rows.set(input.name, row);
    this.list.append(row.node);
  }

  /**
   * A dropdown that adds an input. It needs a button, since arrow keys change a closed dropdown's
   * value at each step.
   * @param {FormInput[]} inputs
   */
  inputPicker(inputs) {
    const select = element("select", { "aria-label": "Another input" });
    select.append(new Option("Another input…", ""), ...inputs.map(({ name }) => new Option(name)));
    const addButton = button("Add", "Add this input", () => {
      const input = inputs.find(({ name }) => name === select.value);
      if (input && !this.rows.has(input.name)) this.addRow(input);
      select.value = "";
      this.onChange("another input");
    });
    return element("span", {}, select, addButton);
  }

  /** @param {LiveResponse} answer */
  show({ inputs, errata, errors }) {
    for (const input of inputs) {
      if (this.edits.inputs.has(input.name) && !this.rows.has(input.name)) this.addRow(input);
      const error = errors.find(({ name }) => name === input.name)?.cause ?? "";
      this.rows.get(input.name)?.show(input, this.edits.inputs.get(input.name), error);
    }
    const unmatched = errors.filter(({ name }) => !this.rows.has(name));
    this.urlErrors.textContent = unmatched
      .map(({ cause }) => `Left out of the link: ${cause}.`)
      .join(" ");
    this.reading.show(errata);
    this.resetButton.ariaDisabled = String(this.edits.isEmpty);
  }

  /** @param {LiveResponse} answer */
  hasInvalidInput({ errors }) {
    return errors.some(({ name }) => this.rows.has(name));
  }
}
