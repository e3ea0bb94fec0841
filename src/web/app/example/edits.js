// What a reader has changed in one example. It is kept in the page's address, so a link holds it:
// ?followlimit=30&following.position=5_0_0&reading=gap-probe_walk-speed

import { currentAddress, replaceAddress } from "web/common/address.js";

const SEPARATOR = "_";
/** mdbook keeps its search in the address too. */
const MDBOOK_KEYS = ["search", "highlight"];

export class Edits {
  /** The texts of each input that was changed. @type {Map<string, string[]>} */
  inputs = new Map();
  /** The errata whose observed side is taken, if that was changed. @type {string[] | undefined} */
  reading;

  /** @param {string} prefix It sets these edits apart from those of the page's other examples. */
  constructor(prefix) {
    /** @type {string} */
    this.prefix = prefix;
    for (const [key, value] of new URLSearchParams(location.search)) {
      if (!this.owns(key)) continue;
      const name = key.slice(prefix.length);
      if (name === "reading") this.reading = value.split(SEPARATOR).filter(Boolean);
      else this.inputs.set(name, value.split(SEPARATOR));
    }
  }

  /** @param {string} key */
  owns(key) {
    return key.startsWith(this.prefix) && !MDBOOK_KEYS.includes(key);
  }

  get isEmpty() {
    return !this.inputs.size && !this.reading;
  }

  clear() {
    this.inputs.clear();
    this.reading = undefined;
  }

  /** The workbench's words for them. */
  request() {
    return {
      reading: this.reading,
      edits: [...this.inputs].map(([name, texts]) => ({ name, texts })),
    };
  }

  writeAddress() {
    const address = currentAddress();
    const keys = address.searchParams;
    for (const key of [...keys.keys()]) if (this.owns(key)) keys.delete(key);
    for (const [name, texts] of this.inputs) keys.set(this.prefix + name, texts.join(SEPARATOR));
    if (this.reading) keys.set(`${this.prefix}reading`, this.reading.join(SEPARATOR));
    replaceAddress(address);
  }
}
