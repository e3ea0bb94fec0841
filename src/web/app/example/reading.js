// The choice of a reading: one of the two whole ones, or erratum by erratum.

import { element } from "web/common/dom.js";

/** @import { TakenSide } from "web/example/data.js" */

export class ReadingChooser {
  /** @param {TakenSide[]} errata @param {(observed: string[]) => void} onChoose */
  constructor(errata, onChoose) {
    const ids = errata.map(({ id }) => id);
    const mixed = element("option", { hidden: "" }, "mixed");
    this.whole = element(
      "select",
      { "aria-label": "reading" },
      new Option("documented"),
      new Option("observed"),
      mixed,
    );
    this.whole.addEventListener("change", () =>
      onChoose(this.whole.value === "observed" ? ids : []),
    );

    this.boxes = ids.map((id) => element("input", { type: "checkbox", value: id }));
    const sides = element(
      "details",
      { class: "errata" },
      element("summary", {}, "Take the observed side of single errata"),
      ...this.boxes.map((box) => element("label", {}, box, box.value)),
    );
    sides.addEventListener("change", () =>
      onChoose(this.boxes.filter((box) => box.checked).map((box) => box.value)),
    );
    const label = element("label", { class: "input" }, element("span", {}, "reading"), this.whole);
    this.node = element("div", { class: "reading" }, label, sides);
    this.node.hidden = !errata.length;
  }

  /** @param {TakenSide[]} errata */
  show(errata) {
    errata.forEach(({ observed }, index) => (this.boxes[index].checked = observed));
    const taken = errata.filter(({ observed }) => observed).length;
    if (taken === 0) this.whole.value = "documented";
    else this.whole.value = taken === errata.length ? "observed" : "mixed";
  }
}
