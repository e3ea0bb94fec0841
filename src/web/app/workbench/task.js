// Work that may take long: its progress, a button that stops it, and what went wrong.

import { button, element } from "web/common/dom.js";
import { Stopped, Workbench } from "web/workbench/client.js";

/** Quick work should not make the page flicker. */
const MILLISECONDS_UNSHOWN = 250;

export class Task {
  workbench = new Workbench();
  bar = element("progress", { "aria-label": "Progress" });
  words = element("span");
  running = element(
    "div",
    { class: "task", hidden: "" },
    this.bar,
    button("Stop", "Stop", () => this.workbench.stop(new Error("Stopped."))),
    this.words,
  );
  trouble = element("pre", { class: "trouble", role: "alert", tabindex: -1 });
  nodes = [this.running, this.trouble];

  /**
   * Takes the place of the request before it. Gives null if there is no answer, and shows why.
   * @param {string} name @param {object} request @param {Blob} [file]
   */
  async ask(name, request, file) {
    this.cancel();
    this.bar.removeAttribute("value");
    this.words.textContent = "";
    const showing = setTimeout(() => (this.running.hidden = false), MILLISECONDS_UNSHOWN);
    try {
      return await this.workbench.ask(name, request, {
        file,
        onProgress: ({ share, words }) => {
          this.bar.value = share;
          this.words.textContent = words;
        },
      });
    } catch (error) {
      if (!(error instanceof Stopped)) this.complain(error);
      return null;
    } finally {
      clearTimeout(showing);
      if (this.running.matches(":focus-within")) this.trouble.focus();
      this.running.hidden = true;
    }
  }

  cancel() {
    if (this.workbench.isBusy) this.workbench.stop();
    this.trouble.textContent = "";
  }

  /** @param {unknown} error */
  complain(error) {
    this.trouble.textContent = error instanceof Error ? error.message : String(error);
  }
}
