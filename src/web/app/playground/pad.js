// The player's buttons, on the keyboard and on the screen.

import { element } from "web/common/dom.js";

/** Keys are known by their places, so that W, A, S and D stay together in every layout. */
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
const DIRECTIONS = 4;
const ABILITIES = ["dash", "dig", "fly", "shield"];

/** @param {KeyboardEvent} event */
function worksAControl({ target, key }) {
  if (target instanceof HTMLSelectElement) return key.startsWith("Arrow");
  return (
    key === " " && target instanceof HTMLElement && target.matches(":is(button, input):not(#pad *)")
  );
}

export class Pad {
  /** The button that each key or finger holds, in the order of pressing. @type {Map<string, string>} */
  held = new Map();
  /** Those pressed since the last reading, so that no tap is too short. @type {Set<string>} */
  tapped = new Set();
  hasBeenPressed = false;
  buttons = BUTTONS.map((button) => this.drawn(button));
  node = element(
    "div",
    { id: "pad" },
    element("div", { class: "stick" }, ...this.buttons.slice(0, DIRECTIONS)),
    element("div", { class: "deeds" }, ...this.buttons.slice(DIRECTIONS)),
  );

  /** @param {AbortSignal} signal Ends the listening. */
  constructor(signal) {
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const button = BUTTONS.find(({ codes }) => codes.includes(event.code));
      if (!button) return;
      if (event.type === "keyup") this.release(event.code);
      if (event.ctrlKey || event.metaKey || event.altKey || worksAControl(event)) return;
      event.preventDefault();
      if (event.type === "keydown" && !event.repeat) this.press(event.code, button.name);
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    // A key that comes up in another window is never heard of.
    addEventListener("blur", () => this.held.forEach((_, by) => this.release(by)), { signal });
  }

  /** @param {{name: string, text: string, key: string}} button */
  drawn({ name, text, key }) {
    const node = element(
      "button",
      { type: "button", tabindex: -1, "data-button": name, "aria-label": `${name} (${key})` },
      text,
      element("kbd", {}, key),
    );
    node.addEventListener("pointerdown", ({ pointerId }) => {
      node.setPointerCapture(pointerId);
      this.press(`pointer ${pointerId}`, name);
    });
    node.addEventListener("lostpointercapture", ({ pointerId }) =>
      this.release(`pointer ${pointerId}`),
    );
    // A long touch would open a menu.
    node.addEventListener("contextmenu", (event) => event.preventDefault());
    return node;
  }

  /** @param {string} by @param {string} name */
  press(by, name) {
    this.held.set(by, name);
    this.tapped.add(name);
    this.hasBeenPressed = true;
    this.light();
  }

  /** @param {string} by */
  release(by) {
    this.held.delete(by);
    this.light();
  }

  light() {
    const held = [...this.held.values()];
    for (const node of this.buttons)
      node.classList.toggle("held", held.includes(node.dataset.button ?? ""));
  }

  /** The buttons for the next frames, as src/web/wasm/src/live.rs takes them. */
  read() {
    const down = [...this.held.values(), ...this.tapped];
    const along = (/** @type {string} */ name) => Number(down.includes(name));
    const buttons = {
      x: along("right") - along("left"),
      z: along("up") - along("down"),
      ability: down.findLast((name) => ABILITIES.includes(name)) ?? "none",
      jump: this.tapped.has("jump"),
      switch: this.tapped.has("switch"),
    };
    this.tapped.clear();
    return buttons;
  }
}
