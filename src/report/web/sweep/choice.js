// What the user has chosen: a measure, the axes, and one place in the grid.

import { wholeNumberUpTo } from "web/common/address.js";
import { clamp } from "web/common/numbers.js";
import { isAtStep, keyStep, stepsOf } from "web/sweep/grid.js";
import { listMeasures } from "web/sweep/measures.js";
import { opening } from "web/sweep/opening.js";
/** @import { SweepData, Variant } from "web/sweep/data.js" */
/** @import { Cell, Sample } from "web/sweep/grid.js" */

export class Choice {
  /** @param {SweepData} data @param {() => void} onChange */
  constructor(data, onChange) {
    this.data = data;
    this.onChange = onChange;
    this.measures = listMeasures(data);
    const { measure, axes, variant } = opening(data, this.measures);
    this.measureIndex = measure;
    /** The keys across and, for a heat map, up. */
    this.axes = axes;
    /** The chosen step of every key: the cursor along the axes, and the sliders for the rest. */
    this.steps = variant ? stepsOf(data.keys, variant) : data.keys.map(() => 0);
    /** The variant at those steps, unless the report leaves it out. */
    this.variant = variant;
  }

  get measure() {
    return this.measures[this.measureIndex];
  }

  /** @returns {Cell} */
  get cell() {
    const [column, row = 0] = this.axes.map((key) => this.steps[key]);
    return { column, row };
  }

  address() {
    return { steps: this.steps.join("-"), axes: this.axes.join("-"), measure: this.measure.title };
  }

  /** @param {URLSearchParams} address */
  restore(address) {
    const { keys } = this.data;
    const measure = this.measures.findIndex(({ title }) => title === address.get("measure"));
    if (measure >= 0) this.measureIndex = measure;
    const axes = address
      .get("axes")
      ?.split("-")
      .map((text) => wholeNumberUpTo(text, keys.length - 1));
    if (axes?.length === this.axes.length && axes[0] !== axes[1]) this.axes = axes;
    const steps = address.get("steps")?.split("-") ?? this.steps.map(String);
    this.goToSteps(keys.map((key, index) => wholeNumberUpTo(steps[index], key.steps - 1)));
  }

  /** @param {number} index */
  chooseMeasure(index) {
    this.measureIndex = index;
    this.onChange();
  }

  /** @param {number} axis @param {number} key Choosing the other axis's key swaps the two. */
  chooseAxis(axis, key) {
    if (this.axes[1 - axis] === key) this.axes.reverse();
    else this.axes[axis] = key;
    this.onChange();
  }

  /** @param {Variant | undefined} variant */
  goTo(variant) {
    if (!variant) return;
    this.variant = variant;
    this.steps = stepsOf(this.data.keys, variant);
    this.onChange();
  }

  /** @param {number[]} steps */
  goToSteps(steps) {
    const { keys, variants } = this.data;
    this.steps = steps.map((step, index) => clamp(step, 0, keys[index].steps - 1));
    this.variant = variants.find(({ values }) =>
      keys.every((key, index) => isAtStep(key, values[index], this.steps[index])),
    );
    this.onChange();
  }

  /** @param {Cell} cell */
  goToCell({ column, row }) {
    const steps = [...this.steps];
    this.axes.forEach((key, axis) => (steps[key] = [column, row][axis]));
    this.goToSteps(steps);
  }

  /** How many of the report's variants come before the chosen place. */
  variantsBefore() {
    const { keys, variants } = this.data;
    if (this.variant) return variants.indexOf(this.variant);
    const after = variants.findIndex((variant) => {
      const ahead = stepsOf(keys, variant).map((step, key) => step - this.steps[key]);
      return (ahead.find((steps) => steps !== 0) ?? 0) > 0;
    });
    return after < 0 ? variants.length : after;
  }

  /**
   * Goes to the nearest such variant in the grid's order, in whatever slice, and around at the ends.
   * @param {1 | -1} direction @param {(variant: Variant) => boolean} isWanted
   */
  step(direction, isWanted = () => true) {
    const { variants } = this.data;
    const here = this.variantsBefore();
    const split = direction > 0 && this.variant ? here + 1 : here;
    const around = [...variants.slice(split), ...variants.slice(0, split)];
    this.goTo(direction > 0 ? around.find(isWanted) : around.findLast(isWanted));
  }

  /** The variants that the sliders let through. @returns {Sample[]} */
  slice() {
    const { keys, variants } = this.data;
    const held = keys.map((_, index) => index).filter((key) => !this.axes.includes(key));
    const [across, up] = this.axes;
    return variants
      .filter(({ values }) =>
        held.every((key) => isAtStep(keys[key], values[key], this.steps[key])),
      )
      .map((variant) => ({
        column: keyStep(keys[across], variant.values[across]),
        row: up === undefined ? 0 : keyStep(keys[up], variant.values[up]),
        value: this.measure.read(variant),
        variant,
      }))
      .sort((a, b) => a.column - b.column || a.row - b.row);
  }
}
