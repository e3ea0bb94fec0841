// The control of one input of a call, with a place for what is wrong with it.

import { element } from "web/common/dom.js";

/** @import { FormInput } from "web/example/data.js" */

let rowsMade = 0;

export class InputRow {
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  controls = [];

  /** @param {FormInput} input @param {(texts: string[]) => void} onEdit */
  constructor({ name, meaning }, onEdit) {
    this.id = `input-${rowsMade++}`;
    this.values = element("span", { class: "values" });
    this.message = element("p", { class: "refusal", id: `${this.id}-refusal`, role: "alert" });
    // On a phone, a long name breaks after its dot.
    const pieces = name.split(/(?<=\.)/).flatMap((piece) => [piece, element("wbr")]);
    const label = element("label", { for: this.id, title: meaning }, ...pieces);
    this.node = element(
      "div",
      { class: "input", "data-name": name },
      label,
      this.values,
      this.message,
    );
    this.values.addEventListener("input", () => onEdit(this.controls.map(textOf)));
  }

  /**
   * @param {FormInput} input
   * @param {string[] | undefined} typed What the reader has made of it, which stays as it is.
   * @param {string} refusal
   */
  show(input, typed, refusal) {
    if (this.controls.length !== input.texts.length || !this.values.firstChild) this.build(input);
    this.controls.forEach((control, axis) => {
      const text = (typed ?? input.texts)[axis] ?? "";
      if (isCheckbox(control)) control.checked = text === "true";
      else if (control !== document.activeElement || !typed) control.value = text;
      control.ariaInvalid = String(Boolean(refusal));
    });
    this.node.classList.toggle("edited", Boolean(typed));
    this.message.textContent = refusal;
  }

  /** @param {FormInput} input */
  build({ name, choices, texts }) {
    this.controls = texts.map((_, axis) => {
      const control = controlFor(choices);
      control.ariaLabel = texts.length > 1 ? `${name} ${"xyz"[axis]}` : name;
      control.setAttribute("aria-describedby", this.message.id);
      if (axis === 0) control.id = this.id;
      return control;
    });
    this.values.replaceChildren(...(texts.length ? this.controls : ["absent"]));
  }
}

/** @param {string[]} choices */
function controlFor(choices) {
  if (choices.includes("true")) return element("input", { type: "checkbox" });
  if (choices.length) return element("select", {}, ...choices.map((text) => new Option(text)));
  // A number box would refuse NaN, and would not hand over what it cannot read.
  return element("input", { type: "text", autocomplete: "off", spellcheck: "false" });
}

/** @param {HTMLElement} control @returns {control is HTMLInputElement & {type: "checkbox"}} */
function isCheckbox(control) {
  return control instanceof HTMLInputElement && control.type === "checkbox";
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function textOf(control) {
  return isCheckbox(control) ? String(control.checked) : control.value;
}
