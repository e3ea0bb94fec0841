// Entry point of every page of the book: the sidebar, syntax highlighting, search and live
// examples.

import { initEntrySearch } from "web/book/search.js";
import { byId } from "web/common/dom.js";
import { throttleHistoryApi } from "web/common/url-state.js";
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

const workbench = new WorkbenchClient();
// mdbook's search updates the URL on every keystroke.
throttleHistoryApi();
initSidebarToggle();
highlightCode();
initEntrySearch(workbench);
for (const example of document.querySelectorAll("pre.example"))
  hydrateExample(/** @type {HTMLElement} */ (example), workbench);
