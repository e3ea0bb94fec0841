// The page that checks a log.

import { keepInAddress } from "web/common/address.js";
import { button, card, controls, element, labelled } from "web/common/dom.js";
import { WrongAnswers } from "web/check/wrong-answers.js";
import { fileButton } from "web/workbench/files.js";
import { addressOfInputs, readingChoice, restoreInputs, textInput } from "web/workbench/inputs.js";
import { Report } from "web/workbench/report.js";
import { Task } from "web/workbench/task.js";

const reading = readingChoice("each record's own", ["documented", "observed"]);
const moreFlags = [
  { input: textInput("with", "gap-probe"), meaning: "errata whose observed side is taken" },
  { input: textInput("without", "dig-stop"), meaning: "errata whose documented side is taken" },
  {
    input: textInput("tolerance", "0.00001"),
    meaning: "how near numbers must be; 0 compares bits",
  },
  { input: textInput("ignore", "scale, effects"), meaning: "fields that are not compared" },
  {
    input: textInput("allow", "party.dig"),
    meaning: "rules and laws that a patch may change, or unjudged",
  },
];
const inputs = [reading, ...moreFlags.map(({ input }) => input)];
const task = new Task();
const report = new Report();
const wrongAnswers = new WrongAnswers();
const fileName = element("h2");
const result = card(fileName, ...task.nodes, report.node);
const folded = element(
  "details",
  {},
  element("summary", {}, "More flags"),
  ...moreFlags.map(({ input, meaning }) =>
    controls(labelled(`--${input.id}`, input), element("span", { class: "hint" }, meaning)),
  ),
);
/** @type {File | null} */
let log = null;

async function check(file = log) {
  if (!file) return;
  log = file;
  result.hidden = false;
  fileName.textContent = file.name;
  report.clear();
  wrongAnswers.clear();
  const flags = Object.fromEntries(inputs.map(({ id, value }) => [id, value]));
  const printed = await task.ask("check", { name: file.name, flags }, file);
  if (!printed) return;
  report.show(printed);
  if (JSON.parse(printed.json).first) await wrongAnswers.show(file, flags, printed.pages);
}

async function checkTheSample() {
  try {
    const response = await fetch("app/check/observed.jsonl");
    await check(new File([await response.blob()], "observed.jsonl"));
  } catch (error) {
    result.hidden = false;
    task.complain(error);
  }
}

const choose = fileButton("Choose a log…", check);
choose.classList.add("main");
result.hidden = true;
document.body.append(
  element(
    "main",
    {},
    element("h1", {}, "Check a log"),
    element(
      "p",
      {},
      "Drop a log of calls on this page, and see whether it does what the model does. The file " +
        "stays on your computer, and may have a logger's other lines in it. ",
      element("a", { href: "how-to/record-play.html" }, "Record play"),
      " says how to get one from the game.",
    ),
    card(
      controls(
        choose,
        button("Try the game's own answers", "Try the game's own answers", checkTheSample),
        labelled("Reading", reading),
      ),
      folded,
    ),
    element("div", { id: "findings" }, result, wrongAnswers.node),
  ),
);
for (const input of inputs) input.addEventListener("change", () => check());
keepInAddress({
  address: () => addressOfInputs(inputs),
  restore: (address) => {
    restoreInputs(inputs, address);
    folded.open = moreFlags.some(({ input }) => input.value);
    check();
  },
});
