// Canvases that are sharp, and in the page's colours.

/** @typedef {{left: number, top: number, width: number, height: number}} Area In CSS pixels. */
/** @typedef {ReturnType<typeof readPalette>} Palette */

const CANVAS_FONT = '11px system-ui, "Liberation Sans", sans-serif';

export function readPalette() {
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
export function prepareCanvas(canvas) {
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
 * Calls back when the size, colour scheme or pixel density changes. Returns a way to end that.
 * @param {Element} node
 * @param {() => void} redraw
 */
export function onAppearanceChange(node, redraw) {
  const observer = new ResizeObserver(redraw);
  observer.observe(node);
  const ending = new AbortController();
  const { signal } = ending;
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, { signal });
  const watchDensity = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      () => {
        redraw();
        watchDensity();
      },
      { once: true, signal },
    );
  watchDensity();
  return () => {
    observer.disconnect();
    ending.abort();
  };
}
