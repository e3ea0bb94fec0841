// Draws the party from above and from the side.
/* exported Scene, followerColour */

/**
 * What the user has chosen to look at.
 * @typedef {object} Viewing
 * @property {number} seconds
 * @property {number} run
 * @property {number} follower
 * @property {number} sideAxis
 * @property {boolean} wholeScene
 * @property {number} zoom
 */

const [X, Y, Z] = [0, 1, 2];
const AXIS_NAMES = ["x", "y", "z"];
const BODY_HEIGHT = 2;
const FOLLOW_DASHES = /** @type {number[]} */ ([]);
const TELEPORT_DASHES = [4, 4];
const TRAIL_SECONDS = 5;
/** Budgets for one view, which keep the longest runs playing smoothly. */
const [TRAIL_POINTS, TRAIL_MARKS] = [8000, 400];
/** A body beyond this is not worth shrinking the picture for, and canvases lose precision there. */
const FARTHEST = 1e6;

/** @param {number} run */
function runDashes(run) {
  return [[], [9, 4], [2, 2], [9, 3, 2, 3], [13, 6], [2, 7]][run % 6];
}

/** @param {number} follower */
function followerColour(follower) {
  return `var(--series-${follower % 6})`;
}

/** The least upright box that holds some points. */
class Bounds {
  min = [Infinity, Infinity, Infinity];
  max = [-Infinity, -Infinity, -Infinity];

  /** @param {ArrayLike<number>} coordinates x, y and z of each point in turn. */
  include(coordinates) {
    for (let at = 0; at < coordinates.length; at++) {
      if (!(Math.abs(coordinates[at]) < FARTHEST)) continue;
      this.min[at % 3] = Math.min(this.min[at % 3], coordinates[at]);
      this.max[at % 3] = Math.max(this.max[at % 3], coordinates[at]);
    }
    return this;
  }

  /**
   * Makes room around feet for heads and names.
   * @param {number} margin In x and z.
   */
  padded(margin) {
    const low = this.min.map(
      (value, axis) => (Number.isFinite(value) ? value : 0) - (axis === Y ? 0.5 : margin),
    );
    const high = this.max.map(
      (value, axis) =>
        (Number.isFinite(value) ? value : 0) + (axis === Y ? BODY_HEIGHT + 0.8 : margin),
    );
    return Object.assign(new Bounds(), { min: low, max: high });
  }

  get centre() {
    return this.min.map((low, axis) => (low + this.max[axis]) / 2);
  }

  get size() {
    return this.min.map((low, axis) => this.max[axis] - low);
  }
}

