// The card that holds the chart, the controls for its measure, axes and slice, and a hover readout.

import { SHAPES, legendEntry } from "web/common/charts.js";
import { card, controlRow, dropDown, element, labelled } from "web/common/dom.js";
import { bindGestures, bindShortcuts, pointerPosition } from "web/common/input.js";
import { formatValue } from "web/common/numbers.js";
import { Chart, HATCH_SHAPE, NOT_FINITE_COLOUR, cssColour } from "web/sweep/chart.js";
import { KEY_DECIMALS, keyTitle, keyValue } from "web/sweep/data.js";
import { measureRange } from "web/sweep/measures.js";
/** @import { Shortcuts } from "web/common/input.js" */
/** @import { Cell, Sample, SweptKey } from "web/sweep/data.js" */
/** @import { SweepSelection } from "web/sweep/selection.js" */

const HINT =
  "Click the chart to choose a variant, or focus it and use the arrow keys (Shift for ten steps).";

/** @param {SweepSelection} selection @param {SweptKey} key @param {number} index */
function keySlider(selection, key, index) {
  const input = element("input", {
    type: "range",
    min: 0,
    max: key.steps - 1,
    "aria-label": key.key,
  });
  const output = element("output");
  input.addEventListener("input", () =>
    selection.selectSteps(selection.steps.with(index, input.valueAsNumber)),
  );
  return { input, output, label: labelled(keyTitle(key), input, output) };
}

/** @param {SweepSelection} selection @returns {Shortcuts} */
function cursorShortcuts(selection) {
  /** @type {(dx: number, dy: number) => (event: KeyboardEvent) => void} */
  const move = (dx, dy) => (event) => {
    const stride = event.shiftKey ? 10 : 1;
    const { column, row } = selection.cell;
    selection.selectCell({ column: column + dx * stride, row: row + dy * stride });
  };
  return {
    arrowleft: move(-1, 0),
    arrowright: move(1, 0),
    arrowdown: move(0, -1),
    arrowup: move(0, 1),
    home: move(-Infinity, 0),
    end: move(Infinity, 0),
  };
}

export class ChartCard {
  chart = new Chart();
  legend = element("ul", { class: "legend" });
  /** Describes the variant under the pointer, without selecting it. */
  readout = element("p", { id: "readout", class: "hint" }, HINT);
  /** @type {Sample[]} */
  samples = [];
  /** Identifies the slice last drawn, so that moving the cursor does not redraw the chart. */
  drawnSliceKey = "";

  /** @param {SweepSelection} selection */
  constructor(selection) {
    const { keys } = selection.data;
    const { node } = this.chart;
    this.selection = selection;
    const titles = selection.measures.map(({ title }) => title);
    this.measureSelect = dropDown("measure", titles, (index) => selection.selectMeasure(index));
    const names = keys.map(({ key }) => key);
    this.axisSelects = ["across", "up"].map((id, axis) =>
      dropDown(id, names, (key) => selection.selectAxis(axis, key)),
    );
    const [xSelect, ySelect] = this.axisSelects;
    this.sliders = keys.map((key, index) => keySlider(selection, key, index));
    const selectCell = (/** @type {PointerEvent} */ event) =>
      selection.selectCell(this.cellAt(event));
    bindGestures(node, { onPress: selectCell, onDrag: selectCell });
    bindShortcuts(node, cursorShortcuts(selection));
    node.addEventListener("pointermove", (event) => this.updateReadout(this.cellAt(event)));
    node.addEventListener("pointerleave", () => (this.readout.textContent = HINT));
    this.node = card(
      controlRow(
        labelled("Measure", this.measureSelect),
        ...(keys.length > 1 ? [labelled("Across", xSelect), labelled("Up", ySelect)] : []),
        ...this.sliders.map(({ label }) => label),
      ),
      node,
      this.legend,
      this.readout,
    );
  }

  /** @param {PointerEvent} event */
  cellAt(event) {
    return this.chart.cellAt(pointerPosition(event, this.chart.canvas), this.samples);
  }

  /** @param {Cell} cell */
  sampleAt({ column, row }) {
    return this.samples.find((sample) => sample.column === column && sample.row === row);
  }

  /** @param {Cell} cell */
  updateReadout(cell) {
    const { data, axes, measure } = this.selection;
    const sample = this.sampleAt(cell);
    const coordinates = axes.map((index, axis) => {
      const key = data.keys[index];
      const value = sample?.variant.values[index] ?? keyValue(key, [cell.column, cell.row][axis]);
      return `${key.key} = ${formatValue(value, KEY_DECIMALS)}`;
    });
    const result = sample ? `${measure.title} = ${formatValue(sample.value)}` : "not in the report";
    this.readout.textContent = [...coordinates, result].join(" · ");
  }

  redraw() {
    this.drawnSliceKey = "";
    this.render();
  }

  render() {
    const { data, axes, steps, measureIndex, cell } = this.selection;
    this.measureSelect.selectedIndex = measureIndex;
    axes.forEach((key, axis) => (this.axisSelects[axis].selectedIndex = key));
    this.sliders.forEach(({ input, output, label }, key) => {
      label.hidden = axes.includes(key);
      input.valueAsNumber = steps[key];
      output.value = formatValue(keyValue(data.keys[key], steps[key]), KEY_DECIMALS);
      input.setAttribute("aria-valuetext", output.value);
    });
    const sliceKey = [measureIndex, axes, steps.filter((_, key) => !axes.includes(key))].join(" ");
    if (sliceKey !== this.drawnSliceKey) this.drawSlice();
    this.drawnSliceKey = sliceKey;
    this.chart.moveCursor(this.sampleAt(cell) ?? cell);
  }

  drawSlice() {
    const { data, axes, measure } = this.selection;
    const [xKey, yKey] = axes.map((key) => data.keys[key]);
    this.samples = this.selection.currentSlice();
    this.chart.draw(xKey, yKey, measureRange(measure, data.variants), this.samples);
    this.legend.replaceChildren();
    if (!yKey) {
      this.legend.append(
        legendEntry("no failed expectation", SHAPES.dot, "var(--series-0)"),
        legendEntry("a failed expectation", SHAPES.failure, "var(--failure)"),
      );
    }
    if (this.samples.length < xKey.steps * (yKey?.steps ?? 1)) {
      this.legend.append(legendEntry("not in the report", HATCH_SHAPE, "var(--solid-edge)"));
    }
    if (this.samples.some(({ value }) => !Number.isFinite(value))) {
      this.legend.append(
        legendEntry("not a finite number", SHAPES.square, cssColour(NOT_FINITE_COLOUR)),
      );
    }
  }
}
