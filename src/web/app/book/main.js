// What every page of the book runs.

import { searchEntriesToo } from "web/book/search.js";
import { byId } from "web/book/elements.js";
import { throttleOtherScripts } from "web/common/address.js";
import { bringToLife } from "web/example/example.js";
import { Workbench } from "web/workbench/client.js";

/** On a narrow screen, the contents cover the page when they are asked for. */
function foldContents() {
  const menu = byId("menu");
  const close = () => (menu.ariaExpanded = "false");
  menu.addEventListener("click", () => {
    menu.ariaExpanded = String(menu.ariaExpanded === "false");
    document.querySelector("#mdbook-sidebar .active")?.scrollIntoView({ block: "center" });
  });
  byId("mdbook-search-toggle").addEventListener("click", close);
  addEventListener("keydown", (event) => event.key === "Escape" && close());
}

function highlightCode() {
  // mdbook ships highlight.js, which puts itself here.
  const highlighter = Reflect.get(window, "hljs");
  for (const code of document.querySelectorAll("pre > code[class]")) {
    const language = code.classList[0].replace("language-", "");
    if (highlighter.getLanguage(language)) highlighter.highlightBlock(code);
  }
}

const workbench = new Workbench();
// mdbook's search writes the address on every key.
throttleOtherScripts();
foldContents();
highlightCode();
searchEntriesToo(workbench);
for (const example of document.querySelectorAll("pre.example"))
  bringToLife(/** @type {HTMLElement} */ (example), workbench);
