// Entry point of playground.html. It lays out the toolbar, the sidebar and the replay.

import { button, buttonGroup, card, controlRow, element, labelled } from "web/common/dom.js";
import { currentUrl, saveToUrl, syncWithUrl } from "web/common/url-state.js";
import { Playground } from "web/playground/playground.js";
import { copyLinkButton, filePickerButton } from "web/workbench/inputs.js";

/**
 * On a narrow screen a panel is above the replay, so it starts collapsed.
 * @param {string} title @param {Node[]} children
 */
function collapsiblePanel(title, ...children) {
  const summary = element("summary", {}, element("h2", {}, title));
  const node = element("details", { class: "card panel" }, summary, ...children);
  node.open = !matchMedia("(max-width: 860px)").matches;
  return node;
}

const playground = new Playground();
const { store, reading, fps, editor, playSearch, runTask, sideTask, replayPane } = playground;

const playButton = button("Take the controls", "Take the controls", () => playground.startGame());
playButton.classList.add("primary");
playButton.title = "Play on from the frame that is shown";

function currentLink() {
  saveToUrl(playground);
  return currentUrl();
}

const toolbar = card(
  controlRow(
    labelled("Scenario", store.select),
    labelled("Reading", reading),
    labelled("Frames a second", fps),
    playButton,
    buttonGroup(
      filePickerButton("Open…", (files) => playground.openFiles(files)),
      button("Download", "Download", () => playground.download()),
      copyLinkButton(currentLink, sideTask.error),
    ),
    store.deleteButton,
  ),
  store.storageWarning,
  store.listError.node,
  playground.loadError.node,
  ...runTask.nodes,
  ...sideTask.nodes,
);
const manualLink = element("a", { href: "scenarios.html", target: "_blank" }, "The manual");
const sidebar = element(
  "div",
  { id: "sidebar", class: "stack" },
  collapsiblePanel(
    "Edit the scenario",
    element("p", { class: "hint" }, "It runs as you type. ", manualLink, " has every key."),
    ...editor.nodes,
  ),
  collapsiblePanel("Can a player make it happen?", playSearch.node),
);
document.body.append(element("div", { id: "playground" }, toolbar, sidebar, replayPane.node));

fps.inputMode = "decimal";
store.select.addEventListener("change", () => {
  const { value } = store.select;
  playground.replaceScenario(() => store.loadOption(value));
});
reading.addEventListener("change", () => playground.scheduleRun(0));
fps.addEventListener("input", () => playground.scheduleRun());

await store.listExamples();
syncWithUrl(playground);
if (!location.hash) playground.restore(new URLSearchParams());
