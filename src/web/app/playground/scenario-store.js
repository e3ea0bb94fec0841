// Holds the playground's current scenario and the menu that selects it. A scenario is either a
// bundled example, or the user's own text, which is saved as a draft and compressed into the URL.

import { button, element } from "web/common/dom.js";
import { ErrorNotice } from "web/workbench/errors.js";
import { fetchBlob } from "web/workbench/loading.js";

/**
 * @typedef {{id: string, name: string, text: string, savedAt: number, searched?: string}} Draft
 *   For a found play, `searched` is the text of the scenario that it was found in.
 */

/** Each draft has its own key, so that two tabs never overwrite each other's. */
const KEY_PREFIX = "followspec.draft.";

/** @returns {Draft[]} */
function readStored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key]));
  } catch {
    // Storage is blocked. `save` will fail too, and that is what shows the warning.
    return [];
  }
}

/**
 * The user's own scenarios, in localStorage. The browser's history alone could lose them, since a
 * new entry discards those ahead of it.
 */
class DraftStore {
  /**
   * Drafts that could not be stored, because storage is full or blocked.
   * @type {Map<string, Draft>}
   */
  inMemory = new Map();

  /** Newest first. */
  all() {
    const stored = readStored().filter(({ id }) => !this.inMemory.has(id));
    return [...stored, ...this.inMemory.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * The id of a draft with exactly this name and text.
   * @param {string} name @param {string} text
   */
  find(name, text) {
    return this.all().find((draft) => draft.name === name && draft.text === text)?.id;
  }

  /**
   * Returns the draft's id.
   * @param {{name: string, text: string, searched?: string}} content
   * @param {string} id A draft to overwrite.
   */
  save(content, id = KEY_PREFIX + Math.random().toString(36).slice(2)) {
    const draft = { id, ...content, savedAt: Date.now() };
    try {
      localStorage.setItem(id, JSON.stringify(draft));
      this.inMemory.delete(id);
    } catch {
      this.inMemory.set(id, draft);
    }
    return id;
  }

  /** @param {string} id */
  delete(id) {
    this.inMemory.delete(id);
    if (readStored().some((draft) => draft.id === id)) localStorage.removeItem(id);
  }
}

/** Deflate (zlib, which has a checksum), then base64url. @param {string} text */
async function compressForUrl(text) {
  const compressed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  let binary = "";
  for (const byte of new Uint8Array(await new Response(compressed).arrayBuffer()))
    binary += String.fromCharCode(byte);
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} compressed */
async function decompressFromUrl(compressed) {
  try {
    const binary = atob(compressed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(text).text();
  } catch {
    throw new Error("The scenario in this link is damaged. Was the link cut short?");
  }
}

const DEFAULT_EXAMPLE = "examples/scenarios/ledge.toml";
const DEFAULT_NAME = "scenario.toml";
const DRAFT_TIME_FORMAT = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "medium",
});
const STORAGE_WARNING =
  "The browser's storage is full or blocked, so some drafts last only while this page is open. " +
  "Download those that you want to keep.";

/** The folders of the examples, in the order in which they are offered. */
const EXAMPLE_FOLDERS = {
  "examples/scenarios": "Scenarios",
  "examples/plays": "Places to play in",
  "examples/plays/quirks": "Plays that show a quirk",
};

/** @param {string} path */
async function fetchText(path) {
  return (await fetchBlob(path)).text();
}

/** @param {string} path */
function splitPath(path) {
  const slash = path.lastIndexOf("/");
  return { folder: path.slice(0, slash), name: path.slice(slash + 1) };
}

/**
 * An example's name, with its folder if another has that name too: a closed menu shows no groups.
 * @param {string} path @param {string[]} paths
 */
function exampleLabel(path, paths) {
  const { folder, name } = splitPath(path);
  const isShared = paths.some((other) => other !== path && splitPath(other).name === name);
  const label = name.replace(/\.toml$/, "");
  return isShared ? `${label} (${splitPath(folder).name})` : label;
}

export class ScenarioStore {
  name = DEFAULT_NAME;
  text = "";
  /** The URL parameters that restore this scenario. @type {Record<string, string>} */
  urlParams = {};
  /** The path of the example that has this text, if any. @type {string | undefined} */
  example;
  drafts = new DraftStore();
  /** The draft that has this text, if any. @type {string | undefined} */
  draftId;
  /** If the text is a found play, the scenario that it was found in. @type {string | undefined} */
  searched;
  /** The paths of the examples, once they have been listed. @type {string[]} */
  examples = [];
  /** Whether typing created the current draft. Only then may typing overwrite it. */
  ownsDraft = false;
  /** Incremented on each change, so that a slow fetch cannot overwrite newer text. */
  version = 0;
  /** Resolves when `urlParams` has caught up with `text`. */
  compression = Promise.resolve();

