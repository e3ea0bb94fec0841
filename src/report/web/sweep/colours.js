// How a chart shows a value, and the lack of one.

/** @import { Palette } from "web/common/canvas.js" */
/** @import { Layout } from "web/sweep/layout.js" */

/** Stops of viridis, which reads the same to the colour-blind and in grey. */
const HEAT_STOPS = [
  [68, 1, 84],
  [71, 45, 123],
  [59, 82, 139],
  [44, 114, 142],
  [33, 145, 140],
  [40, 174, 128],
  [94, 201, 98],
  [173, 220, 48],
  [253, 231, 37],
];

export const HEAT_COLOURS = Array.from({ length: 256 }, (_, level) => {
  const place = (level / 255) * (HEAT_STOPS.length - 1);
  const stop = Math.min(Math.floor(place), HEAT_STOPS.length - 2);
  return HEAT_STOPS[stop].map((low, channel) =>
    Math.round(low + (HEAT_STOPS[stop + 1][channel] - low) * (place - stop)),
  );
});

export const NOT_FINITE_COLOUR = [204, 121, 167];

export const HATCH_SHAPE = "M-6-1-1-6H1L-6 1ZM-6 5 5-6H6V-5L-5 6H-6ZM-1 6 6-1V1L1 6Z";

/** @param {number[]} rgb */
export function cssColour(rgb) {
  return `rgb(${rgb.join(" ")})`;
}

/**
 * @param {Layout} layout
 * @param {CanvasRenderingContext2D} context
 * @param {Palette} palette
 * @param {number} left
 * @param {number} width
 */
export function hatch(layout, context, palette, left, width) {
  const { top, height } = layout.area;
  context.save();
  context.beginPath();
  context.rect(left, top, width, height);
  context.clip();
  context.beginPath();
  for (let x = left - height - (left % 8); x < left + width; x += 8) {
    context.moveTo(x, top + height);
    context.lineTo(x + height, top);
  }
  Object.assign(context, { strokeStyle: palette.line, lineWidth: 1 });
  context.stroke();
  context.restore();
}
