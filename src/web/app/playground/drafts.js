// The user's own scenarios, kept in localStorage. The browser's history cannot be trusted with them,
// since a new entry discards those ahead of it.

/** @typedef {{id: string, name: string, text: string, savedAt: number}} Draft */

/** Each draft has its own key, so that two tabs never overwrite each other's. */
const KEY_PREFIX = "followspec.draft.";

/** @returns {Draft[]} */
function readStored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key]));
  } catch {
    // The user has blocked storage. `save` finds that out too, and it is reported from there.
    return [];
  }
}

export class Drafts {
  /** Those that storage refused, because it is full or blocked. @type {Map<string, Draft>} */
  unstored = new Map();

  /** The newest comes first. */
  all() {
    const stored = readStored().filter(({ id }) => !this.unstored.has(id));
    return [...stored, ...this.unstored.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** The id of a draft that has just this name and text. @param {string} name @param {string} text */
  find(name, text) {
    return this.all().find((draft) => draft.name === name && draft.text === text)?.id;
  }

  /**
   * Returns the draft's id.
   * @param {string} name @param {string} text @param {string} id A draft to overwrite.
   */
  save(name, text, id = KEY_PREFIX + Math.random().toString(36).slice(2)) {
    const draft = { id, name, text, savedAt: Date.now() };
    try {
      localStorage.setItem(id, JSON.stringify(draft));
      this.unstored.delete(id);
    } catch {
      this.unstored.set(id, draft);
    }
    return id;
  }

  /** @param {string} id */
  delete(id) {
    this.unstored.delete(id);
    if (readStored().some((draft) => draft.id === id)) localStorage.removeItem(id);
  }
}
