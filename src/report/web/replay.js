// The replay page: its controls, its panels of text, and the clock that drives them.

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16];
const ANIMATION_NAMES = ["Idle", "Walk", "Jump", "Fall"];
const MOST_LISTED = 200;
const PORT_DIFFERS =
  "The port answers some calls otherwise than the model. There no rules are shown, and no teleports are marked.";
const PORT_DIFFERS_HERE = "The port answers a call of this frame otherwise than the model.";
/** The marks that the legend explains only if there are any. @type {[Mark["kind"], string, string][]} */
const RARE_MARKS = [
  ["failsafe", "failsafe", "currentColor"],
  ["remark", "remark", "currentColor"],
  ["violation", "broken law", "var(--failure)"],
  ["parting", "runs part", "var(--ink)"],
];
const SHORTCUTS = [
  ["Space", "play or pause"],
  ["← →", "back or forward one frame"],
  ["Shift + ← →", "back or forward one second"],
  ["Home End", "first or last frame"],
  ["P N", "previous or next mark"],
  ["F", "next follower"],
  ["R", "next run"],
  ["X Z", "axis of the side view"],
  ["W", "whole scene, or follow the party"],
  ["- +", "zoom out or in"],
];

/**
 * Fills a list of fields. Rows are kept, since building sixty on each frame is slow.
 * @param {HTMLElement} list @param {{name: string, text: string, changed?: boolean}[]} fields
 */
function showFields(list, fields) {
  while (list.children.length > fields.length) list.lastElementChild?.remove();
  fields.forEach(({ name, text, changed = false }, index) => {
    const row = list.children.item(index) ?? list.appendChild(fieldRow(name, text));
    const [term, value] = row.children;
    if (term.textContent !== name) {
      term.textContent = name;
      row.setAttribute("data-field", name);
    }
    if (value.textContent !== text) value.textContent = text;
    row.classList.toggle("changed", changed);
  });
}

/** @param {Actor} actor @param {number} frame */
function fieldsOf(actor, frame) {
  return [...actor.fields].map(([name, changes]) => ({
    name,
    text: formatValue(changes.at(frame)),
    changed: changes.changedAt(frame),
  }));
}

/** @param {Run} run @param {number} follower @param {number} frame */
function summaryOf(run, follower, frame) {
  const actor = run.followers[follower];
  const followed = run.followedBy(follower, frame);
  const [here, there] = [actor.position(frame), followed?.position(frame)];
  const radii = run.radii(follower, frame);
  const field = (/** @type {string} */ name) => formatValue(actor.value(name, frame));
  const animation = ANIMATION_NAMES[Number(actor.value("animstate", frame))];
  return Object.entries({
    kind: run.data.followers[follower].kind,
    present: String(actor.isPresent(frame)),
    animid: field("animid"),
    follows: followed?.name ?? "nobody",
    position: field("position"),
    velocity: field("velocity"),
    animstate: animation ? `${field("animstate")} (${animation})` : field("animstate"),
    onground: field("onground"),
    "flat distance": formatValue(there && Math.hypot(here[X] - there[X], here[Z] - there[Z])),
    "follow radius": formatValue(radii.follow),
    "teleport radius": formatValue(radii.teleport),
    "jumps so far": String(countUpTo(actor.jumps, frame)),
    "teleports so far":
      countUpTo(actor.teleports, frame) + (countUpTo(actor.differences, frame) ? " or more" : ""),
  }).map(([name, text]) => ({ name, text }));
}

/** @param {Run} run @param {number} follower @param {number} frame */
function ruleItems(run, follower, frame) {
  const rules = run.rulesFired(follower, frame);
  const items = rules.map(({ id, summary, notable }) =>
    element(
      "li",
      notable ? { class: "notable" } : {},
      element("code", {}, id),
      element("span", { class: "muted" }, summary),
    ),
  );
  if (run.data.frames[frame].followers[follower].differs)
    return [element("p", { class: "muted" }, PORT_DIFFERS_HERE), ...items];
  if (!rules.length)
    return [element("p", { class: "muted" }, frame ? "None." : "None: frame 0 is the start.")];
  return items;
}

