// Entry point of check.html, which runs `followspec check` on a log in the browser and lists its
// mismatches.

import { button, card, controlRow, disclosure, element, labelled } from "web/common/dom.js";
import { syncWithUrl } from "web/common/url-state.js";
import {
  filePickerButton,
  inputsToParams,
  readingSelect,
  restoreInputs,
  textInput,
} from "web/workbench/inputs.js";
import { ReportView, linkedText } from "web/workbench/report.js";
import { Task } from "web/workbench/task.js";
/** @import { PageUrls } from "web/workbench/client.js" */

const PAGE_SIZE = 50;

/** @param {{heading: string, faults: string, text: string}} mismatch @param {PageUrls} pages */
function mismatchItem({ heading, faults, text }, pages) {
  const summary = element(
    "summary",
    {},
    heading,
    " ",
    element("code", { class: "failed" }, faults),
  );
  return element("li", {}, element("details", {}, summary, linkedText(text, pages)));
}

/** A paginated list of a log's mismatches, each with its explanation. */
class MismatchList {
  task = new Task();
  list = element("ol", { id: "mismatches" });
  moreButton = button("Show more", "Show more", () => this.loadMore());
  node = card(
    element("h2", {}, "Each wrong answer, and why the model answers otherwise"),
    this.list,
    ...this.task.nodes,
    this.moreButton,
  );
  file = new Blob();
  flags = {};
  /** @type {PageUrls} */ pages = {};

  constructor() {
    this.clear();
  }

  clear() {
    this.task.cancel();
    this.list.replaceChildren();
    this.node.hidden = true;
  }

  /** @param {Blob} file @param {Record<string, string>} flags @param {PageUrls} pages */
  async show(file, flags, pages) {
    Object.assign(this, { file, flags, pages });
    this.node.hidden = false;
    await this.loadMore();
  }

  async loadMore() {
    // Request one extra, to learn whether there are more.
    const request = { flags: this.flags, offset: this.list.children.length, limit: PAGE_SIZE + 1 };
    /** @type {Parameters<typeof mismatchItem>[0][] | null} */
    const mismatches = await this.task.run("wrong_answers", request, this.file);
    if (!mismatches) return;
    this.list.append(
      ...mismatches.slice(0, PAGE_SIZE).map((mismatch) => mismatchItem(mismatch, this.pages)),
    );
    this.moreButton.hidden = mismatches.length <= PAGE_SIZE;
  }
}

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
const mismatchList = new MismatchList();
const fileName = element("h2");
const result = card(fileName, ...task.nodes, report.node);
const flagsPanel = disclosure(
  "More flags",
  ...flagInputs.map(({ input, description }) =>
    controlRow(labelled(`--${input.id}`, input), element("span", { class: "hint" }, description)),
  ),
);
/** @type {File | null} */
let logFile = null;

async function check(file = logFile) {
  if (!file) return;
  logFile = file;
  result.hidden = false;
  fileName.textContent = file.name;
  report.clear();
  mismatchList.clear();
  const flags = Object.fromEntries(inputs.map(({ id, value }) => [id, value]));
  const output = await task.run("check", { name: file.name, flags }, file);
  if (!output) return;
  report.show(output);
  if (JSON.parse(output.json).first) await mismatchList.show(file, flags, output.pages);
}

async function checkSample() {
  try {
    const response = await fetch("app/check/observed.jsonl");
    await check(new File([await response.blob()], "observed.jsonl"));
  } catch (error) {
    result.hidden = false;
    task.showError(error);
  }
}

const chooseButton = filePickerButton("Choose a log…", check);
chooseButton.classList.add("primary");
result.hidden = true;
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
    element("div", { id: "findings" }, result, mismatchList.node),
  ),
);
for (const input of inputs) input.addEventListener("change", () => check());
syncWithUrl({
  toParams: () => inputsToParams(inputs),
  restore: (params) => {
    restoreInputs(inputs, params);
    flagsPanel.open = flagInputs.some(({ input }) => input.value);
    check();
  },
});