/** One picture of the scene, flattened onto two of its axes. */
class Projection {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} across
   * @param {number} up
   * @param {Palette} palette
   */
  constructor(canvas, across, up, palette) {
    this.canvas = canvas;
    this.across = across;
    this.up = up;
    this.palette = palette;
    this.context = prepareCanvas(canvas);
    this.area = {
      left: 44,
      top: 6,
      width: Math.max(canvas.clientWidth - 52, 1),
      height: Math.max(canvas.clientHeight - 39, 1),
    };
    this.centre = [0, 0, 0];
    /** Pixels to a unit. */
    this.scale = 1;
    /** Where text has been written. @type {Area[]} */
    this.labels = [];
  }

  /** @param {number[]} size */
  scaleToFit(size) {
    return Math.min(this.area.width / size[this.across], this.area.height / size[this.up]);
  }

  /** @param {number} coordinate */
  x(coordinate) {
    return (
      this.area.left + this.area.width / 2 + (coordinate - this.centre[this.across]) * this.scale
    );
  }

  /** @param {number} coordinate */
  y(coordinate) {
    return this.area.top + this.area.height / 2 - (coordinate - this.centre[this.up]) * this.scale;
  }

  /** @param {number[]} point @returns {[number, number]} */
  pixel(point) {
    return [this.x(point[this.across]), this.y(point[this.up])];
  }

  /**
   * Draws the axes, and then the contents, clipped to them.
   * @param {string} name
   * @param {number[]} centre
   * @param {number} scale
   * @param {() => void} drawContents
   */
  draw(name, centre, scale, drawContents) {
    const { context, area } = this;
    this.centre = centre;
    this.scale = scale;
    const axes = [
      [this.across, area.width],
      [this.up, area.height],
    ].map(([axis, pixels]) => ({
      title: `${AXIS_NAMES[axis]} (units)`,
      from: centre[axis] - pixels / scale / 2,
      to: centre[axis] + pixels / scale / 2,
    }));
    const ranges = axes.map(
      ({ title, from, to }) => `${title} from ${formatValue(from, 2)} to ${formatValue(to, 2)}`,
    );
    this.canvas.setAttribute("aria-label", `${name}: ${ranges.join(", ")}`);
    drawAxes(context, this.palette, area, axes[0], axes[1]);
    context.save();
    context.beginPath();
    context.rect(area.left, area.top, area.width, area.height);
    context.clip();
    drawContents();
    context.globalAlpha = 1;
    this.label(name, area.left + 6, area.top + 5, this.palette.muted);
    context.restore();
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number[]} dashes
   * @param {number} opacity
   */
  beginStroke(colour, width, dashes = [], opacity = 1) {
    Object.assign(this.context, {
      strokeStyle: colour,
      fillStyle: colour,
      lineWidth: width,
      globalAlpha: opacity,
    });
    this.context.setLineDash(dashes);
    this.context.beginPath();
  }

  /**
   * Writes text, raised on a stalk if it would cover earlier text.
   * @param {string} text
   * @param {number} left
   * @param {number} top
   * @param {string} colour
   */
  label(text, left, top, colour) {
    const { context } = this;
    const box = { left, top, width: context.measureText(text).width + 3, height: 12 };
    const covers = (/** @type {Area} */ other) =>
      box.left < other.left + other.width &&
      other.left < box.left + box.width &&
      Math.abs(box.top - other.top) < box.height - 1;
    for (let tries = 0; this.labels.some(covers); tries++) {
      if (tries === 3) return;
      box.top -= box.height;
    }
    this.labels.push(box);
    if (box.top < top) {
      this.beginStroke(this.palette.muted, 1, [], 0.5);
      context.fillRect(left + box.width / 2 - 2, box.top + box.height, 1, top - box.top + 2);
    }
    this.beginStroke(this.palette.card, 3);
    context.textBaseline = "top";
    context.strokeText(text, left, box.top);
    context.fillStyle = colour;
    context.fillText(text, left, box.top);
  }

  /**
   * @param {Run} run
   * @param {number} frame
   * @param {number[]} focus From the side, boxes not in line with this point are faint.
   */
  terrain(run, frame, focus) {
    const { context, area, palette } = this;
    const depth = 3 - this.across - this.up;
    const boxes = run.boxesAt(frame).sort((a, b) => a.max[Y] - b.max[Y]);
    if (run.data.floor && this.up === Y) {
      boxes.unshift({
        name: null,
        min: [-Infinity, -Infinity, -Infinity],
        max: [Infinity, 0, Infinity],
      });
    }
    const cropX = (/** @type {number} */ value) =>
      clamp(this.x(value), area.left - 2, area.left + area.width + 2);
    const cropY = (/** @type {number} */ value) =>
      clamp(this.y(value), area.top - 2, area.top + area.height + 2);
    for (const { name, min, max } of boxes) {
      const [left, top] = [cropX(min[this.across]), cropY(max[this.up])];
      const [width, height] = [cropX(max[this.across]) - left, cropY(min[this.up]) - top];
      if (!(width > 0 && height > 0)) continue;
      const inLine =
        depth === Y || (focus[depth] > min[depth] - 0.5 && focus[depth] < max[depth] + 0.5);
      this.beginStroke(palette.solidEdge, 1, [], inLine ? 0.7 : 0.25);
      context.fillStyle = palette.solid;
      context.fillRect(left, top, width, height);
      context.strokeRect(left, top, width, height);
      const caption = [name, depth === Y && `top at y = ${formatValue(max[Y])}`]
        .filter(Boolean)
        .join(", ");
      if (caption && height > 16 && width > 20 && context.measureText(caption).width < width - 10) {
        Object.assign(context, {
          fillStyle: palette.muted,
          globalAlpha: 1,
          textBaseline: "bottom",
        });
        context.fillText(caption, left + 6, top + height - 4);
      }
    }
  }

  /**
   * A flat distance is an upright cylinder: a circle from above, and two walls from the side.
   * @param {number[]} centre @param {number} radius @param {string} colour @param {number[]} dashes
   */
  radius(centre, radius, colour, dashes) {
    const { context, area } = this;
    const [x, y] = this.pixel(centre);
    const pixels = radius * this.scale;
    if (!(pixels < 1e4)) return;
    this.beginStroke(colour, 1.25, dashes, this.up === Y ? 0.45 : 0.85);
    if (this.up === Y) {
      for (const wall of [x - pixels, x + pixels]) {
        context.moveTo(wall, area.top);
        context.lineTo(wall, area.top + area.height);
      }
    } else {
      context.arc(x, y, pixels, 0, 2 * Math.PI);
    }
    context.stroke();
  }

  /**
   * The path of the feet, broken at teleports.
   * @param {Actor} actor
   * @param {number} first
   * @param {number} last
   * @param {number} points
   * @param {Pen} pen
   */
  trail(actor, first, last, points, pen) {
    const { context } = this;
    const stride = Math.max(1, Math.ceil((last - first) / points));
    this.beginStroke(pen.colour, 1.75, pen.dashes, pen.chosen ? 0.9 : 0.55);
    let teleportsBefore = -1;
    let wasPresent = false;
    for (let sample = first; sample < last + stride; sample += stride) {
      const frame = Math.min(sample, last);
      const [x, y] = this.pixel(actor.position(frame));
      const teleports = countUpTo(actor.teleports, frame) + countUpTo(actor.failsafes, frame);
      // A thinned trail may have a teleport in every stretch, and breaking at each would erase it.
      if (wasPresent && (teleports === teleportsBefore || stride > 1)) context.lineTo(x, y);
      else context.moveTo(x, y);
      teleportsBefore = teleports;
      wasPresent = actor.isPresent(frame);
    }
    context.stroke();
  }

  /**
   * @param {Actor} actor
   * @param {number} first
   * @param {number} last
   * @param {number} most
   * @param {Pen} pen
   */
  trailMarks(actor, first, last, most, pen) {
    const latest = (/** @type {number[]} */ frames) => {
      const end = countUpTo(frames, last);
      return frames.slice(Math.max(countUpTo(frames, first), end - most), end);
    };
    const leaps = [
      ...latest(actor.teleports).map((frame) => ({ frame, shape: SHAPES.teleport })),
      ...latest(actor.failsafes).map((frame) => ({ frame, shape: SHAPES.failsafe })),
    ];
    for (const { frame, shape } of leaps) {
      const arrival = this.pixel(actor.position(frame));
      this.beginStroke(pen.colour, 1, [1, 3], pen.chosen ? 1 : 0.5);
      this.context.moveTo(...this.pixel(actor.position(frame - 1)));
      this.context.lineTo(...arrival);
      this.context.stroke();
      drawShape(this.context, shape, ...arrival, pen.colour);
    }
    this.context.globalAlpha = pen.chosen ? 1 : 0.5;
    for (const frame of latest(actor.jumps)) {
      drawShape(this.context, SHAPES.jump, ...this.pixel(actor.position(frame)), pen.colour);
    }
  }

  /** @param {Actor} actor @param {number} frame */
  outline(actor, frame) {
    const [x, y] = this.pixel(actor.position(frame));
    const width = Math.max(this.scale, 5);
    const height = this.up === Y ? BODY_HEIGHT * width : width;
    return { left: x - width / 2, top: y - (this.up === Y ? height : height / 2), width, height };
  }

  /** @param {Actor} actor @param {number} frame @param {Pen} pen @param {boolean} bold */
  body(actor, frame, pen, bold) {
    if (!actor.isPresent(frame)) return;
    const { context } = this;
    const { left, top, width, height } = this.outline(actor, frame);
    this.beginStroke(pen.colour, bold ? 3 : 1.5, pen.dashes);
    context.strokeRect(left, top, width, height);
    if (!pen.chosen) return;
    drawShape(context, SHAPES.dot, ...this.pixel(actor.position(frame)), pen.colour);
    context.globalAlpha = actor.value("digging", frame) ? 0.06 : 0.28;
    context.fillRect(left, top, width, height);
  }

  /** @param {Actor} actor @param {number} frame */
  name(actor, frame) {
    const { left, top, width } = this.outline(actor, frame);
    const states = ["startdig", "digging", "flying", "shield", "dashing"].filter((flag) =>
      actor.value(flag, frame),
    );
    // A name stays with its body when a switch moves the characters.
    const animid = actor.value("animid", frame);
    if (animid !== actor.value("animid", 0)) states.push(`now animid ${formatValue(animid)}`);
    const text = states.length ? `${actor.name} (${states.join(", ")})` : actor.name;
    this.label(
      text,
      left + (width - this.context.measureText(text).width) / 2,
      top - 15,
      this.palette.ink,
    );
  }
}

