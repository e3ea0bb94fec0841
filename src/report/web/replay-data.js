// Turns a replay's frame-to-frame changes into something that can be read at any frame.
/* exported Run, collectMarks */

/** @typedef {Record<string, Value>} Fields */
/** @typedef {{present: boolean, follows: number | null}} PlaceInChain It follows one of `actors`. */
/** @typedef {{index: number, min: Real[], max: Real[]}} BoxChange */
/**
 * @typedef {object} FollowerFrame
 * @property {Fields} set
 * @property {PlaceInChain} [chain]
 * @property {number[]} rules
 * @property {true} [differs] A port answered a call otherwise than the model, so its rules lack.
 * @property {true} [jumped]
 * @property {true} [teleported]
 * @property {true} [failsafe]
 */
/** @typedef {{leader: Fields, boxes?: BoxChange[], followers: FollowerFrame[]}} FrameData */
/** @typedef {{id: string, summary: string, notable: boolean, close: boolean}} Rule */
/**
 * @typedef {{kind: string, frame: number, followers: string[], quirk: string | null, text: string}}
 *   RemarkData
 */
/**
 * @typedef {object} RunData
 * @property {string} label
 * @property {number} fps
 * @property {string} reading
 * @property {string | null} note
 * @property {boolean} floor
 * @property {{name: string, kind: string}[]} followers
 * @property {{frame: number, that: string, found: string}[]} failures
 * @property {{frame: number, follower: number, text: string, answer: string}[]} violations
 * @property {RemarkData[]} remarks
 * @property {(string | null)[]} boxes Their names.
 * @property {FrameData[]} frames
 */
/**
 * @typedef {{title: string, rules: Rule[], parting: {seconds: number, text: string} | null, runs:
 *   RunData[]}} ReplayData
 */
/**
 * @typedef {object} Mark
 * @property {"jump" | "teleport" | "failsafe" | "failure" | "violation" | "remark" | "parting"} kind
 * @property {number} seconds
 * @property {string} text
 * @property {number} [run]
 * @property {number} [follower]
 */

/**
 * How many of the ascending numbers are at most `limit`.
 * @param {number[]} ascending
 * @param {number} limit
 */
