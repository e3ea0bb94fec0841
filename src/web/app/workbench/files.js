// Files that the user chooses, drops or saves. None of them leaves the browser.

import { button, element } from "web/common/dom.js";

/**
 * A button that chooses a file. One can also be dropped anywhere on the page.
 * @param {string} text @param {(file: File) => void} onFile
 */
export function fileButton(text, onFile) {
  const input = element("input", { type: "file", hidden: "" });
  input.addEventListener("change", () => {
    if (input.files?.length) onFile(input.files[0]);
    // So that the same file can be chosen again, after it has changed.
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
    onFile(event.dataTransfer.files[0]);
  });
  document.body.append(input);
  return button(text, text, () => input.click());
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