/**
 * Each note once, with the runs that it is about unless that is all of them.
 * @param {Run[]} runs
 */
function runNotes(runs) {
  const notesOf = (/** @type {Run} */ run) => {
    const differs = run.followers.some(({ differences }) => differences.length);
    return [run.data.note ?? [], differs ? PORT_DIFFERS : []].flat();
  };
  return [...new Set(runs.flatMap(notesOf))].map((note) => {
    const labels = runs.filter((run) => notesOf(run).includes(note)).map(({ data }) => data.label);
    return labels.length === runs.length ? note : `${labels.join(", ")}: ${note}`;
  });
}

/**
 * Whether the focused control has its own use for this key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, input[type=number]")) return true;
  return key === " " && target.matches("button, input");
}

class Replay {
  speed = 1;
  /** When the clock was last advanced, in milliseconds; null while paused. @type {number | null} */
  lastTick = null;
  animationRequest = 0;
  /**
   * The mark last gone to, until the time moves. Several may share an instant.
   * @type {number | null}
   */
  currentMark = null;

  playButton = element("button", { id: "play", type: "button" }, "Play");
  clock = element("span", { id: "clock" });
  frameInput = element("input", { id: "frame", type: "number", min: 0 });
  wholeSceneBox = element("input", { id: "whole-scene", type: "checkbox" });
  sceneLegend = element("ul", { class: "legend" });
  summary = element("dl", { id: "summary", class: "fields" });
  positions = element("dl", { id: "positions", class: "fields" });
  rules = element("ol", { id: "rules" });
  stateHeading = element("h2");
  state = element("dl", { id: "state", class: "fields" });
  leaderState = element("dl", { id: "leader-state", class: "fields" });

  /** @param {ReplayData} data */
  constructor(data) {
    this.data = data;
    this.runs = data.runs.map((run) => new Run(run, data.rules));
    this.duration = Math.max(...this.runs.map((run) => run.seconds));
    this.marks = collectMarks(this.runs, data.parting);
    const [first] = this.runs;
    /** @type {Viewing} */
    this.viewing = {
      seconds: 0,
      run: 0,
      follower: 0,
      sideAxis: first.leaderTravel(Z) > first.leaderTravel(X) ? Z : X,
      wholeScene: false,
      zoom: 1,
    };
    this.scene = new Scene(this.runs);
    this.timeline = new Timeline(
      this.runs,
      this.marks,
      this.duration,
      (seconds) => this.goToFrame(Math.round(seconds * this.run.data.fps)),
      (mark) => this.goToMark(mark),
    );
    this.runChoice = dropDown(
      "run",
      data.runs.map(({ label }) => label),
      (run) => this.view({ run }),
    );
    this.followerChoice = dropDown(
      "follower",
      first.followers.map(({ name }) => name),
      (follower) => this.view({ follower }),
    );
    this.sideChoice = dropDown("side-axis", ["x", "z"], (index) =>
      this.view({ sideAxis: [X, Z][index] }),
    );
  }

  /** @returns {Run} */
  get run() {
    return this.runs[this.viewing.run];
  }

  /** @returns {number} */
  get frame() {
    return this.run.frameAt(this.viewing.seconds);
  }

  start() {
    const { title, runs } = this.data;
    const failed = runs.reduce((sum, { failures }) => sum + failures.length, 0);
    const distinct = (/** @type {(run: RunData) => string | number} */ read) =>
      [...new Set(runs.map(read))].join(", ");
    showHeading(
      title,
      [
        `${formatValue(this.duration)} s at ${distinct((run) => run.fps)} frames a second`,
        `reading: ${distinct((run) => run.reading)}`,
        failed ? counted(failed, "failed expectation") : "no failed expectations",
        ...(runs.some(({ violations }) => violations.length) ? ["a law is broken"] : []),
      ],
      runNotes(this.runs),
    );
    document.body.append(
      this.transportCard(),
      element("main", { class: "columns" }, this.sceneCard(), this.inspectorCard()),
      ...this.troubleCards(),
      ...this.partingCards(),
      card(this.stateHeading, this.state, element("h2", {}, "The leader"), this.leaderState),
      card(
        element("h2", {}, "Keyboard"),
        element(
          "dl",
          { id: "shortcuts", class: "fields" },
          ...SHORTCUTS.map(([keys, effect]) => fieldRow(effect, keys)),
        ),
      ),
    );
    document.addEventListener("keydown", (event) => this.onKey(event));
    const redraw = () => {
      this.timeline.layOut();
      this.render();
    };
    redraw();
    onAppearanceChange(this.scene.above, redraw);
  }

  transportCard() {
    this.playButton.addEventListener("click", () => this.togglePlay());
    this.frameInput.addEventListener("focus", () => this.pause());
    this.frameInput.addEventListener("change", () =>
      this.goToFrame(Math.round(this.frameInput.valueAsNumber) || 0),
    );
    const speedChoice = dropDown(
      "speed",
      SPEEDS.map((speed) => `${speed}×`),
      (index) => (this.speed = SPEEDS[index]),
    );
    speedChoice.selectedIndex = SPEEDS.indexOf(this.speed);
    const markButtons = [
      button("‹ Mark", "Previous mark", () => this.stepMark(-1)),
      button("Mark ›", "Next mark", () => this.stepMark(1)),
    ];
    for (const markButton of markButtons) markButton.disabled = !this.marks.length;
    const legend = element(
      "ul",
      { class: "legend" },
      legendEntry("jump", SHAPES.jump, "currentColor"),
      legendEntry("teleport", SHAPES.teleport, "currentColor"),
      legendEntry("failed expectation", SHAPES.failure, "var(--failure)"),
    );
    for (const [kind, text, colour] of RARE_MARKS) {
      if (this.marks.some((mark) => mark.kind === kind))
        legend.append(legendEntry(text, SHAPES[kind], colour));
    }
    return card(
      element(
        "div",
        { class: "controls" },
        element(
          "span",
          { class: "group" },
          button("‹", "Previous frame", () => this.goToFrame(this.frame - 1)),
          this.playButton,
          button("›", "Next frame", () => this.goToFrame(this.frame + 1)),
        ),
        element("span", { class: "group" }, ...markButtons),
        labelled("Speed", speedChoice),
        labelled("Frame", this.frameInput),
        this.clock,
        legend,
      ),
      this.timeline.node,
    );
  }

  sceneCard() {
    this.wholeSceneBox.addEventListener("change", () =>
      this.view({ wholeScene: this.wholeSceneBox.checked, zoom: 1 }),
    );
    return card(
      element(
        "div",
        { class: "controls" },
        labelled("Side axis", this.sideChoice),
        labelled("Whole scene", this.wholeSceneBox),
        element(
          "span",
          { class: "group" },
          button("−", "Zoom out", () => this.zoom(-1)),
          button("+", "Zoom in", () => this.zoom(1)),
        ),
      ),
      this.scene.above,
      this.scene.side,
      this.sceneLegend,
    );
  }

  inspectorCard() {
    const runLabel = labelled("Run", this.runChoice);
    runLabel.hidden = this.positions.hidden = this.runs.length === 1;
    const inspector = card(
      element("div", { class: "controls" }, labelled("Follower", this.followerChoice), runLabel),
      this.summary,
      this.positions,
      element("h2", {}, "Rules that fired on this frame, in order"),
      element("div", { class: "scrolls" }, this.rules),
    );
    inspector.id = "inspector";
    if (!this.run.followers.length) inspector.replaceChildren("The scenario has no followers.");
    return inspector;
  }

  /**
   * A list of moments, each with a button that goes to it; or nothing, if there are none.
   * @param {string} id
   * @param {string} heading
   * @param {(run: RunData) => {frame: number, follower?: number, lines: HTMLElement[]}[]} momentsOf
   */
  momentCards(id, heading, momentsOf) {
    const moments = this.data.runs.flatMap((data, run) =>
      momentsOf(data).map((moment) => ({ label: data.label, run, ...moment })),
    );
    if (!moments.length) return [];
    const items = moments.slice(0, MOST_LISTED).map(({ label, run, frame, follower, lines }) => {
      const place = this.runs.length > 1 ? `${label}, frame ${frame}` : `frame ${frame}`;
      const goThere = () => {
        Object.assign(this.viewing, { run, follower: follower ?? this.viewing.follower });
        this.goToFrame(frame);
        this.timeline.node.focus();
      };
      return element(
        "li",
        {},
        button(place, `Go to ${place}`, goThere),
        element("div", {}, ...lines),
      );
    });
    const cut = items.length < moments.length ? `: the first ${items.length}` : "";
    return [
      card(
        element("h2", {}, heading + cut),
        element("ul", { id, class: "moments scrolls" }, ...items),
      ),
    ];
  }

  troubleCards() {
    return [
      ...this.momentCards("violations", "Broken laws", ({ violations }) =>
        violations.map(({ frame, follower, text, answer }) => ({
          frame,
          follower,
          lines: [element("code", { class: "failed" }, text), element("pre", {}, answer)],
        })),
      ),
      ...this.momentCards("failures", "Failed expectations", ({ failures }) =>
        failures.map(({ frame, that, found }) => ({
          frame,
          lines: [
            element("code", {}, `expected ${that}`),
            element("code", { class: "failed" }, `found ${found}`),
          ],
        })),
      ),
      ...this.momentCards("remarks", "A player would notice", ({ remarks, followers }) =>
        remarks.map(({ frame, followers: about, text, quirk }) => ({
          frame,
          follower: followers.findIndex(({ name }) => name === about[0]),
          lines: [element("span", {}, text), element("code", { class: "muted" }, quirk ?? "")],
        })),
      ),
    ];
  }

  partingCards() {
    const { parting } = this.data;
    if (!parting) return [];
    return [
      card(
        element("h2", {}, `The runs first part at ${formatValue(parting.seconds)} s`),
        element("pre", { id: "parting" }, parting.text),
      ),
    ];
  }

  /** @param {Partial<Viewing>} changes */
  view(changes) {
    Object.assign(this.viewing, changes);
    this.render();
  }

  /** @param {number} direction */
  zoom(direction) {
    this.view({ zoom: clamp(this.viewing.zoom * Math.SQRT2 ** direction, 1 / 16, 16) });
  }

  /** @param {number} frame */
  goToFrame(frame) {
    this.pause();
    this.currentMark = null;
    this.view({ seconds: clamp(frame, 0, this.run.lastFrame) / this.run.data.fps });
  }

  /** @param {number} index */
  goToMark(index) {
    const { seconds, run = this.viewing.run, follower = this.viewing.follower } = this.marks[index];
    Object.assign(this.viewing, { run, follower });
    // Runs part on a physics step, which first shows on the frame after it.
    this.goToFrame(Math.ceil(seconds * this.run.data.fps - 1e-6));
    this.currentMark = index;
  }

  /** @param {1 | -1} direction */
  stepMark(direction) {
    const times = this.marks.map(({ seconds }) => seconds);
    const passed = countUpTo(times, this.viewing.seconds + direction * 1e-9);
    const nearest = direction > 0 ? passed : passed - 1;
    const index = this.currentMark === null ? nearest : this.currentMark + direction;
    if (this.marks[index]) this.goToMark(index);
  }

  pause() {
    cancelAnimationFrame(this.animationRequest);
    this.lastTick = null;
    this.playButton.textContent = "Play";
  }

  togglePlay() {
    if (this.lastTick !== null) return this.pause();
    if (this.frame === this.run.lastFrame) this.viewing.seconds = 0;
    this.currentMark = null;
    this.lastTick = performance.now();
    this.playButton.textContent = "Pause";
    this.tick();
  }

  tick() {
    const now = performance.now();
    // A hidden tab gets no ticks, and should not skip ahead when it is shown again.
    const elapsed = Math.min((now - (this.lastTick ?? now)) / 1000, 0.25);
    const seconds = Math.min(this.viewing.seconds + elapsed * this.speed, this.duration);
    this.lastTick = now;
    if (seconds < this.duration) this.animationRequest = requestAnimationFrame(() => this.tick());
    else this.pause();
    this.view({ seconds });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
    const { viewing, run, frame } = this;
    const stride = event.shiftKey ? Math.round(run.data.fps) : 1;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": () => this.togglePlay(),
      arrowleft: () => this.goToFrame(frame - stride),
      arrowright: () => this.goToFrame(frame + stride),
      home: () => this.goToFrame(0),
      end: () => this.goToFrame(run.lastFrame),
      p: () => this.stepMark(-1),
      n: () => this.stepMark(1),
      f: () => this.view({ follower: (viewing.follower + 1) % (run.followers.length || 1) }),
      r: () => this.view({ run: (viewing.run + 1) % this.runs.length }),
      x: () => this.view({ sideAxis: X }),
      z: () => this.view({ sideAxis: Z }),
      w: () => this.view({ wholeScene: !viewing.wholeScene, zoom: 1 }),
      "-": () => this.zoom(-1),
      "+": () => this.zoom(1),
      "=": () => this.zoom(1),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  render() {
    const { viewing, run, frame } = this;
    // Drawn first: it measures the page, which is cheap until the text below changes.
    this.scene.draw(viewing);
    const time = `${(frame / run.data.fps).toFixed(3)} s`;
    this.timeline.show(viewing.seconds, `${time}, frame ${frame}`);
    this.clock.textContent = `of ${run.lastFrame} · ${time}`;
    Object.assign(this.frameInput, { max: run.lastFrame, value: frame });
    this.runChoice.selectedIndex = viewing.run;
    this.followerChoice.selectedIndex = viewing.follower;
    this.sideChoice.selectedIndex = viewing.sideAxis === X ? 0 : 1;
    this.wholeSceneBox.checked = viewing.wholeScene;
    showFields(this.leaderState, fieldsOf(run.leader, frame));
    if (run.followers.length) this.renderFollower();
  }

  renderFollower() {
    const {
      viewing: { follower, seconds },
      run,
      frame,
    } = this;
    const actor = run.followers[follower];
    if (this.sceneLegend.dataset.follower !== String(follower)) this.renderLegend();
    showFields(this.summary, summaryOf(run, follower, frame));
    showFields(
      this.positions,
      this.runs.map((each) => ({
        name: `position in ${each.data.label}`,
        text: formatValue(each.followers[follower].position(each.frameAt(seconds))),
      })),
    );
    this.rules.replaceChildren(...ruleItems(run, follower, frame));
    this.stateHeading.textContent = `Every field of ${actor.name}, with this frame's changes highlighted`;
    showFields(this.state, fieldsOf(actor, frame));
  }

  renderLegend() {
    const { follower } = this.viewing;
    const colour = followerColour(follower);
    this.sceneLegend.dataset.follower = String(follower);
    this.sceneLegend.replaceChildren(
      legendEntry("leader", SHAPES.square, "var(--ink)"),
      ...this.run.followers.map(({ name }, index) =>
        legendEntry(name, SHAPES.square, followerColour(index)),
      ),
      legendEntry("box", SHAPES.square, "var(--solid)"),
      legendEntry("follow radius", FOLLOW_DASHES, colour),
      legendEntry("teleport radius", TELEPORT_DASHES, colour),
      legendEntry("forcetarget", SHAPES.target, colour),
      ...(this.runs.length > 1 ? this.data.runs : []).map(({ label }, run) =>
        legendEntry(label, runDashes(run), "var(--ink)"),
      ),
    );
  }
}

new Replay(/** @type {ReplayData} */ (readReport())).start();
