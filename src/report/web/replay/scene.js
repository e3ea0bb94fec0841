// Draws the party from above and from the side.

import { readPalette } from "web/common/canvas.js";
import { element } from "web/common/dom.js";
import { SHAPES, drawShape } from "web/common/shapes.js";
import { X, Y, Z } from "web/replay/bounds.js";
import { drawBody, drawName, drawTrail, drawTrailMarks } from "web/replay/figures.js";
import { Framing } from "web/replay/framing.js";
import { FOLLOW_DASHES, TELEPORT_DASHES, runDashes } from "web/replay/pens.js";
import { Projection } from "web/replay/projection.js";
import { drawRadius, drawTerrain } from "web/replay/terrain.js";
/** @import { Viewing } from "web/replay/playback.js" */
/** @import { Run } from "web/replay/run.js" */

const TRAIL_SECONDS = 5;
/** Budgets for one view, which keep the longest runs playing smoothly. */
const [TRAIL_POINTS, TRAIL_MARKS] = [8000, 400];

export class Scene {
  above = element("canvas", { id: "above", role: "img" });
  side = element("canvas", { id: "side", role: "img" });
  /** Pixels to a unit, as last drawn. */
  scale = 1;

  /** @param {Run[]} runs */
  constructor(runs) {
    this.runs = runs;
    this.framing = new Framing(runs);
  }

  /** @param {Viewing} viewing */
  draw(viewing) {
    const palette = readPalette();
    const above = new Projection(this.above, X, Z, palette);
    const side = new Projection(this.side, viewing.sideAxis, Y, palette);
    const { centre, size } = this.framing.frame(viewing);
    // One scale for both, so that the views line up.
    this.scale = Math.min(above.scaleToFit(size), side.scaleToFit(size));
    above.draw("From above", centre, this.scale, () => this.drawContents(above, viewing));
    side.draw("From the side", centre, this.scale, () => this.drawContents(side, viewing));
  }

  /** @param {Projection} view @param {Viewing} viewing */
  drawContents(view, { seconds, run: runIndex, follower, wholeScene }) {
    const { ink, series } = view.palette;
    const chosenRun = this.runs[runIndex];
    const chosenFrame = chosenRun.frameAt(seconds);
    const chosen = chosenRun.followers.at(follower);
    const chosenColour = series[follower % series.length];
    const focus = chosenRun.focus(follower, chosenFrame);
    drawTerrain(view, chosenRun, chosenFrame, focus.position(chosenFrame));
    const followed = chosenRun.followedBy(follower, chosenFrame);
    if (followed) {
      const centre = followed.position(chosenFrame);
      const radii = chosenRun.radii(follower, chosenFrame);
      drawRadius(view, centre, radii.follow, chosenColour, FOLLOW_DASHES);
      drawRadius(view, centre, radii.teleport, chosenColour, TELEPORT_DASHES);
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
      drawTrail(view, actor, first, frame, TRAIL_POINTS / figures.length, pen);
      drawTrailMarks(view, actor, first, frame, Math.ceil(TRAIL_MARKS / figures.length), pen);
    }
    for (const { actor, frame, pen } of figures)
      drawBody(view, actor, frame, pen, actor === chosen);

    const target = focus.value("forcemove", chosenFrame) && focus.value("forcetarget", chosenFrame);
    if (Array.isArray(target)) {
      view.context.globalAlpha = 1;
      drawShape(view.context, SHAPES.target, ...view.pixel(target.map(Number)), chosenColour);
    }
    // The first names written get the best places.
    for (const actor of new Set([focus, ...chosenRun.actors]))
      if (actor.isPresent(chosenFrame)) drawName(view, actor, chosenFrame);
  }
}
