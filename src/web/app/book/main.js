// Entry point of every page of the book: the sidebar, syntax highlighting, search and live
// examples.

import { Search } from "web/book/search.js";
import { fitTable } from "web/common/document.js";
import { byId } from "web/common/dom.js";
import { hydrateExample } from "web/example/example.js";
import { WorkbenchClient } from "web/workbench/client.js";

/** On a narrow screen, the menu button opens the sidebar over the page. */
function initSidebarToggle() {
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
  // mdbook ships highlight.js, which defines this global.
  const highlighter = Reflect.get(window, "hljs");
  for (const code of document.querySelectorAll("pre > code[class]")) {
    const language = code.classList[0].replace("language-", "");
    if (highlighter.getLanguage(language)) highlighter.highlightBlock(code);
  }
}

/** Marks the words of the search that led here. */
function markSearchedWords() {
  const words = new URLSearchParams(location.search).get("highlight");
  // mdbook ships mark.js too.
  const Mark = Reflect.get(window, "Mark");
  if (words) new Mark(byId("mdbook-content")).mark(words, { exclude: ["svg *"] });
}

const workbench = new WorkbenchClient();
initSidebarToggle();
highlightCode();
markSearchedWords();
for (const table of document.querySelectorAll("table")) fitTable(table);
new Search(workbench);
for (const example of document.querySelectorAll("pre.example"))
  hydrateExample(/** @type {HTMLElement} */ (example), workbench);
