// Runs one workbench call at a time, with a progress bar, a Stop button and an error message.

import { button, element } from "web/common/dom.js";
import { CancelledError, WorkbenchClient } from "web/workbench/client.js";
import { ErrorNotice } from "web/workbench/errors.js";

/** Progress is shown only after this delay, so that quick calls cause no flicker. */
const PROGRESS_DELAY_MS = 250;

export class Task {
  workbench = new WorkbenchClient();
  progressBar = element("progress", { "aria-label": "Progress" });
  progressText = element("span");
  progressRow = element(
    "div",
    { class: "task controls", hidden: "" },
    this.progressBar,
    button("Stop", "Stop", () => this.workbench.stop(new Error("Stopped."))),
    this.progressText,
  );
  error = new ErrorNotice();
  nodes = [this.progressRow, this.error.node];

  /**
   * Cancels any previous call and makes this one. On failure, shows the error and returns null.
   * @param {string} name @param {object} request
   * @param {{file?: Blob, retry?: () => void}} options
   */
  async run(name, request, { file, retry } = {}) {
    this.cancel();
    this.progressBar.removeAttribute("value");
    this.progressText.textContent = "";
    const timer = setTimeout(() => (this.progressRow.hidden = false), PROGRESS_DELAY_MS);
    try {
      return await this.workbench.call(name, request, {
        file,
        onProgress: ({ share, words }) => {
          this.progressBar.value = share;
          this.progressText.textContent = words;
        },
      });
    } catch (error) {
      if (!(error instanceof CancelledError)) this.error.show(error, retry);
      return null;
    } finally {
      clearTimeout(timer);
      if (this.progressRow.matches(":focus-within")) this.error.text.focus();
      this.progressRow.hidden = true;
    }
  }

  cancel() {
    if (this.workbench.isBusy) this.workbench.stop();
    this.error.clear();
  }
}
