// The sweep page: the choice of measure, axes and slice, and the details of one variant.

/** @typedef {{position: Real[], jumps: number, teleports: number, max_distance: Real}} Outcome */
/** @typedef {{values: number[], failed: number, frame?: number, followers: Outcome[]}} Variant */
/**
 * @typedef {object} SweepData
 * @property {string} title
 * @property {string} reading
 * @property {string | null} note
 * @property {string | null} where
 * @property {number} expectations
 * @property {SweptKey[]} keys
 * @property {string[]} followers
 * @property {Variant[]} variants
 */
/** @typedef {{title: string, whole: boolean, read: (variant: Variant) => number}} Measure */

const KEY_DECIMALS = 6;
const HATCH_SHAPE = "M-6-1-1-6H1L-6 1ZM-6 5 5-6H6V-5L-5 6H-6ZM-1 6 6-1V1L1 6Z";

/** @param {SweepData} data */
function listMeasures({ where, followers }) {
  /** @type {Measure[]} */
  const measures = [{ title: "failed expectations", whole: true, read: ({ failed }) => failed }];
  if (where !== null)
    measures.push({
      title: "first frame on which it held",
      whole: true,
      read: ({ frame }) => Number(frame),
    });
  followers.forEach((name, index) => {
    /** @type {(title: string, whole: boolean, read: (outcome: Outcome) => Real) => void} */
    const add = (title, whole, read) => {
      measures.push({
        title: `${name}: ${title}`,
        whole,
        read: (variant) => Number(read(variant.followers[index])),
      });
    };
    add("jumps", true, ({ jumps }) => jumps);
    add("teleports", true, ({ teleports }) => teleports);
    add("max distance (units)", false, (outcome) => outcome.max_distance);
    ["x", "y", "z"].forEach((axis, part) =>
      add(`final ${axis} (units)`, false, ({ position }) => position[part]),
    );
  });
  return measures;
}

/**
 * Over every variant, so that a colour means the same on each slice.
 * @param {Measure} measure
 * @param {Variant[]} variants
 * @returns {MeasureRange}
 */
