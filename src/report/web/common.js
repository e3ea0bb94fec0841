// What both reports use: elements, numbers as text, colours, canvases and axes.
/* exported readReport, clamp, element, svgElement, labelled, dropDown, button, card, formatValue,
   counted, fieldRow, SHAPES, legendEntry, showHeading, readPalette, prepareCanvas, onAppearanceChange,
   drawAxes, drawShape, pointerPosition */
"use strict";

/** @typedef {number | "NaN" | "Infinity" | "-Infinity"} Real JSON has no such numbers. */
/** @typedef {Real | boolean | null | Real[]} Value */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {{left: number, top: number, width: number, height: number}} Area In CSS pixels. */
/** @typedef {{title: string, from: number, to: number, whole?: boolean, stops?: number[]}} Axis */
/** @typedef {ReturnType<typeof readPalette>} Palette */

const CANVAS_FONT = '11px system-ui, "Liberation Sans", sans-serif';

/** Paths about the origin. Marks differ in shape, so that none relies on colour alone. */
const SHAPES = {
  jump: "M0-5.5 5.5 4.5H-5.5Z",
  teleport: "M0-6 6 0 0 6-6 0Z",
  failure: "M-5.5-3.5l2-2L0-2l3.5-3.5 2 2L2 0l3.5 3.5-2 2L0 2l-3.5 3.5-2-2L-2 0Z",
  failsafe: "M0-6 6 0 0 6-6 0ZM0-2.5-2.5 0 0 2.5 2.5 0Z",
  violation: "M-2-7H2L1.2 2H-1.2ZM-2 3.5H2V7H-2Z",
  remark: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M-3 0a3 3 0 1 1 6 0a3 3 0 1 1-6 0",
  parting: "M-1 7V1L-6-4l1.5-1.5L0-1l4.5-4.5L6-4 1 1V7Z",
  target: "M-5-1H-1V-5H1V-1H5V1H1V5H-1V1H-5Z",
  square: "M-5-5H5V5H-5Z",
  dot: "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
};

/** @returns {unknown} */
function readReport() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "");
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * Strings become text nodes, so no name or title is ever read as markup.
 * @template {Element} E
 * @param {E} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
function element(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function svgElement(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** @param {string} text @param {HTMLElement[]} controls */
function labelled(text, ...controls) {
  return element("label", {}, element("span", {}, text), ...controls);
}

/** @param {string} id @param {string[]} choices @param {(index: number) => void} onChoose */
function dropDown(id, choices, onChoose) {
  const select = element(
    "select",
    { id },
    ...choices.map((text, value) => element("option", { value }, text)),
  );
  select.addEventListener("change", () => onChoose(select.selectedIndex));
  return select;
}

/** @param {string} text @param {string} label @param {() => void} onPress */
function button(text, label, onPress) {
  const node = element("button", { type: "button", title: label, "aria-label": label }, text);
  node.addEventListener("click", onPress);
  return node;
}

/** @param {(Node | string)[]} children */
function card(...children) {
  return element("section", { class: "card" }, ...children);
}

/** @param {Value | undefined} value @param {number} decimals @returns {string} */
function formatValue(value, decimals = 3) {
  if (Array.isArray(value))
    return `(${value.map((part) => formatValue(part, decimals)).join(", ")})`;
  if (typeof value !== "number") return String(value ?? "none");
  return Math.abs(value) >= 1e9 ? value.toExponential(2) : String(Number(value.toFixed(decimals)));
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A row of a `dl.fields`.
 * @param {string} name
 * @param {string} text
 */
function fieldRow(name, text) {
  return element("div", { "data-field": name }, element("dt", {}, name), element("dd", {}, text));
}

/**
 * @param {string} text
 * @param {string | number[]} symbol A shape, or a line's dashes.
 * @param {string} colour
 */
function legendEntry(text, symbol, colour) {
  const isShape = typeof symbol === "string";
  const width = isShape ? 14 : 28;
  /** @type {Attributes} */
  const path = isShape
    ? { d: symbol, fill: colour }
    : { d: "M-14 0H14", stroke: colour, "stroke-width": 2, "stroke-dasharray": symbol.join(" ") };
  const frame = {
    width,
    height: 14,
    viewBox: `${-width / 2} -7 ${width} 14`,
    "aria-hidden": "true",
  };
  return element("li", {}, svgElement("svg", frame, svgElement("path", path)), text);
}

/** @param {string} title @param {string[]} facts @param {string[]} notes */
function showHeading(title, facts, notes) {
  document.title = title;
  document.body.append(
    element(
      "header",
      {},
      element("h1", {}, title),
      element("p", { class: "muted" }, facts.join(" · ")),
    ),
    ...notes.map((note) => element("p", { class: "note", role: "note" }, note)),
  );
}

function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    card: read("card"),
    ink: read("ink"),
    muted: read("muted"),
    line: read("line"),
    grid: read("grid"),
    solid: read("solid"),
    solidEdge: read("solid-edge"),
    failure: read("failure"),
    series: [0, 1, 2, 3, 4, 5].map((index) => read(`series-${index}`)),
  };
}

/**
 * Clears a canvas, with a pixel for each of the screen's.
 * @param {HTMLCanvasElement} canvas
 */
function prepareCanvas(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = CANVAS_FONT;
  context.lineJoin = "round";
  return context;
}

/**
 * Calls back when the size, colour scheme or pixel density changes.
 * @param {Element} node
 * @param {() => void} redraw
 */
function onAppearanceChange(node, redraw) {
  new ResizeObserver(redraw).observe(node);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  const watchDensity = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      () => {
        redraw();
        watchDensity();
      },
      { once: true },
    );
  watchDensity();
}