  customOption = element("option", { value: "", hidden: "" });
  draftOptions = element("optgroup", { label: "Your drafts" });
  select = element("select", { id: "example" }, this.customOption);
  deleteButton = button("Delete draft", "Delete draft", () => this.deleteDraft());
  storageWarning = element("p", { class: "note", role: "alert" }, STORAGE_WARNING);
  listError = new ErrorNotice();

  constructor() {
    this.render();
    // Another tab has changed the drafts.
    addEventListener("storage", () => this.render());
    addEventListener("beforeunload", (event) => {
      if (this.drafts.inMemory.size) event.preventDefault();
    });
  }

  get isFoundPlay() {
    return this.searched !== undefined;
  }

  get searchedText() {
    return this.searched ?? this.text;
  }

  render() {
    const drafts = this.drafts.all();
    this.draftOptions.replaceChildren(
      ...drafts.map(({ id, name, savedAt }) =>
        element("option", { value: id }, `your ${name}, ${DRAFT_TIME_FORMAT.format(savedAt)}`),
      ),
    );
    // Safari shows a hidden group too.
    if (drafts.length) this.customOption.after(this.draftOptions);
    else this.draftOptions.remove();
    const draft = drafts.find(({ id }) => id === this.draftId);
    this.customOption.textContent = `your ${this.name}`;
    this.select.value = draft?.id ?? this.example ?? "";
    this.deleteButton.hidden = !draft;
    this.storageWarning.hidden = !this.drafts.inMemory.size;
  }

  async listExamples() {
    try {
      this.examples = (await fetchText("app/playground/examples.txt")).trim().split("\n");
    } catch (error) {
      return this.listError.show(error, () => this.listExamples());
    }
    for (const [folder, label] of Object.entries(EXAMPLE_FOLDERS)) {
      const options = this.examples
        .filter((path) => splitPath(path).folder === folder)
        .map((value) => element("option", { value }, exampleLabel(value, this.examples)));
      this.select.append(element("optgroup", { label }, ...options));
    }
    this.render();
  }

  /** @param {string} value The value of an option of `select`. */
  async loadOption(value) {
    const draft = this.drafts.all().find(({ id }) => id === value);
    if (draft) await this.setText(draft.text, draft.name, draft.id);
    else await this.loadExample(value);
  }

  /** @param {string} path */
  async loadExample(path) {
    // If the list has not arrived, the example still may.
    const isListed = this.examples.includes(path) || !this.examples.length;
    if (!isListed || !Object.hasOwn(EXAMPLE_FOLDERS, splitPath(path).folder))
      throw new Error(`The link asks for ${path}, which is not one of the examples.`);
    const version = ++this.version;
    const text = await fetchText(path);
    if (version !== this.version) return;
    this.text = text;
    this.name = splitPath(path).name;
    this.urlParams = { example: path };
    this.example = path;
    this.draftId = this.searched = undefined;
    this.ownsDraft = false;
    this.render();
  }

  /**
   * Loads the text of a file, a game or a found play, and saves it as a draft.
   * @param {string} text @param {string} name @param {string} [searched] See `Draft`.
   */
  loadNewText(text, name = this.name, searched = undefined) {
    if (searched === undefined) return this.setText(text, name, this.ensureDraft(name, text));
    const id = this.drafts.save({ name, text, searched }, this.drafts.find(name, text));
    return this.setText(text, name, id);
  }

  /** @param {string} text */
  applyEdit(text) {
    const id = this.drafts.save(
      { name: this.name, text },
      this.ownsDraft ? this.draftId : undefined,
    );
    return this.setText(text, this.name, id, true);
  }

  /** @param {string} text @param {string} name @param {string | undefined} draftId */
  async setText(text, name, draftId = this.drafts.find(name, text), ownsDraft = false) {
    this.version++;
    const searched = this.drafts.all().find(({ id }) => id === draftId)?.searched;
    Object.assign(this, { text, name, draftId, ownsDraft, searched, example: undefined });
    this.render();
    // One at a time, and only the latest text, so that fast typing builds up no backlog.
    this.compression = this.compression.then(async () => {
      if (this.text !== text) return;
      const scenario = await compressForUrl(text);
      if (this.text === text) this.urlParams = { name, scenario };
    });
    await this.compression;
  }

  /**
   * Saves a draft unless an identical one exists, and returns its id.
   * @param {string} name @param {string} text
   */
  ensureDraft(name, text) {
    const id = this.drafts.find(name, text) ?? this.drafts.save({ name, text });
    this.render();
    return id;
  }

  /** Deletes the current draft, but leaves its text in the editor. */
  deleteDraft() {
    if (this.draftId) this.drafts.delete(this.draftId);
    this.draftId = undefined;
    this.render();
    this.select.focus();
  }

  /** @param {URLSearchParams} params */
  async restore(params) {
    const compressed = params.get("scenario");
    if (compressed === null) await this.loadExample(params.get("example") ?? DEFAULT_EXAMPLE);
    else
      await this.setText(await decompressFromUrl(compressed), params.get("name") || DEFAULT_NAME);
  }
}
