// A plot or a heat map, with a cursor on the chosen variant.

import { drawAxes } from "web/common/axes.js";
import { prepareCanvas, readPalette } from "web/common/canvas.js";
import { element } from "web/common/dom.js";
import { keyAxis } from "web/sweep/grid.js";
import { drawColourScale, drawHeatMap } from "web/sweep/heat-map.js";
import { Layout } from "web/sweep/layout.js";
import { measureAxis } from "web/sweep/measures.js";
import { drawPlot } from "web/sweep/plot.js";
/** @import { SweptKey } from "web/sweep/data.js" */
/** @import { Cell, Sample } from "web/sweep/grid.js" */
/** @import { MeasureRange } from "web/sweep/measures.js" */

export class Chart {
  canvas = element("canvas");
  cursor = element("div", { id: "cursor" });
  node = element(
    "div",
    { id: "chart", tabindex: 0, role: "application" },
    this.canvas,
    this.cursor,
  );
  layout = new Layout({ left: 0, top: 0, width: 1, height: 1 }, 1, 1, null);

  /**
   * @param {SweptKey} across
   * @param {SweptKey | undefined} up
   * @param {MeasureRange} range
   * @param {Sample[]} samples In grid order.
   */
  draw(across, up, range, samples) {
    const context = prepareCanvas(this.canvas);
    const palette = readPalette();
    const { clientWidth, clientHeight } = this.canvas;
    const area = {
      left: 58,
      top: 8,
      width: Math.max(clientWidth - (up ? 140 : 72), 1),
      height: clientHeight - 42,
    };
    this.layout = new Layout(area, across.steps, up?.steps ?? 1, up ? null : measureAxis(range));
    const subject = up
      ? `Heat map of ${range.title} over ${across.key} and ${up.key}`
      : `Plot of ${range.title} against ${across.key}`;
    this.node.setAttribute("aria-label", `${subject}. The arrow keys choose a variant.`);
    drawAxes(context, palette, area, keyAxis(across), up ? keyAxis(up) : measureAxis(range));
    if (up) {
      drawHeatMap(this.layout, context, palette, range, samples);
      if (samples.length) drawColourScale(this.layout, context, palette, range);
    } else {
      drawPlot(this.layout, context, palette, samples);
    }
  }

  /** @param {Cell | Sample} cell */
  pointAt(cell) {
    const { layout } = this;
    const cellSize = [layout.area.width / layout.columns, layout.area.height / layout.rows];
    const [width, height] = layout.valueAxis
      ? [16, 16]
      : cellSize.map((size) => Math.max(size + 2, 9));
    this.cursor.classList.toggle("point", layout.valueAxis !== null);
    Object.assign(this.cursor.style, {
      left: `${layout.x(cell.column)}px`,
      top: `${layout.y(cell)}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
