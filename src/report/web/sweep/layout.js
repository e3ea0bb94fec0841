// Where each cell of the grid lies on the chart.

import { clamp } from "web/common/numbers.js";
/** @import { Axis } from "web/common/axes.js" */
/** @import { Area } from "web/common/canvas.js" */
/** @import { Cell, Sample } from "web/sweep/grid.js" */

export class Layout {
  /**
   * @param {Area} area @param {number} columns @param {number} rows
   * @param {Axis | null} valueAxis The vertical axis of a plot; null for a heat map.
   */
  constructor(area, columns, rows, valueAxis) {
    this.area = area;
    this.columns = columns;
    this.rows = rows;
    this.valueAxis = valueAxis;
  }

  /** @param {number} column */
  x(column) {
    return this.area.left + ((column + 0.5) / this.columns) * this.area.width;
  }

  /** @param {number} row */
  rowY(row) {
    return this.area.top + (1 - (row + 0.5) / this.rows) * this.area.height;
  }

  /** @param {Cell & {value?: number}} cell */
  y({ row, value = NaN }) {
    const { area, valueAxis } = this;
    if (!valueAxis || !Number.isFinite(value)) return this.rowY(row);
    return area.top + ((valueAxis.to - value) / (valueAxis.to - valueAxis.from)) * area.height;
  }

  /**
   * The cell under the pointer. Where cells are too small to aim at, a sample close by wins.
   * @param {{x: number, y: number}} pointer @param {Sample[]} samples @returns {Cell}
   */
  cellUnder({ x, y }, samples) {
    const { left, top, width, height } = this.area;
    let best = {
      column: clamp(Math.floor(((x - left) / width) * this.columns), 0, this.columns - 1),
      row: clamp(Math.floor((1 - (y - top) / height) * this.rows), 0, this.rows - 1),
    };
    if (Math.min(width / this.columns, height / this.rows) >= 3) return best;
    let bestSquared = 6 ** 2;
    for (const sample of samples) {
      const squared =
        (this.x(sample.column) - x) ** 2 + (this.valueAxis ? 0 : (this.y(sample) - y) ** 2);
      if (squared < bestSquared) [best, bestSquared] = [sample, squared];
    }
    return best;
  }
}
