// The chart, with the choice of measure, axes and slice.

import { card, controls, dropDown, element, labelled } from "web/common/dom.js";
import { onShortcuts } from "web/common/keyboard.js";
import { formatValue } from "web/common/numbers.js";
import { onGestures, pointerPosition } from "web/common/pointer.js";
import { SHAPES, legendEntry } from "web/common/shapes.js";
import { Chart } from "web/sweep/chart.js";
import { HATCH_SHAPE, NOT_FINITE_COLOUR, cssColour } from "web/sweep/colours.js";
import { KEY_DECIMALS, keyTitle, keyValue } from "web/sweep/grid.js";
import { measureRange } from "web/sweep/measures.js";
/** @import { Shortcuts } from "web/common/keyboard.js" */
/** @import { Choice } from "web/sweep/choice.js" */
/** @import { SweptKey } from "web/sweep/data.js" */
/** @import { Cell, Sample } from "web/sweep/grid.js" */

const HINT =
  "Click the chart to choose a variant, or focus it and use the arrow keys (Shift for ten steps).";

/** @param {Choice} choice @param {SweptKey} key @param {number} index */
function slider(choice, key, index) {
  const input = element("input", {
    type: "range",
    min: 0,
    max: key.steps - 1,
    "aria-label": key.key,
  });
  const output = element("output");
  input.addEventListener("input", () =>
    choice.goToSteps(choice.steps.with(index, input.valueAsNumber)),
  );
  return { input, output, label: labelled(keyTitle(key), input, output) };
}

/** @param {Choice} choice @returns {Shortcuts} */
function cursorShortcuts(choice) {
  /** @type {(right: number, up: number) => (event: KeyboardEvent) => void} */
  const move = (right, up) => (event) => {
    const stride = event.shiftKey ? 10 : 1;
    const { column, row } = choice.cell;
    choice.goToCell({ column: column + right * stride, row: row + up * stride });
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
  /** Tells of the variant under the pointer, which is not thereby chosen. */
  readout = element("p", { id: "readout", class: "hint" }, HINT);
  /** @type {Sample[]} */
  samples = [];
  /** What the chart was last drawn for. Moving the cursor does not change it. */
  drawn = "";

  /** @param {Choice} choice */
  constructor(choice) {
    const { keys } = choice.data;
    const { node } = this.chart;
    this.choice = choice;
    const titles = choice.measures.map(({ title }) => title);
    this.measureChoice = dropDown("measure", titles, (index) => choice.chooseMeasure(index));
    const names = keys.map(({ key }) => key);
    this.axisChoices = ["across", "up"].map((id, axis) =>
      dropDown(id, names, (key) => choice.chooseAxis(axis, key)),
    );
    const [across, up] = this.axisChoices;
    this.sliders = keys.map((key, index) => slider(choice, key, index));
    const choose = (/** @type {PointerEvent} */ event) => choice.goToCell(this.cellUnder(event));
    onGestures(node, { press: choose, drag: choose });
    onShortcuts(node, cursorShortcuts(choice));
    node.addEventListener("pointermove", (event) => this.tellOf(this.cellUnder(event)));
    node.addEventListener("pointerleave", () => (this.readout.textContent = HINT));
    this.node = card(
      controls(
        labelled("Measure", this.measureChoice),
        ...(keys.length > 1 ? [labelled("Across", across), labelled("Up", up)] : []),
        ...this.sliders.map(({ label }) => label),
      ),
      node,
      this.legend,
      this.readout,
    );
  }

  /** @param {PointerEvent} event */
  cellUnder(event) {
    return this.chart.layout.cellUnder(pointerPosition(event, this.chart.canvas), this.samples);
  }

  /** @param {Cell} cell */
  sampleAt({ column, row }) {
    return this.samples.find((sample) => sample.column === column && sample.row === row);
  }

  /** @param {Cell} cell */
  tellOf(cell) {
    const { data, axes, measure } = this.choice;
    const sample = this.sampleAt(cell);
    const place = axes.map((index, axis) => {
      const key = data.keys[index];
      const value = sample?.variant.values[index] ?? keyValue(key, [cell.column, cell.row][axis]);
      return `${key.key} = ${formatValue(value, KEY_DECIMALS)}`;
    });
    const result = sample ? `${measure.title} = ${formatValue(sample.value)}` : "not in the report";
    this.readout.textContent = [...place, result].join(" · ");
  }

  redraw() {
    this.drawn = "";
    this.render();
  }

  render() {
    const { data, axes, steps, measureIndex, cell } = this.choice;
    this.measureChoice.selectedIndex = measureIndex;
    axes.forEach((key, axis) => (this.axisChoices[axis].selectedIndex = key));
    this.sliders.forEach(({ input, output, label }, key) => {
      label.hidden = axes.includes(key);
      input.valueAsNumber = steps[key];
      output.value = formatValue(keyValue(data.keys[key], steps[key]), KEY_DECIMALS);
      input.setAttribute("aria-valuetext", output.value);
    });
    const wanted = [measureIndex, axes, steps.filter((_, key) => !axes.includes(key))].join(" ");
    if (wanted !== this.drawn) this.drawSlice();
    this.drawn = wanted;
    this.chart.pointAt(this.sampleAt(cell) ?? cell);
  }

  drawSlice() {
    const { data, axes, measure } = this.choice;
    const [across, up] = axes.map((key) => data.keys[key]);
    this.samples = this.choice.slice();
    this.chart.draw(across, up, measureRange(measure, data.variants), this.samples);
    this.legend.replaceChildren();
    if (!up) {
      this.legend.append(
        legendEntry("no failed expectation", SHAPES.dot, "var(--series-0)"),
        legendEntry("a failed expectation", SHAPES.failure, "var(--failure)"),
      );
    }
    if (this.samples.length < across.steps * (up?.steps ?? 1)) {
      this.legend.append(legendEntry("not in the report", HATCH_SHAPE, "var(--solid-edge)"));
    }
    if (this.samples.some(({ value }) => !Number.isFinite(value))) {
      this.legend.append(
        legendEntry("not a finite number", SHAPES.square, cssColour(NOT_FINITE_COLOUR)),
      );
    }
  }
}
