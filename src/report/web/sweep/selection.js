// The state of a sweep's page: the selected measure, axes and grid point. It starts on a slice of
// the grid in which the measure varies.

import { clamp } from "web/common/numbers.js";
import { parseIndex } from "web/common/url-state.js";
import { isAtStep, keyStep, variantSteps } from "web/sweep/data.js";
import { listMeasures } from "web/sweep/measures.js";
/** @import { Cell, Sample, SweepData, Variant } from "web/sweep/data.js" */
/** @import { Measure } from "web/sweep/measures.js" */

/**
 * Finds the slice along these axes in which the measure varies most, and returns its first variant.
 * @param {SweepData} data @param {Measure} measure @param {number[]} axes
 * @returns {Variant | undefined} Undefined if the measure is constant within every slice.
 */
function mostVariedSlice({ keys, variants }, { getValue }, axes) {
  /** @type {Map<string, Variant[]>} */
  const slices = new Map();
  for (const variant of variants) {
    const sliceKey = variantSteps(keys, variant)
      .filter((_, key) => !axes.includes(key))
      .join();
    if (!slices.has(sliceKey)) slices.set(sliceKey, []);
    slices.get(sliceKey)?.push(variant);
  }
  let best;
  let maxDeviation = 0;
  for (const slice of slices.values()) {
    const deviation = absoluteDeviation(slice.map(getValue).filter(Number.isFinite));
    if (deviation > maxDeviation) [best, maxDeviation] = [slice[0], deviation];
  }
  return best;
}

/**
 * The total absolute deviation from the median, which is exactly 0 for equal values.
 * @param {number[]} values
 */
function absoluteDeviation(values) {
  const median = Float64Array.from(values).sort()[values.length >> 1];
  return values.reduce((sum, value) => sum + Math.abs(value - median), 0);
}

/**
 * Picks the first measure that varies, and the first pair of axes along which it does.
 * @param {SweepData} data @param {Measure[]} measures
 * @returns {{measure: number, axes: number[], variant: Variant | undefined}}
 */
function initialSelection(data, measures) {
  const { keys, variants } = data;
  const varies = (/** @type {Measure} */ { getValue }) =>
    variants.some((variant) => !Object.is(getValue(variant), getValue(variants[0])));
  const measure = Math.max(measures.findIndex(varies), 0);
  for (let yKey = 1; yKey < keys.length; yKey++) {
    const variant = mostVariedSlice(data, measures[measure], [0, yKey]);
    if (variant) return { measure, axes: [0, yKey], variant };
  }
  return { measure, axes: [0, 1].slice(0, keys.length), variant: variants[0] };
}

export class SweepSelection {
  /** @param {SweepData} data @param {() => void} onChange */
  constructor(data, onChange) {
    this.data = data;
    this.onChange = onChange;
    this.measures = listMeasures(data);
    const { measure, axes, variant } = initialSelection(data, this.measures);
    this.measureIndex = measure;
    /** The indices of the keys on the x axis and, for a heat map, the y axis. */
    this.axes = axes;
    /** The selected step of each key: the cursor sets those of the axes, and sliders the rest. */
    this.steps = variant ? variantSteps(data.keys, variant) : data.keys.map(() => 0);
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

  toParams() {
    return { steps: this.steps.join("-"), axes: this.axes.join("-"), measure: this.measure.title };
  }

  /** @param {URLSearchParams} params */
  restore(params) {
    const { keys } = this.data;
    const measure = this.measures.findIndex(({ title }) => title === params.get("measure"));
    if (measure >= 0) this.measureIndex = measure;
    const axes = params
      .get("axes")
      ?.split("-")
      .map((text) => parseIndex(text, keys.length - 1));
    if (axes?.length === this.axes.length && axes[0] !== axes[1]) this.axes = axes;
    const steps = params.get("steps")?.split("-") ?? this.steps.map(String);
    this.selectSteps(keys.map((key, index) => parseIndex(steps[index], key.steps - 1)));
  }

  /** @param {number} index */
  selectMeasure(index) {
    this.measureIndex = index;
    this.onChange();
  }

  /** @param {number} axis @param {number} key Choosing the other axis's key swaps the two. */
  selectAxis(axis, key) {
    if (this.axes[1 - axis] === key) this.axes.reverse();
    else this.axes[axis] = key;
    this.onChange();
  }

  /** @param {Variant | undefined} variant */
  selectVariant(variant) {
    if (!variant) return;
    this.variant = variant;
    this.steps = variantSteps(this.data.keys, variant);
    this.onChange();
  }

  /** @param {number[]} steps */
  selectSteps(steps) {
    const { keys, variants } = this.data;
    this.steps = steps.map((step, index) => clamp(step, 0, keys[index].steps - 1));
    this.variant = variants.find(({ values }) =>
      keys.every((key, index) => isAtStep(key, values[index], this.steps[index])),
    );
    this.onChange();
  }

  /** @param {Cell} cell */
  selectCell({ column, row }) {
    const steps = [...this.steps];
    this.axes.forEach((key, axis) => (steps[key] = [column, row][axis]));
    this.selectSteps(steps);
  }

  /** The index of the selected variant or, if the report omits it, of the next one. */
  variantIndex() {
    const { keys, variants } = this.data;
    if (this.variant) return variants.indexOf(this.variant);
    const after = variants.findIndex((variant) => {
      const offsets = variantSteps(keys, variant).map((step, key) => step - this.steps[key]);
      return (offsets.find((steps) => steps !== 0) ?? 0) > 0;
    });
    return after < 0 ? variants.length : after;
  }

  /**
   * Selects the next or previous matching variant in grid order, across slices, wrapping around.
   * @param {1 | -1} direction @param {(variant: Variant) => boolean} predicate
   */
  selectNext(direction, predicate = () => true) {
    const { variants } = this.data;
    const index = this.variantIndex();
    const split = direction > 0 && this.variant ? index + 1 : index;
    const rotated = [...variants.slice(split), ...variants.slice(0, split)];
    this.selectVariant(direction > 0 ? rotated.find(predicate) : rotated.findLast(predicate));
  }

  /** The variants that match the sliders, as points on the chart. @returns {Sample[]} */
  currentSlice() {
    const { keys, variants } = this.data;
    const fixedKeys = keys.map((_, index) => index).filter((key) => !this.axes.includes(key));
    const [xKey, yKey] = this.axes;
    return variants
      .filter(({ values }) =>
        fixedKeys.every((key) => isAtStep(keys[key], values[key], this.steps[key])),
      )
      .map((variant) => ({
        column: keyStep(keys[xKey], variant.values[xKey]),
        row: yKey === undefined ? 0 : keyStep(keys[yKey], variant.values[yKey]),
        value: this.measure.getValue(variant),
        variant,
      }))
      .sort((a, b) => a.column - b.column || a.row - b.row);
  }
}
