// The game's input: on-screen buttons and their keys, which the game loop polls.

import { element } from "web/common/dom.js";
import { pointerPosition } from "web/common/input.js";

/** Keys are matched by physical position, so that WASD works in every keyboard layout. */
const BUTTONS = [
  { name: "up", text: "↑", key: "W", codes: ["ArrowUp", "KeyW"] },
  { name: "left", text: "←", key: "A", codes: ["ArrowLeft", "KeyA"] },
  { name: "down", text: "↓", key: "S", codes: ["ArrowDown", "KeyS"] },
  { name: "right", text: "→", key: "D", codes: ["ArrowRight", "KeyD"] },
  { name: "jump", text: "Jump", key: "Space", codes: ["Space"] },
  { name: "switch", text: "Switch", key: "E", codes: ["KeyE"] },
  { name: "dash", text: "Dash", key: "hold H", codes: ["KeyH"] },
  { name: "dig", text: "Dig", key: "hold J", codes: ["KeyJ"] },
  { name: "fly", text: "Fly", key: "hold K", codes: ["KeyK"] },
  { name: "shield", text: "Shield", key: "hold L", codes: ["KeyL"] },
];
const DIRECTION_COUNT = 4;
const ABILITIES = ["dash", "dig", "fly", "shield"];

/** @param {KeyboardEvent} event */
function isForFormControl({ target, key }) {
  if (target instanceof HTMLSelectElement) return key.startsWith("Arrow");
  return (
    key === " " &&
    target instanceof HTMLElement &&
    target.matches(":is(button, input):not(#gamepad *)")
  );
}

export class VirtualGamepad {
  /**
   * The button that each key or pointer holds down, in order of pressing.
   * @type {Map<string, string>}
   */
  held = new Map();
  /**
   * The buttons pressed since the last poll, so that a short tap is not missed.
   * @type {Set<string>}
   */
  tapped = new Set();
  hasBeenPressed = false;
  buttons = BUTTONS.map((button) => this.createButton(button));
  directions = element("div", { id: "directions" }, ...this.buttons.slice(0, DIRECTION_COUNT));
  actions = element("div", { id: "actions" }, ...this.buttons.slice(DIRECTION_COUNT));
  node = element("div", { id: "gamepad" }, this.directions, this.actions);

  /** @param {AbortSignal} signal Removes the listeners. */
  constructor(signal) {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const button = BUTTONS.find(({ codes }) => codes.includes(event.code));
      if (!button) return;
      if (event.type === "keyup") this.release(event.code);
      if (event.ctrlKey || event.metaKey || event.altKey || isForFormControl(event)) return;
      event.preventDefault();
      if (event.type === "keydown" && !event.repeat) this.press(event.code, button.name);
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    // No keyup arrives for a key that is released in another window.
    const releaseAll = () => this.held.forEach((_, source) => this.release(source));
    addEventListener("blur", releaseAll, { signal });

    this.bindPointers(this.directions, (event) => this.directionsAt(event));
    for (const [index, { name }] of BUTTONS.entries())
      if (index >= DIRECTION_COUNT) this.bindPointers(this.buttons[index], () => [name]);
    // A long press would open the context menu.
    this.node.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * A pointer that goes down on the node holds some buttons until it is lifted.
   * @param {HTMLElement} node @param {(event: PointerEvent) => string[]} buttonsAt
   */
  bindPointers(node, buttonsAt) {
    /** @type {(pointerId: number, names: string[]) => void} */
    const hold = (pointerId, names) => {
      for (const { name } of BUTTONS) {
        const source = `pointer ${pointerId} ${name}`;
        if (!names.includes(name)) this.release(source);
        else if (!this.held.has(source)) this.press(source, name);
      }
    };
    node.addEventListener("pointerdown", (event) => {
      node.setPointerCapture(event.pointerId);
      hold(event.pointerId, buttonsAt(event));
    });
    node.addEventListener("pointermove", (event) => {
      if (node.hasPointerCapture(event.pointerId)) hold(event.pointerId, buttonsAt(event));
    });
    // On a touch screen, a child of the node loses its implicit capture as the node takes it.
    node.addEventListener("lostpointercapture", ({ target, pointerId }) => {
      if (target === node) hold(pointerId, []);
    });
  }

  /**
   * The directions work as a stick: a thumb can slide between them, and a corner holds two.
   * @param {PointerEvent} event
   */
  directionsAt(event) {
    const { x, y } = pointerPosition(event, this.directions);
    const [across, down] = [x / this.directions.clientWidth, y / this.directions.clientHeight];
    const isHeld = {
      left: across < 1 / 3,
      right: across > 2 / 3,
      up: down < 1 / 3,
      down: down > 2 / 3,
    };
    return Object.entries(isHeld).flatMap(([name, held]) => (held ? [name] : []));
  }

  /** Marks the leader's ability, which may go on with no button held. @param {string} [ability] */
  showAbility(ability) {
    for (const node of this.buttons)
      node.classList.toggle("in-use", node.dataset.button === ability);
  }

  /** @param {{name: string, text: string, key: string}} button */
  createButton({ name, text, key }) {
    return element(
      "button",
      { type: "button", tabindex: -1, "data-button": name, "aria-label": `${name} (${key})` },
      text,
      element("kbd", {}, key),
    );
  }

  /** @param {string} source @param {string} name */
  press(source, name) {
    this.held.set(source, name);
    this.tapped.add(name);
    this.hasBeenPressed = true;
    this.render();
  }

  /** @param {string} source */
  release(source) {
    if (this.held.delete(source)) this.render();
  }

  render() {
    const held = [...this.held.values()];
    for (const node of this.buttons)
      node.classList.toggle("held", held.includes(node.dataset.button ?? ""));
  }

  /** Returns the input for the next frames, as src/web/wasm expects it. */
  poll() {
    const down = [...this.held.values(), ...this.tapped];
    const axisValue = (/** @type {string} */ name) => Number(down.includes(name));
    const buttons = {
      x: axisValue("right") - axisValue("left"),
      z: axisValue("up") - axisValue("down"),
      ability: down.findLast((name) => ABILITIES.includes(name)) ?? "none",
      jump: this.tapped.has("jump"),
      switch: this.tapped.has("switch"),
    };
    this.tapped.clear();
    return buttons;
  }
}
