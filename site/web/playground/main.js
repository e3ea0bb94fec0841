// Puts the playground's page together.

import { keepInAddress, writeAddress } from "web/common/address.js";
import { button, card, controls, element, group, labelled } from "web/common/dom.js";
import { Playground } from "web/playground/playground.js";
import { download, fileButton } from "web/workbench/files.js";

const MILLISECONDS_OF_THANKS = 1500;

const playground = new Playground();
const { source, reading, fps, editor, finder, task, gameTask, theatre } = playground;

const takeOver = button("Take the controls", "Take the controls", () =>
  playground.takeTheControls(),
);
takeOver.classList.add("main");
takeOver.title = "Play on from the frame that is shown";

const copyLink = button("Copy link", "Copy link", async () => {
  writeAddress(playground);
  try {
    await navigator.clipboard.writeText(location.href);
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
      button("Download", "Download", () => download(source.name, source.text)),
      copyLink,
    ),
  ),
  ...task.nodes,
  ...gameTask.nodes,
);
const desk = element(
  "div",
  { id: "desk", class: "stack" },
  card(
    element(
      "h2",
      {},
      "The ",
      element("a", { href: "scenarios.html", target: "_blank" }, "scenario"),
      ", which runs as you type",
    ),
    ...editor.nodes,
  ),
  finder.node,
);
document.body.append(element("div", { id: "playground" }, toolbar, theatre.node, desk));

fps.inputMode = "decimal";
source.choice.addEventListener("change", () => {
  const path = source.choice.value;
  playground.replace(() => source.takeExample(path));
});
for (const input of [reading, fps]) {
  input.addEventListener("change", () => {
    finder.clear();
    playground.watch();
  });
}

await source.listExamples().catch((error) => task.complain(error));
keepInAddress(playground);
if (!location.hash) playground.restore(new URLSearchParams());
