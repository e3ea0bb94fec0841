// Which scenario the playground has: one of the examples, or the user's own text, which is also
// kept as a draft.

import { button, element } from "web/common/dom.js";
import { Drafts } from "web/playground/drafts.js";
import { pack, unpack } from "web/playground/packing.js";

const FIRST_EXAMPLE = "examples/scenarios/ledge.toml";
const NAMELESS = "scenario.toml";
const DRAFT_TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });
const STORAGE_WARNING =
  "The browser's storage is full or blocked, so some drafts last only while this page is open. " +
  "Download those that you want to keep.";

/** The folders of the examples, in the order in which they are offered. */
const SHELVES = {
  "examples/scenarios": "Scenarios",
  "examples/plays": "Places to play in",
  "examples/plays/quirks": "Plays that show a quirk",
};

/** @param {string} path */
async function fetchText(path) {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status}).`);
  return response.text();
}

/** @param {string} path */
function split(path) {
  const slash = path.lastIndexOf("/");
  return { folder: path.slice(0, slash), name: path.slice(slash + 1) };
}

export class Source {
  name = NAMELESS;
  text = "";
  /** What says as much in a link. @type {Record<string, string>} */
  address = {};
  /** The path of the example that has this text, if any. @type {string | undefined} */
  example;
  drafts = new Drafts();
  /** The draft that has this text, if any. @type {string | undefined} */
  draftId;
  /** Typing overwrites only a draft that it began, so a text that was loaded stays as it was. */
  isTyped = false;
  /** Counts the changes of text, so that an example that arrives late replaces no newer one. */
  changes = 0;

  own = element("option", { value: "", hidden: "" });
  draftOptions = element("optgroup", { label: "Your drafts" });
  choice = element("select", { id: "example" }, this.own);
  deleteButton = button("Delete draft", "Delete draft", () => this.deleteDraft());
  storageWarning = element("p", { class: "note", role: "alert" }, STORAGE_WARNING);

  constructor() {
    this.render();
    // Another tab has changed the drafts.
    addEventListener("storage", () => this.render());
    addEventListener("beforeunload", (event) => {
      if (this.drafts.unstored.size) event.preventDefault();
    });
  }

  render() {
    const drafts = this.drafts.all();
    this.draftOptions.replaceChildren(
      ...drafts.map(({ id, name, savedAt }) =>
        element("option", { value: id }, `your ${name}, ${DRAFT_TIME.format(savedAt)}`),
      ),
    );
    // Safari shows a hidden group too.
    if (drafts.length) this.own.after(this.draftOptions);
    else this.draftOptions.remove();
    const draft = drafts.find(({ id }) => id === this.draftId);
    this.own.textContent = `your ${this.name}`;
    this.choice.value = draft?.id ?? this.example ?? "";
    this.deleteButton.hidden = !draft;
    this.storageWarning.hidden = !this.drafts.unstored.size;
  }

  async listExamples() {
    const paths = (await fetchText("app/playground/examples.txt")).trim().split("\n");
    for (const [shelf, label] of Object.entries(SHELVES)) {
      const options = paths
        .filter((path) => split(path).folder === shelf)
        .map((value) => element("option", { value }, split(value).name.replace(/\.toml$/, "")));
      this.choice.append(element("optgroup", { label }, ...options));
    }
  }

  /** @param {string} value That of an option of `choice`. */
  async takeChoice(value) {
    const draft = this.drafts.all().find(({ id }) => id === value);
    if (draft) await this.takeText(draft.text, draft.name, draft.id);
    else await this.takeExample(value);
  }

  /** @param {string} path */
  async takeExample(path) {
    const isListed = [...this.choice.options].some(({ value }) => value === path);
    if (!isListed || !Object.hasOwn(SHELVES, split(path).folder))
      throw new Error(`The link asks for ${path}, which is not one of the examples.`);
    const change = ++this.changes;
    const text = await fetchText(path);
    if (change !== this.changes) return;
    this.text = text;
    this.name = split(path).name;
    this.address = { example: path };
    this.example = path;
    this.draftId = undefined;
    this.isTyped = false;
    this.render();
  }

  /** A file, a game or a found play. @param {string} text @param {string} name */
  takeNewText(text, name = this.name) {
    return this.takeText(text, name, this.keep(name, text));
  }

  /** @param {string} text */
  takeTyping(text) {
    const id = this.drafts.save(this.name, text, this.isTyped ? this.draftId : undefined);
    return this.takeText(text, this.name, id, true);
  }

  /** @param {string} text @param {string} name @param {string | undefined} draftId */
  async takeText(text, name, draftId = this.drafts.find(name, text), isTyped = false) {
    this.changes++;
    Object.assign(this, { text, name, draftId, isTyped, example: undefined });
    this.render();
    const scenario = await pack(text);
    if (this.text === text) this.address = { name, scenario };
  }

  /** Makes sure that there is such a draft, and returns its id. @param {string} name @param {string} text */
  keep(name, text) {
    const id = this.drafts.find(name, text) ?? this.drafts.save(name, text);
    this.render();
    return id;
  }

  /** Its text stays in the editor. */
  deleteDraft() {
    if (this.draftId) this.drafts.delete(this.draftId);
    this.draftId = undefined;
    this.render();
    this.choice.focus();
  }

  /** @param {URLSearchParams} address */
  async restore(address) {
    const packed = address.get("scenario");
    if (packed === null) await this.takeExample(address.get("example") ?? FIRST_EXAMPLE);
    else await this.takeText(await unpack(packed), address.get("name") || NAMELESS);
  }
}
