// Entry point of check.html, which runs `followspec check` on a log in the browser and lists its
// mismatches.

import { WrongAnswerList } from "web/check/wrong-answers.js";
import { button, card, controlRow, disclosure, element, labelled } from "web/common/dom.js";
import { saveToUrl, syncWithUrl } from "web/common/url-state.js";
import {
  filePickerButton,
  inputsToParams,
  readingSelect,
  restoreInputs,
  textInput,
} from "web/workbench/inputs.js";
import { fetchBlob } from "web/workbench/loading.js";
import { ReportView } from "web/workbench/report.js";
import { Task } from "web/workbench/task.js";
/** @import { UrlState } from "web/common/url-state.js" */

const reading = readingSelect("each record's own", ["documented", "observed"]);
const flagInputs = [
  { input: textInput("with", "gap-probe"), description: "errata whose observed side is taken" },
  { input: textInput("without", "dig-stop"), description: "errata whose documented side is taken" },
  {
    input: textInput("tolerance", "0.00001"),
    description: "how near numbers must be; 0 compares bits",
  },
  { input: textInput("ignore", "scale, effects"), description: "fields that are not compared" },
  {
    input: textInput("allow", "party.dig"),
    description: "rules and laws that a patch may change, or unjudged",
  },
];
const inputs = [reading, ...flagInputs.map(({ input }) => input)];
const task = new Task();
const report = new ReportView();
const wrongAnswers = new WrongAnswerList(task.workbench);
const fileName = element("h2");
/** When several logs are dropped together, a button for each. */
const logChoice = controlRow();
const result = card(logChoice, fileName, ...task.nodes, report.node);
const flagsPanel = disclosure(
  "More options",
  ...flagInputs.map(({ input, description }) =>
    controlRow(
      // The workbench's messages name a control in the same way.
      labelled(input.id[0].toUpperCase() + input.id.slice(1), input),
      element("span", { class: "hint" }, description),
    ),
  ),
);
/** @type {File | null} */
let logFile = null;
/** Incremented for each result, so that a slow fetch cannot replace a newer one. */
let version = 0;
/** The user's own reading, while the sample's stands in its place. @type {string | null} */
let readingBeforeSample = null;

/** @type {UrlState} */
const urlState = {
  toParams: () => inputsToParams(inputs),
  restore: (params) => {
    restoreInputs(inputs, params);
    flagsPanel.open = flagInputs.some(({ input }) => input.value);
    check();
  },
};

/** @param {string} name */
function beginResult(name) {
  task.cancel();
  result.hidden = false;
  fileName.textContent = name;
  report.clear();
  wrongAnswers.clear();
  return ++version;
}

/** @param {Record<string, string>} fitting The values of the controls that choose a reading. */
function fittingReadingButton(fitting) {
  const text = "Use the reading that fits";
  return button(text, text, () => {
    const values = { ...urlState.toParams(), with: "", without: "", ...fitting };
    urlState.restore(new URLSearchParams(values));
  });
}

async function check(file = logFile) {
  if (!file) return;
  logFile = file;
  beginResult(file.name);
  const flags = Object.fromEntries(inputs.map(({ id, value }) => [id, value]));
  const output = await task.run("check", { name: file.name, flags }, { file, retry: check });
  if (!output) return;
  report.show(output.report, ...(output.fitting ? [fittingReadingButton(output.fitting)] : []));
  if (output.wrong) await wrongAnswers.show(output.wrong, output.kept, output.report.pages);
}

/** @param {File[]} files */
function checkOwnLogs(files) {
  reading.value = readingBeforeSample ?? reading.value;
  readingBeforeSample = null;
  saveToUrl(urlState);
  const note = `${files.length} logs were dropped, and one is checked at a time:`;
  const buttons = files.map((file) => button(file.name, `Check ${file.name}`, () => check(file)));
  logChoice.replaceChildren(element("p", { role: "status" }, note), ...buttons);
  logChoice.hidden = files.length === 1;
  check(files[0]);
}

async function checkSample() {
  const name = "observed.jsonl";
  const own = beginResult(name);
  logFile = null;
  logChoice.hidden = true;
  // These are the observed build's answers, and their records name no reading.
  readingBeforeSample ??= reading.value;
  reading.value = "observed";
  saveToUrl(urlState);
  try {
    const blob = await fetchBlob(`app/check/${name}`);
    if (own === version) await check(new File([blob], name));
  } catch (error) {
    if (own === version) task.error.show(error, checkSample);
  }
}

const chooseButton = filePickerButton("Choose a log…", checkOwnLogs);
chooseButton.classList.add("primary");
result.hidden = logChoice.hidden = true;
document.body.append(
  element(
    "main",
    { class: "stack" },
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
      controlRow(
        chooseButton,
        button("Try the game's own answers", "Try the game's own answers", checkSample),
        labelled("Reading", reading),
      ),
      flagsPanel,
    ),
    element("div", { id: "findings" }, result, wrongAnswers.node),
  ),
);
reading.addEventListener("change", () => (readingBeforeSample = null));
for (const input of inputs) input.addEventListener("change", () => check());
syncWithUrl(urlState);
