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
import { ErrorNotice } from "web/workbench/errors.js";
import { Task } from "web/workbench/task.js";

const DEBOUNCE_MS = 300;

export class Playground {
  store = new ScenarioStore();
  reading = readingSelect("the scenario's own", ["documented", "observed", "both"]);
  fps = textInput("fps", "its own");
  editor = new Editor((text) => this.onEdit(text));
  playSearch = new PlaySearch(
    () => this.searchRequest,
    ({ scenario, frame, follower }) => {
      const { name, searchedText } = this.store;
      const viewParams = { frame: String(frame), follower };
      this.replaceScenario(() => this.store.loadNewText(scenario, name, searchedText), viewParams);
    },
  );
  inputs = [this.reading, this.fps, ...this.playSearch.inputs];
  replayPane = new ReplayPane(() => saveToUrl(this));
  runTask = new Task();
  /** Games and downloads get their own worker, so that they and runs do not cancel each other. */
  sideTask = new Task();
  /** Not the run task's, which a run that was already due would clear. */
  loadError = new ErrorNotice();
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

  /** What a search starts from: never a play that it has found, and of both runs, the one shown. */
  get searchRequest() {
    const request = { ...this.scenarioRequest, text: this.store.searchedText };
    const shownRun = this.replayPane.viewParams.run;
    return request.reading === "both" && shownRun ? { ...request, reading: shownRun } : request;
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
    const isLoaded = await this.load(
      () => this.store.restore(params),
      () => this.restore(params),
    );
    if (!isLoaded) return this.replayPane.setStale(true);
    if (!(await this.run(params))) return;
    if (!params.has("frame")) this.replayPane.playUnlessFound();
    this.replayPane.focus();
  }

  /**
   * Loads a text into the editor, and returns whether that succeeded.
   * @param {() => Promise<void>} loadText @param {() => void} retry
   */
  async load(loadText, retry) {
    clearTimeout(this.debounceTimer);
    this.playSearch.clear();
    this.loadError.clear();
    try {
      await loadText();
    } catch (error) {
      this.loadError.show(error, retry);
      // The menu must not go on showing what has not arrived.
      this.store.render();
      return false;
    }
    this.editor.setText(this.store.text);
    this.playSearch.setIsFoundPlay(this.store.isFoundPlay);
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
   * @param {Record<string, string>} [viewParams] The view to restore. Without it, the replay opens
   *   as a link to it would.
   */
  async loadAndRun(loadText, viewParams) {
    if (!(await this.load(loadText, () => this.loadAndRun(loadText, viewParams)))) return;
    if ((await this.run(new URLSearchParams(viewParams))) && !viewParams)
      this.replayPane.playUnlessFound();
  }

  addHistoryEntry() {
    saveToUrl(this);
    pushUrl(currentUrl());
  }

  /** Opens the first file, and says so if that leaves any out. @param {File[]} files */
  async openFiles(files) {
    const [file] = files;
    if (this.game)
      return this.game.error.show(`Finish the game, and then drop ${file.name} again.`);
    const retry = () => this.openFiles(files);
    const text = await this.runTask.run("open", { name: file.name }, { file, retry });
    if (text !== null) await this.replaceScenario(() => this.store.loadNewText(text, file.name));
    const others = files.slice(1).map(({ name }) => name);
    if (others.length)
      this.sideTask.error.show(`One file is opened at a time. Left out: ${others.join(", ")}.`);
  }

  async download() {
    const retry = () => this.download();
    const text = await this.sideTask.run("saved", this.scenarioRequest, { retry });
    if (text !== null) downloadFile(this.store.name, text);
  }

  /** @param {string} text */
  onEdit(text) {
    this.isRestoring = false;
    this.store.applyEdit(text).then(() => saveToUrl(this));
    this.playSearch.setIsFoundPlay(false);
    this.loadError.clear();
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
    this.sideTask.error.clear();
    const retry = () => this.run(viewParams);
    const result = await this.runTask.run("watch", this.scenarioRequest, { retry });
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
    const request = { ...this.scenarioRequest, seconds };
    const data = await this.sideTask.run("take_over", request, { retry: () => this.startGame() });
    if (!data) return;

    const game = new Game(
      this.sideTask.workbench,
      data,
      new URLSearchParams(this.replayPane.viewParams),
    );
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
    if (gameError) this.sideTask.error.show(gameError);
    this.replayPane.focus();
  }
}