function countUpTo(ascending, limit) {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A value over time, kept as its changes. @template T */
class Changes {
  /** @type {number[]} */ frames = [];
  /** @type {T[]} */ values = [];

  /** @param {number} frame @param {T} value */
  add(frame, value) {
    this.frames.push(frame);
    this.values.push(value);
  }

  /** @param {number} frame @returns {T | undefined} */
  at(frame) {
    return this.values[countUpTo(this.frames, frame) - 1];
  }

  /** @param {number} frame */
  changedAt(frame) {
    return frame > 0 && this.frames[countUpTo(this.frames, frame) - 1] === frame;
  }
}

/** The leader or a follower, throughout one run. */
class Actor {
  /** @type {Map<string, Changes<Value>>} */ fields = new Map();
  /** @type {Changes<PlaceInChain>} */ chain = new Changes();
  /** @type {number[]} */ jumps = [];
  /** @type {number[]} */ teleports = [];
  /** @type {number[]} */ failsafes = [];
  /** Where a port answered otherwise than the model. @type {number[]} */ differences = [];

  /** @param {string} name @param {Fields[]} changesByFrame */
  constructor(name, changesByFrame) {
    this.name = name;
    /** x, y and z on every frame, since trails read thousands of them for each picture. */
    this.path = new Float64Array(3 * changesByFrame.length);
    /** @type {Real[]} */
    let position = [];
    changesByFrame.forEach((changed, frame) => {
      for (const field in changed) {
        if (!this.fields.has(field)) this.fields.set(field, new Changes());
        this.fields.get(field)?.add(frame, changed[field]);
      }
      if (Array.isArray(changed.position)) position = changed.position;
      for (let axis = 0; axis < 3; axis++) this.path[3 * frame + axis] = Number(position[axis]);
    });
  }

  /** @param {string} field @param {number} frame */
  value(field, frame) {
    return this.fields.get(field)?.at(frame);
  }

  /** @param {number} frame */
  isPresent(frame) {
    return this.chain.at(frame)?.present ?? true;
  }

  /** @param {number} frame */
  position(frame) {
    return [this.path[3 * frame], this.path[3 * frame + 1], this.path[3 * frame + 2]];
  }
}

class Run {
  /** @param {RunData} data @param {Rule[]} rules */
  constructor(data, rules) {
    this.data = data;
    this.rules = rules;
    this.lastFrame = data.frames.length - 1;
    this.seconds = this.lastFrame / data.fps;
    this.leader = new Actor(
      "leader",
      data.frames.map((frame) => frame.leader),
    );
    this.followers = data.followers.map(({ name }, index) => {
      const frames = data.frames.map((frame) => frame.followers[index]);
      const follower = new Actor(
        name,
        frames.map(({ set }) => set),
      );
      frames.forEach(({ chain, jumped, teleported, failsafe, differs }, frame) => {
        if (chain) follower.chain.add(frame, chain);
        // Nothing is drawn at a place that is no number.
        if (!follower.isPresent(frame)) follower.path.fill(NaN, 3 * frame, 3 * frame + 3);
        if (jumped) follower.jumps.push(frame);
        if (teleported) follower.teleports.push(frame);
        if (failsafe) follower.failsafes.push(frame);
        if (differs) follower.differences.push(frame);
      });
      return follower;
    });
    this.actors = [this.leader, ...this.followers];
    /** @type {Changes<{min: number[], max: number[]}>[]} */
    this.boxes = data.boxes.map(() => new Changes());
    data.frames.forEach(({ boxes = [] }, frame) => {
      for (const { index, min, max } of boxes)
        this.boxes[index].add(frame, { min: min.map(Number), max: max.map(Number) });
    });
  }

  /** @param {number} frame */
  boxesAt(frame) {
    return this.boxes.map((changes, index) => ({
      name: this.data.boxes[index],
      ...(changes.at(frame) ?? changes.values[0]),
    }));
  }

  /**
   * The latest frame at this time. The margin lets k / fps give k back.
   * @param {number} seconds
   */
  frameAt(seconds) {
    return clamp(Math.floor(seconds * this.data.fps + 1e-6), 0, this.lastFrame);
  }

  /** @param {number} follower @param {number} frame @returns {Actor | undefined} */
  followedBy(follower, frame) {
    const follows = this.followers.at(follower)?.chain.at(frame)?.follows;
    return typeof follows === "number" ? this.actors[follows] : undefined;
  }

  /** @param {number} follower @param {number} frame */
  rulesFired(follower, frame) {
    return this.data.frames[frame].followers[follower].rules.map((index) => this.rules[index]);
  }

  /**
   * The fields hold squared distances.
   * @param {number} follower
   * @param {number} frame
   */
  radii(follower, frame) {
    const squared = (/** @type {string} */ field) =>
      Number(this.followers[follower].value(field, frame));
    const close = this.rulesFired(follower, frame).some((rule) => rule.close);
    return {
      follow: Math.sqrt(squared("followdistance") / (close ? 2 : 1)),
      teleport: Math.sqrt(squared("followlimit")),
    };
  }

  /** @param {number} axis */
  leaderTravel(axis) {
    const { path } = this.leader;
    let travel = 0;
    for (let at = 3 + axis; at < path.length; at += 3)
      travel += Math.abs(path[at] - path[at - 3]) || 0;
    return travel;
  }
}

/**
 * Everything that the timeline marks, in order of time.
 * @param {Run[]} runs
 * @param {ReplayData["parting"]} parting
 */
function collectMarks(runs, parting) {
  /** @type {Mark[]} */
  const marks = [];
  if (parting)
    marks.push({ kind: "parting", seconds: parting.seconds, text: "The runs first part" });
  runs.forEach(({ data: { fps, failures, violations, remarks }, followers }, run) => {
    /** @type {(kind: Mark["kind"], frame: number, text: string, follower?: number) => void} */
    const mark = (kind, frame, text, follower) =>
      void marks.push({ kind, seconds: frame / fps, text, run, follower });
    followers.forEach(({ name, jumps, teleports, failsafes }, follower) => {
      for (const frame of jumps) mark("jump", frame, `${name} jumps`, follower);
      for (const frame of teleports) mark("teleport", frame, `${name} teleports`, follower);
      for (const frame of failsafes)
        mark("failsafe", frame, `The failsafe moves ${name}`, follower);
    });
    for (const { frame, that } of failures) mark("failure", frame, `Failed: ${that}`);
    for (const { frame, text, follower } of violations) mark("violation", frame, text, follower);
    for (const { kind, frame, text, followers: about } of remarks) {
      // Teleports and the failsafe have marks of their own.
      if (kind === "failsafe" || kind === "teleport") continue;
      mark(
        "remark",
        frame,
        text,
        followers.findIndex(({ name }) => name === about[0]),
      );
    }
  });
  return marks.sort((a, b) => a.seconds - b.seconds);
}