/** @param {PointerEvent} event @param {Element} node */
function pointerPosition(event, node) {
  const { left, top } = node.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * The axis's own stops if they fit, or else round values, each with how far along it lies, 0 to 1.
 * @param {Axis} axis @param {number} room At most about this many are wanted.
 */
function axisTicks({ from, to, whole, stops }, room) {
  const tick = (/** @type {number} */ value) => ({
    text: (Math.abs(value) >= 1e6 ? value.toExponential() : String(value)).replace(/^-/, "−"),
    along: (value - from) / (to - from),
  });
  if (stops && stops.length <= room) return stops.map(tick);
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const least = Math.max((high - low) / Math.max(room, 2), whole ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const count = clamp(Math.floor(high / step + 1e-9) - first + 1, 0, 100) || 0;
  return Array.from({ length: count }, (_, index) =>
    tick(Number(((first + index) * step).toPrecision(12))),
  );
}

/**
 * Draws a grid in the area, and ticks and titles to its left and below it.
 * @param {CanvasRenderingContext2D} context @param {Palette} palette @param {Area} area
 * @param {Axis} across @param {Axis} up
 */
function drawAxes(context, palette, area, across, up) {
  const bottom = area.top + area.height;
  /** @type {(text: string, x: number, y: number, room?: number) => void} */
  const write = (text, x, y, room) => {
    context.fillStyle = palette.muted;
    context.fillText(text, x, y, room);
  };
  context.save();
  context.textBaseline = "middle";
  context.textAlign = "right";
  for (const { text, along } of axisTicks(up, area.height / 30)) {
    const y = Math.round(bottom - along * area.height);
    context.fillStyle = palette.grid;
    context.fillRect(area.left - 3, y, area.width + 3, 1);
    write(text, area.left - 6, y, area.left - 20);
  }
  context.textAlign = "center";
  for (const { text, along } of axisTicks(across, area.width / 55)) {
    const x = Math.round(area.left + along * area.width);
    context.fillStyle = palette.grid;
    context.fillRect(x, area.top, 1, area.height + 3);
    write(text, x, bottom + 11);
  }
  context.strokeStyle = palette.line;
  context.lineWidth = 1;
  context.strokeRect(area.left - 0.5, area.top - 0.5, area.width + 1, area.height + 1);
  write(across.title, area.left + area.width / 2, bottom + 25, area.width);
  context.rotate(-Math.PI / 2);
  write(up.title, -area.top - area.height / 2, 7, area.height);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {string} colour
 */
function drawShape(context, shape, x, y, colour) {
  context.translate(x, y);
  context.fillStyle = colour;
  context.fill(new Path2D(shape));
  context.translate(-x, -y);
}