function measureRange({ title, whole, read }, variants) {
  let [low, high] = [Infinity, -Infinity];
  for (const variant of variants) {
    const value = read(variant);
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return low <= high ? { title, whole, low, high } : { title, whole, low: 0, high: 0 };
}

/** @param {SweptKey} key @param {number} value */
function keyStep({ from, to, steps }, value) {
  return clamp(Math.round(((value - from) / (to - from)) * (steps - 1)) || 0, 0, steps - 1);
}

/** @param {SweepData} data @param {number[]} values @param {Variant | undefined} variant */
function describeVariant({ keys, followers, expectations }, values, variant) {
  const fields = element(
    "dl",
    { class: "fields" },
    ...keys.map(({ key }, index) => fieldRow(key, formatValue(values[index], KEY_DECIMALS))),
  );
  if (!variant)
    return [fields, element("p", { class: "muted" }, "This variant is not in the report.")];
  fields.append(fieldRow("failed expectations", `${variant.failed} of ${expectations}`));
  if (variant.frame !== undefined)
    fields.append(fieldRow("first frame on which it held", String(variant.frame)));
  const outcomes = variant.followers.flatMap(
    ({ position, jumps, teleports, max_distance }, index) => [
      element("h3", {}, followers[index]),
      element(
        "dl",
        { class: "fields" },
        ...Object.entries({
          "final position": position,
          jumps,
          teleports,
          "max distance": max_distance,
        }).map(([name, value]) => fieldRow(name, formatValue(value))),
      ),
    ],
  );
  return [fields, ...outcomes];
}

class Sweep {
  chart = new Chart();
  legend = element("ul", { class: "legend" });
  details = element("div", { "aria-live": "polite" });
  /** The variants that the sliders let through. @type {Sample[]} */
  samples = [];

  /** @param {SweepData} data */
  constructor(data) {
    const { keys, variants } = data;
    this.data = data;
    this.measures = listMeasures(data);
    const varies = (/** @type {Measure} */ { read }) =>
      variants.some((variant) => !Object.is(read(variant), read(variants[0])));
    const titles = this.measures.map(({ title }) => title);
    this.measureChoice = dropDown("measure", titles, () => this.render());
    this.measureChoice.selectedIndex = Math.max(this.measures.findIndex(varies), 0);
    /** The keys across and, for a heat map, up. */
    this.axes = keys.slice(0, 2).map((_, index) => index);
    this.axisChoices = this.axes.map((_, axis) =>
      dropDown(
        ["across", "up"][axis],
        keys.map(({ key }) => key),
        (key) => this.chooseAxis(axis, key),
      ),
    );
    /** The chosen step of every key: the cursor along the axes, and the sliders for the rest. */
    this.steps = keys.map((key, index) =>
      variants.length ? keyStep(key, variants[0].values[index]) : 0,
    );
    this.sliders = keys.map((key, index) => {
      const input = element("input", {
        type: "range",
        min: 0,
        max: key.steps - 1,
        "aria-label": key.key,
      });
      const output = element("output");
      input.addEventListener("input", () => {
        this.steps[index] = input.valueAsNumber;
        this.render();
      });
      return { input, output, label: labelled(keyTitle(key), input, output) };
    });
  }

  start() {
    const { title, reading, note, where, keys, variants } = this.data;
    const gridSize = keys.reduce((product, { steps }) => product * steps, 1);
    showHeading(
      title,
      [
        (variants.length < gridSize ? `${variants.length.toLocaleString("en")} of ` : "") +
          counted(gridSize, "variant"),
        ...(where === null ? [] : [`where ${where}`]),
        `${variants.filter(({ failed }) => failed).length.toLocaleString("en")} with a failed expectation`,
        `reading: ${reading}`,
      ],
      [
        note ?? [],
        variants.length ? [] : "No variant was kept, so there is nothing to draw.",
      ].flat(),
    );
    const detailsCard = card(element("h2", {}, "Variant"), this.details);
    detailsCard.id = "variant";
    if (!keys.length) {
      detailsCard.append(
        element(
          "p",
          { class: "muted" },
          "The scenario varies no key. Add a [[vary]] table to get a plot.",
        ),
      );
      this.details.append(...describeVariant(this.data, [], variants[0]));
      document.body.append(element("main", {}, detailsCard));
      return;
    }
    const axisLabels =
      keys.length > 1
        ? this.axisChoices.map((choice, axis) => labelled(["Across", "Up"][axis], choice))
        : [];
    const controls = element(
      "div",
      { class: "controls" },
      labelled("Measure", this.measureChoice),
      ...axisLabels,
      ...this.sliders.map(({ label }) => label),
    );
    const hint = element(
      "p",
      { class: "hint" },
      "Point at the chart, or focus it and use the arrow keys (Shift for ten steps). " +
        "P and N go to the previous and next variant, past any gaps.",
    );
    document.body.append(
      element(
        "main",
        { class: "columns" },
        card(controls, this.chart.node, this.legend, hint),
        detailsCard,
      ),
    );
    const point = (/** @type {PointerEvent} */ event) =>
      this.choose(this.chart.cellUnder(event, this.samples));
    this.chart.node.addEventListener("pointermove", point);
    this.chart.node.addEventListener("pointerdown", point);
    this.chart.node.addEventListener("keydown", (event) => this.onKey(event));
    this.render();
    onAppearanceChange(this.chart.canvas, () => this.render());
  }

  /** @param {number} axis @param {number} key Choosing the other axis's key swaps the two. */
  chooseAxis(axis, key) {
    if (this.axes[1 - axis] === key) this.axes.reverse();
    else this.axes[axis] = key;
    this.render();
  }

  /** @returns {Cell} */
  get cell() {
    const [column, row = 0] = this.axes.map((key) => this.steps[key]);
    return { column, row };
  }

  /** @param {Cell} cell */
  choose({ column, row }) {
    const { keys } = this.data;
    this.axes.forEach(
      (key, axis) => (this.steps[key] = clamp([column, row][axis], 0, keys[key].steps - 1)),
    );
    const { cell } = this;
    const sample = this.samples.find(
      (each) => each.column === cell.column && each.row === cell.row,
    );
    const values =
      sample?.variant.values ?? keys.map((key, index) => keyValue(key, this.steps[index]));
    this.chart.pointAt(sample ?? cell);
    this.details.replaceChildren(...describeVariant(this.data, values, sample?.variant));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { column, row } = this.cell;
    const stride = event.shiftKey ? 10 : 1;
    const order = (/** @type {Cell} */ cell) => cell.column - column || cell.row - row;
    /** @type {Record<string, (() => Cell | undefined) | undefined>} */
    const moves = {
      arrowleft: () => ({ column: column - stride, row }),
      arrowright: () => ({ column: column + stride, row }),
      arrowdown: () => ({ column, row: row - stride }),
      arrowup: () => ({ column, row: row + stride }),
      home: () => ({ column: 0, row }),
      end: () => ({ column: Infinity, row }),
      p: () => this.samples.findLast((sample) => order(sample) < 0),
      n: () => this.samples.find((sample) => order(sample) > 0),
    };
    const move = moves[event.key.toLowerCase()];
    if (!move) return;
    event.preventDefault();
    this.choose(move() ?? this.cell);
  }

  /** @param {Measure} measure */
  slice({ read }) {
    const { keys, variants } = this.data;
    const held = keys.map((_, index) => index).filter((key) => !this.axes.includes(key));
    const [across, up] = this.axes;
    const stepOf = (/** @type {Variant} */ variant, /** @type {number} */ key) =>
      keyStep(keys[key], variant.values[key]);
    // Every step of a key that goes nowhere is the same variant.
    const isHeld = (/** @type {Variant} */ variant, /** @type {number} */ key) =>
      keys[key].from === keys[key].to || stepOf(variant, key) === this.steps[key];
    return variants
      .filter((variant) => held.every((key) => isHeld(variant, key)))
      .map((variant) => ({
        column: stepOf(variant, across),
        row: up === undefined ? 0 : stepOf(variant, up),
        value: read(variant),
        variant,
      }))
      .sort((a, b) => a.column - b.column || a.row - b.row);
  }

  render() {
    const { keys, variants } = this.data;
    const measure = this.measures[this.measureChoice.selectedIndex];
    const [across, up] = this.axes.map((key) => keys[key]);
    this.axisChoices.forEach((choice, axis) => (choice.selectedIndex = this.axes[axis]));
    this.sliders.forEach(({ input, output, label }, key) => {
      label.hidden = this.axes.includes(key);
      input.valueAsNumber = this.steps[key];
      output.value = formatValue(keyValue(keys[key], this.steps[key]), KEY_DECIMALS);
      input.setAttribute("aria-valuetext", output.value);
    });
    this.samples = this.slice(measure);
    this.chart.draw(across, up, measureRange(measure, variants), this.samples);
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
    this.choose(this.cell);
  }
}

new Sweep(/** @type {SweepData} */ (readReport())).start();
