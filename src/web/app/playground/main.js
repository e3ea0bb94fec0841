// Puts the playground's page together.

import { currentAddress, keepInAddress, writeAddress } from "web/common/address.js";
import { button, card, controls, element, group, labelled } from "web/common/dom.js";
import { Playground } from "web/playground/playground.js";
import { fileButton } from "web/workbench/files.js";

const MILLISECONDS_OF_THANKS = 1500;

/**
 * A card that folds. On a narrow screen it stands above the replay, and so begins folded.
 * @param {string} title @param {Node[]} children
 */
function panel(title, ...children) {
  const summary = element("summary", {}, element("h2", {}, title));
  const node = element("details", { class: "card panel" }, summary, ...children);
  node.open = !matchMedia("(max-width: 860px)").matches;
  return node;
}

const playground = new Playground();
const { source, reading, fps, editor, finder, task, errand, theatre } = playground;

const takeOver = button("Take the controls", "Take the controls", () =>
  playground.takeTheControls(),
);
takeOver.classList.add("main");
takeOver.title = "Play on from the frame that is shown";

const copyLink = button("Copy link", "Copy link", async () => {
  writeAddress(playground);
  try {
    await navigator.clipboard.writeText(currentAddress().href);
    copyLink.textContent = "Copied";
    setTimeout(() => (copyLink.textContent = "Copy link"), MILLISECONDS_OF_THANKS);
  } catch {
    task.complain("The browser allows no copying here. The link is this page's address.");
  }
});

const toolbar = card(
  controls(
    labelled("Scenario", source.choice),
    labelled("Reading", reading),
    labelled("Frames a second", fps),
    takeOver,
    group(
      fileButton("Open…", (file) => playground.game ?? playground.open(file)),
      button("Download", "Download", () => playground.download()),
      copyLink,
    ),
    source.deleteButton,
  ),
  source.storageWarning,
  ...task.nodes,
  ...errand.nodes,
);
const format = element("a", { href: "scenarios.html", target: "_blank" }, "The manual");
const desk = element(
  "div",
  { id: "desk", class: "stack" },
  panel(
    "Edit the scenario",
    element("p", { class: "hint" }, "It runs as you type. ", format, " has every key."),
    ...editor.nodes,
  ),
  panel("Can a player make it happen?", finder.node),
);
document.body.append(element("div", { id: "playground" }, toolbar, desk, theatre.node));

fps.inputMode = "decimal";
source.choice.addEventListener("change", () => {
  const { value } = source.choice;
  playground.replace(() => source.takeChoice(value));
});
reading.addEventListener("change", () => playground.watchSoon(0));
fps.addEventListener("input", () => playground.watchSoon());

await source.listExamples().catch((error) => task.complain(error));
keepInAddress(playground);
if (!location.hash) playground.restore(new URLSearchParams());
