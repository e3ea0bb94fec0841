// The playground's controller. It keeps the editor, the replay and the URL in sync, and starts
// games.

import { currentUrl, pushUrl, saveToUrl } from "web/common/url-state.js";
import { Editor } from "web/playground/editor.js";
import { Game } from "web/playground/game.js";
import { PlaySearch } from "web/playground/play-search.js";
import { ReplayPane } from "web/playground/replay-pane.js";
import { ScenarioStore } from "web/playground/scenario-store.js";
import {
  downloadFile,
  inputsToParams,
  readingSelect,
  restoreInputs,
  textInput,
} from "web/workbench/inputs.js";
import { Task } from "web/workbench/task.js";

const DEBOUNCE_MS = 300;

export class Playground {
  store = new ScenarioStore();
  reading = readingSelect("the scenario's own", ["documented", "observed", "both"]);
  fps = textInput("fps", "its own");
  editor = new Editor((text) => this.onEdit(text));
  playSearch = new PlaySearch(
    () => this.scenarioRequest,
    ({ scenario, frame, follower }) =>
      this.replaceScenario(() => this.store.loadNewText(scenario), {
        frame: String(frame),
        follower,
      }),
  );
  inputs = [this.reading, this.fps, ...this.playSearch.inputs];
  replayPane = new ReplayPane(() => saveToUrl(this));
  runTask = new Task();
  /** Games and downloads get their own worker, so that they and runs do not cancel each other. */
  sideTask = new Task();
  debounceTimer = 0;
  /** True while the state is being restored from the URL, which must not be overwritten. */
  isRestoring = true;
  /** @type {Game | null} */ game = null;
  /** The URL's hash when the game began. */
  gameHash = "";

  /** The scenario and its options, as src/web/wasm expects them. */
  get scenarioRequest() {
    const { name, text } = this.store;
    return { name, text, reading: this.reading.value, fps: this.fps.value };
  }

  toParams() {
    if (this.isRestoring || this.game)
      return Object.fromEntries(new URLSearchParams(currentUrl().hash.slice(1)));
    return {
      ...inputsToParams(this.inputs),
      ...this.replayPane.viewParams,
      ...this.store.urlParams,
    };
  }

  /** @param {URLSearchParams} params */
  async restore(params) {
    // Back during a game only ends it. `startGame` then loads the recorded scenario.
    if (this.game && location.hash === this.gameHash) return;
    this.isRestoring = true;
    restoreInputs(this.inputs, params);
    if (!(await this.load(() => this.store.restore(params)))) return this.replayPane.setStale(true);
    if (!(await this.run(params))) return;
    if (!params.has("frame")) this.replayPane.autoplay();
    this.replayPane.focus();
  }

  /**
   * Loads a text into the editor, and returns whether that succeeded.
   * @param {() => Promise<void>} loadText
   */
  async load(loadText) {
    clearTimeout(this.debounceTimer);
    this.playSearch.clear();
    try {
      await loadText();
    } catch (error) {
      this.runTask.showError(error);
      return false;
    }
    this.editor.setText(this.store.text);
    return true;
  }

  /**
   * Puts another scenario in the editor. The browser's Back button brings the last one back.
   * @param {() => Promise<void>} loadText @param {Record<string, string>} [viewParams]
   */
  async replaceScenario(loadText, viewParams) {
    this.addHistoryEntry();
    await this.loadAndRun(loadText, viewParams);
  }

  /**
   * @param {() => Promise<void>} loadText
   * @param {Record<string, string>} [viewParams] The view to restore. Without it, the replay plays
   *   from the start.
   */
  async loadAndRun(loadText, viewParams) {
    if (!(await this.load(loadText))) return;
    if ((await this.run(new URLSearchParams(viewParams))) && !viewParams)
      this.replayPane.autoplay();
  }

  addHistoryEntry() {
    saveToUrl(this);
    pushUrl(currentUrl());
  }

  /** @param {File} file */
  async openFile(file) {
    const text = await this.runTask.run("open", { name: file.name }, file);
    if (text !== null) await this.replaceScenario(() => this.store.loadNewText(text, file.name));
  }

  async download() {
    const text = await this.sideTask.run("saved", this.scenarioRequest);
    if (text !== null) downloadFile(this.store.name, text);
  }

  /** @param {string} text */
  onEdit(text) {
    this.isRestoring = false;
    this.store.applyEdit(text).then(() => saveToUrl(this));
    this.scheduleRun();
  }

  scheduleRun(milliseconds = DEBOUNCE_MS) {
    this.playSearch.clear();
    clearTimeout(this.debounceTimer);
    this.debounceTimer = setTimeout(() => this.run(), milliseconds);
  }

  /**
   * Runs the scenario, and returns whether that produced a replay.
   * @param {URLSearchParams} [viewParams] The view to restore. By default the current one is kept.
   */
  async run(viewParams) {
    this.sideTask.errorText.textContent = "";
    const result = await this.runTask.run("watch", this.scenarioRequest);
    // A later request has superseded this one.
    if (this.runTask.workbench.isBusy) return false;
    this.editor.showDiagnostics(result?.error, result?.warnings ?? []);
    if (!result?.replay) this.replayPane.setStale(true);
    else if (viewParams) this.replayPane.show(result, viewParams);
    else this.replayPane.update(result);
    this.isRestoring = false;
    saveToUrl(this);
    return Boolean(result?.replay);
  }

  /** Lets the user play on from the frame that is shown. */
  async startGame() {
    this.playSearch.clear();
    const playback = this.replayPane.view?.playback;
    playback?.seekToFrame(playback.frame);
    const seconds = playback?.state.seconds ?? 0;
    const data = await this.sideTask.run("take_over", { ...this.scenarioRequest, seconds });
    if (!data) return;

    const game = new Game(this.sideTask.workbench, data, playback?.state.follower ?? 0);
    // With this entry, Back (such as a swipe on a phone) ends the game and keeps the recording.
    this.addHistoryEntry();
    this.gameHash = currentUrl().hash;
    const { name } = this.store;
    this.game = game;
    const gameError = await game.play(document.body).catch((error) => error);
    const played = game.hasAdvanced && (await this.sideTask.run("played", {}));
    this.game = null;
    this.sideTask.workbench.stop();
    if (played && currentUrl().hash !== this.gameHash) {
      // The user has navigated to another scenario, so keep the recording only as a draft.
      this.store.ensureDraft(name, played);
    } else if (played) {
      if (game.endedByNavigation) this.addHistoryEntry();
      // Seek to the end, so that another game continues from there.
      const viewParams = { ...game.playback.toParams(), frame: "Infinity" };
      await this.loadAndRun(() => this.store.loadNewText(played), viewParams);
    }
    if (gameError) this.sideTask.showError(gameError);
    this.replayPane.focus();
  }
}
