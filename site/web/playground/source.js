// Which scenario the playground has: one of the examples, or the user's own text.

import { element } from "web/common/dom.js";
import { pack, unpack } from "web/playground/packing.js";

const FIRST_EXAMPLE = "examples/scenarios/ledge.toml";
const NAMELESS = "scenario.toml";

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
  own = element("option", { value: "", hidden: "" });
  choice = element("select", { id: "example" }, this.own);

  async listExamples() {
    const paths = (await fetchText("app/playground/examples.txt")).trim().split("\n");
    for (const [shelf, label] of Object.entries(SHELVES)) {
      const options = paths
        .filter((path) => split(path).folder === shelf)
        .map((value) => element("option", { value }, split(value).name.replace(/\.toml$/, "")));
      this.choice.append(element("optgroup", { label }, ...options));
    }
  }

  /** @param {string} path */
  async takeExample(path) {
    if (!path || ![...this.choice.options].some(({ value }) => value === path))
      throw new Error(`The link asks for ${path}, which is not one of the examples.`);
    this.text = await fetchText(path);
    this.name = split(path).name;
    this.address = { example: path };
    this.choice.value = path;
  }

  /** @param {string} text @param {string} name */
  async takeText(text, name = this.name) {
    Object.assign(this, { text, name });
    this.own.textContent = `your ${name}`;
    this.choice.value = "";
    const scenario = await pack(text);
    if (this.text === text) this.address = { name, scenario };
  }

  /** @param {URLSearchParams} address */
  async restore(address) {
    const packed = address.get("scenario");
    if (packed === null) await this.takeExample(address.get("example") ?? FIRST_EXAMPLE);
    else await this.takeText(await unpack(packed), address.get("name") || NAMELESS);
  }
}
