// Replaces a computed example of the book with one that the reader can change.

import { element } from "web/common/dom.js";
import { Edits } from "web/example/edits.js";
import { Form } from "web/example/form.js";
import { Outcome } from "web/example/outcome.js";

/** @import { LiveAnswer } from "web/example/data.js" */
/** @import { Workbench } from "web/workbench/client.js" */

/** @param {HTMLElement} computed src/web/book/generator writes it. @param {Workbench} workbench */
export async function bringToLife(computed, workbench) {
  const { id = "", record, inputs, prefix = "", folded } = computed.dataset;
  const edits = new Edits(prefix);
  /** @returns {Promise<LiveAnswer>} */
  const ask = () => workbench.ask("example", { id, record, ...edits.request() });

  let first;
  try {
    first = await ask();
  } catch (error) {
    const message = `This example cannot be changed. ${/** @type {Error} */ (error).message}`;
    return computed.after(element("p", { class: "refusal", role: "alert" }, message));
  }
  const outcome = new Outcome(id, folded !== undefined);
  const names = inputs?.split(" ") ?? first.inputs.map(({ name }) => name);
  const form = new Form(first, names, edits, update);
  let questions = 0;

  /** @param {LiveAnswer} answer */
  function show(answer) {
    form.show(answer);
    if (form.hasMistake(answer)) outcome.withhold("Mend the marked input to see the answer.");
    else outcome.show(answer);
  }

  async function update() {
    edits.writeAddress();
    const question = ++questions;
    try {
      const answer = await ask();
      if (question === questions) show(answer);
    } catch (error) {
      outcome.withhold(/** @type {Error} */ (error).message);
    }
  }

  show(first);
  const attributes = {
    class: "live",
    role: "group",
    "aria-label": `Example of ${id}`,
    "data-id": id,
  };
  computed.replaceWith(element("div", attributes, form.node, outcome.node));
}