/**
 * @typedef {{colour: string, dashes: number[], chosen: boolean}} Pen `chosen` is whether its run
 *   is.
 */

class Scene {
  above = element("canvas", { id: "above", role: "img" });
  side = element("canvas", { id: "side", role: "img" });

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
    const walked = new Bounds();
    for (const run of runs) for (const { path } of run.actors) walked.include(path);
    this.walked = walked.padded(2);
    // A box may stand in for endless ground, so only its part near the paths counts.
    const whole = walked.padded(1);
    const reach = Math.max(...whole.size) / 2;
    const near = (/** @type {number[]} */ corner) =>
      corner.map((value, axis) =>
        clamp(value, this.walked.min[axis] - reach, this.walked.max[axis] + reach),
      );
    for (const { min, max } of runs.flatMap((run) => run.boxes.flatMap(({ values }) => values)))
      whole.include(near(min)).include(near(max));
    const margin = Math.max(...whole.size) * 0.03;
    this.whole = whole.padded(margin);
  }

  /** @param {number} seconds */
  partyBounds(seconds) {
    const bounds = new Bounds();
    for (const run of this.runs) {
      for (const actor of run.actors) bounds.include(actor.position(run.frameAt(seconds)));
    }
    return bounds.padded(1.5);
  }

  /**
   * What to show when following the party. It depends on the time alone, so scrubbing is
   * repeatable.
   * @param {Viewing} viewing
   */
  frameParty({ seconds, run: runIndex, follower }) {
    const run = this.runs[runIndex];
    const now = this.partyBounds(seconds);
    // Averaging over half a second keeps jumps and teleports from jolting the picture.
    const nearby = Array.from(
      { length: 11 },
      (_, index) => this.partyBounds(seconds + (index - 5) * 0.05).centre,
    );
    const frame = run.frameAt(seconds);
    const hasFollowers = run.followers.length > 0;
    const ringCentre = (run.followedBy(follower, frame) ?? run.leader).position(frame);
    const ringRadius = clamp((hasFollowers && run.radii(follower, frame).teleport) || 0, 4, 10);
    const bounds = new Bounds();
    for (const axis of [X, Y, Z]) {
      const half = axis === Y ? 2.5 : ringRadius + 1;
      // Along an axis that the party hardly moves on, the picture stands still.
      const isStill = this.walked.size[axis] <= 2 * half + 1;
      const kept = isStill ? this.walked : now;
      let centre = kept.centre[axis];
      if (!isStill) {
        const smooth = nearby.reduce((sum, each) => sum + each[axis], 0) / nearby.length;
        const slack = Math.max(half - now.size[axis] / 2, 0);
        const withRing =
          axis === Y ? smooth : clamp(smooth, ringCentre[axis] - 0.8, ringCentre[axis] + 0.8);
        centre = clamp(withRing || smooth, centre - slack, centre + slack);
      }
      bounds.min[axis] = Math.min(centre - half, kept.min[axis]);
      bounds.max[axis] = Math.max(centre + half, kept.max[axis]);
    }
    return bounds;
  }

  /** @param {Viewing} viewing */
  draw(viewing) {
    const palette = readPalette();
    const above = new Projection(this.above, X, Z, palette);
    const side = new Projection(this.side, viewing.sideAxis, Y, palette);
    const { centre, size } = viewing.wholeScene ? this.whole : this.frameParty(viewing);
    // One scale for both, so that the views line up.
    const scale = viewing.zoom * Math.min(above.scaleToFit(size), side.scaleToFit(size));
    above.draw("From above", centre, scale, () => this.drawContents(above, viewing));
    side.draw("From the side", centre, scale, () => this.drawContents(side, viewing));
  }

  /** @param {Projection} view @param {Viewing} viewing */
  drawContents(view, { seconds, run: runIndex, follower, wholeScene }) {
    const { ink, series } = view.palette;
    const chosenRun = this.runs[runIndex];
    const chosenFrame = chosenRun.frameAt(seconds);
    const chosen = chosenRun.followers.at(follower);
    const chosenColour = series[follower % series.length];
    const focus = chosen?.isPresent(chosenFrame) ? chosen : chosenRun.leader;
    view.terrain(chosenRun, chosenFrame, focus.position(chosenFrame));
    const followed = chosenRun.followedBy(follower, chosenFrame);
    if (followed) {
      const centre = followed.position(chosenFrame);
      const radii = chosenRun.radii(follower, chosenFrame);
      view.radius(centre, radii.follow, chosenColour, FOLLOW_DASHES);
      view.radius(centre, radii.teleport, chosenColour, TELEPORT_DASHES);
    }

    const figures = this.runs
      .flatMap((run, index) =>
        run.actors.map((actor, place) => ({
          actor,
          first: wholeScene ? 0 : run.frameAt(seconds - TRAIL_SECONDS),
          frame: run.frameAt(seconds),
          pen: {
            colour: place ? series[(place - 1) % series.length] : ink,
            dashes: runDashes(index),
            chosen: run === chosenRun,
          },
        })),
      )
      .sort((a, b) => Number(a.pen.chosen) - Number(b.pen.chosen));
    for (const { actor, first, frame, pen } of figures) {
      view.trail(actor, first, frame, TRAIL_POINTS / figures.length, pen);
      view.trailMarks(actor, first, frame, Math.ceil(TRAIL_MARKS / figures.length), pen);
    }
    for (const { actor, frame, pen } of figures) view.body(actor, frame, pen, actor === chosen);

    const target = focus.value("forcemove", chosenFrame) && focus.value("forcetarget", chosenFrame);
    if (Array.isArray(target)) {
      view.context.globalAlpha = 1;
      drawShape(view.context, SHAPES.target, ...view.pixel(target.map(Number)), chosenColour);
    }
    // The first names written get the best places.
    for (const actor of new Set([focus, ...chosenRun.actors]))
      if (actor.isPresent(chosenFrame)) view.name(actor, chosenFrame);
  }
}
