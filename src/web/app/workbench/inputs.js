// Form inputs that stand for a command's flags and files. No file leaves the browser.

import { button, element } from "web/common/dom.js";

const COPIED_FEEDBACK_MS = 1500;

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

/**
 * @param {string} ownLabel The label of the option that keeps the file's own reading.
 * @param {string[]} others
 */
export function readingSelect(ownLabel, others) {
  return element(
    "select",
    { id: "reading" },
    element("option", { value: "own" }, ownLabel),
    ...others.map((value) => element("option", { value }, value)),
  );
}

/**
 * Converts inputs to URL parameters, keyed by id. Inputs at their defaults are omitted.
 * @param {(HTMLInputElement | HTMLSelectElement)[]} inputs
 */
export function inputsToParams(inputs) {
  const changed = inputs.filter((input) =>
    input instanceof HTMLSelectElement ? input.selectedIndex > 0 : input.value,
  );
  return Object.fromEntries(changed.map(({ id, value }) => [id, value]));
}

/** @param {(HTMLInputElement | HTMLSelectElement)[]} inputs @param {URLSearchParams} params */
export function restoreInputs(inputs, params) {
  for (const input of inputs) {
    input.value = params.get(input.id) ?? "";
    if (input instanceof HTMLSelectElement) input.selectedIndex = Math.max(input.selectedIndex, 0);
  }
}

/**
 * A button that opens a file picker. Also accepts files dropped anywhere on the page.
 * @param {string} text @param {(files: File[]) => void} onFiles It gets one or more.
 */
export function filePickerButton(text, onFiles) {
  const input = element("input", { type: "file", hidden: "" });
  input.addEventListener("change", () => {
    if (input.files?.length) onFiles([...input.files]);
    // Reset, so that choosing the same file again fires another change event.
    input.value = "";
  });
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const highlight = (/** @type {boolean} */ isOn) =>
    document.body.classList.toggle("dragged-over", isOn);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
  document.body.append(input);
  return button(text, text, () => input.click());
}

/** @param {string} name @param {string} text */
export function downloadFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {() => URL} getUrl @param {import("web/workbench/errors.js").ErrorNotice} notice */
export function copyLinkButton(getUrl, notice) {
  const node = button("Copy link", "Copy link", async () => {
    try {
      await navigator.clipboard.writeText(getUrl().href);
      node.textContent = "Copied";
      setTimeout(() => (node.textContent = "Copy link"), COPIED_FEEDBACK_MS);
    } catch {
      notice.show("The browser allows no copying here. The link is this page's address.");
    }
  });
  return node;
}
