// The inputs that stand for a command's flags.

import { element } from "web/common/dom.js";

/** @param {string} id @param {string} placeholder */
export function textInput(id, placeholder) {
  return element("input", {
    id,
    type: "text",
    placeholder,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
  });
}

/** @param {string} own What to call the reading that a file has. @param {string[]} others */
export function readingChoice(own, others) {
  return element(
    "select",
    { id: "reading" },
    element("option", { value: "own" }, own),
    ...others.map((value) => element("option", { value }, value)),
  );
}

/**
 * Some inputs as a part of a page's address, by their ids. Those that are untouched are left out.
 * @param {(HTMLInputElement | HTMLSelectElement)[]} inputs
 */
export function addressOfInputs(inputs) {
  const touched = inputs.filter((input) =>
    input instanceof HTMLSelectElement ? input.selectedIndex > 0 : input.value,
  );
  return Object.fromEntries(touched.map(({ id, value }) => [id, value]));
}

/** @param {(HTMLInputElement | HTMLSelectElement)[]} inputs @param {URLSearchParams} address */
export function restoreInputs(inputs, address) {
  for (const input of inputs) {
    input.value = address.get(input.id) ?? "";
    if (input instanceof HTMLSelectElement) input.selectedIndex = Math.max(input.selectedIndex, 0);
  }
}
