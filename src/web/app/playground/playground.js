// What the playground does: it keeps the editor, the replay and the address in step.

import { currentAddress, pushAddress, writeAddress } from "web/common/address.js";
import { Editor } from "web/playground/editor.js";
import { Finder } from "web/playground/finder.js";
import { Game } from "web/playground/game.js";
import { Source } from "web/playground/source.js";
import { Theatre } from "web/playground/theatre.js";
import { download } from "web/workbench/files.js";
import { addressOfInputs, readingChoice, restoreInputs, textInput } from "web/workbench/inputs.js";
import { Task } from "web/workbench/task.js";

const MILLISECONDS_AFTER_TYPING = 300;

export class Playground {
  source = new Source();
  reading = readingChoice("the scenario's own", ["documented", "observed", "both"]);
  fps = textInput("fps", "its own");
  editor = new Editor((text) => this.takeTyping(text));
  finder = new Finder(
    () => this.edited,
    ({ scenario, frame, follower }) =>
      this.replace(() => this.source.takeNewText(scenario), { frame: String(frame), follower }),
  );
  inputs = [this.reading, this.fps, ...this.finder.inputs];
  theatre = new Theatre(() => writeAddress(this));
  task = new Task();
  /** For a game or a download, which must not stop a run, nor be stopped by one. */
  errand = new Task();
  typing = 0;
  /** Until a link has been opened, and during a game, the address stays as it is. */
  isOpening = true;
  /** @type {Game | null} */ game = null;
  /** The hash of the address at which the game began. */
  gameHash = "";

  /** As src/web/wasm/src/scenario.rs takes it. */
  get edited() {
    const { name, text } = this.source;
    return { name, text, reading: this.reading.value, fps: this.fps.value };
  }

  address() {
    if (this.isOpening || this.game)
      return Object.fromEntries(new URLSearchParams(currentAddress().hash.slice(1)));
    return { ...addressOfInputs(this.inputs), ...this.theatre.moment, ...this.source.address };
  }

  /** @param {URLSearchParams} address */
  async restore(address) {
    // Going back one step only ends the game, and what was played takes the editor.
    if (this.game && location.hash === this.gameHash) return;
    this.isOpening = true;
    restoreInputs(this.inputs, address);
    if (!(await this.load(() => this.source.restore(address)))) return this.theatre.markStale(true);
    if (!(await this.watch(address))) return;
    if (!address.has("frame")) this.theatre.play();
    this.theatre.takeTheKeys();
  }

  /** Says whether there is a new text. @param {() => Promise<void>} take */
  async load(take) {
    clearTimeout(this.typing);
    this.finder.clear();
    try {
      await take();
    } catch (error) {
      this.task.complain(error);
      return false;
    }
    this.editor.show(this.source.text);
    return true;
  }

  /**
   * Puts another scenario in the editor. The browser's Back button brings the last one back.
   * @param {() => Promise<void>} take @param {Record<string, string>} [moment]
   */
  async replace(take, moment) {
    this.addHistoryEntry();
    await this.loadAndWatch(take, moment);
  }

  /**
   * @param {() => Promise<void>} take
   * @param {Record<string, string>} [moment] What to look at. Without one, it plays from the start.
   */
  async loadAndWatch(take, moment) {
    if (!(await this.load(take))) return;
    if ((await this.watch(new URLSearchParams(moment))) && !moment) this.theatre.play();
  }

  addHistoryEntry() {
    writeAddress(this);
    pushAddress(currentAddress());
  }

  /** @param {File} file */
  async open(file) {
    const text = await this.task.ask("open", { name: file.name }, file);
    if (text !== null) await this.replace(() => this.source.takeNewText(text, file.name));
  }

  async download() {
    const text = await this.errand.ask("saved", this.edited);
    if (text !== null) download(this.source.name, text);
  }

  /** @param {string} text */
  takeTyping(text) {
    this.isOpening = false;
    this.source.takeTyping(text).then(() => writeAddress(this));
    this.watchSoon();
  }

  watchSoon(milliseconds = MILLISECONDS_AFTER_TYPING) {
    this.finder.clear();
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.watch(), milliseconds);
  }

  /**
   * Runs the scenario, and says whether there is a replay of it.
   * @param {URLSearchParams} [moment] What to look at, unless it is to be the same as now.
   */
  async watch(moment) {
    this.errand.trouble.textContent = "";
    const watched = await this.task.ask("watch", this.edited);
    // A later request has taken this one's place.
    if (this.task.workbench.isBusy) return false;
    this.editor.complain(watched?.error, watched?.warnings ?? []);
    if (!watched?.replay) this.theatre.markStale(true);
    else if (moment) this.theatre.show(watched, moment);
    else this.theatre.update(watched);
    this.isOpening = false;
    writeAddress(this);
    return Boolean(watched?.replay);
  }

  /** Lets the user play on from the frame that is shown. */
  async takeTheControls() {
    this.finder.clear();
    const playback = this.theatre.view?.playback;
    playback?.goToFrame(playback.frame);
    const seconds = playback?.viewing.seconds ?? 0;
    const data = await this.errand.ask("take_over", { ...this.edited, seconds });
    if (!data) return;

    const game = new Game(this.errand.workbench, data, playback?.viewing.follower ?? 0);
    // So that going back, as a swipe on a phone does, ends the game and keeps what was played.
    this.addHistoryEntry();
    this.gameHash = currentAddress().hash;
    const { name } = this.source;
    this.game = game;
    const trouble = await game.play(document.body).catch((error) => error);
    const played = game.isWorthKeeping && (await this.errand.ask("played", {}));
    this.game = null;
    this.errand.workbench.stop();
    if (played && currentAddress().hash !== this.gameHash) {
      // The user has gone to another link, whose scenario stays in the editor.
      this.source.keep(name, played);
    } else if (played) {
      if (game.endedByNavigation) this.addHistoryEntry();
      // It stands at the end, from where another game would go on.
      const moment = { ...game.playback.address(), frame: "Infinity" };
      await this.loadAndWatch(() => this.source.takeNewText(played), moment);
    }
    if (trouble) this.errand.complain(trouble);
    this.theatre.takeTheKeys();
  }
}
