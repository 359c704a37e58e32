// A long, thin maze such as the comb. It keeps its height however narrow its cells must be.

import { MazePicture, STEP } from "./drawing.js";

const MOST_CELLS_DOWN = 4;
// In CSS pixels. A maze that is too long for the narrowest cells scrolls.
const [CELL_HEIGHT, LEAST_CELL_WIDTH, MOST_CELL_WIDTH] = [30, 12, 30];

/** The picture that suits a maze: a strip, or else the plain one. */
export function pictureOf(maze) {
  const strip = new StripPicture(maze);
  const isStrip = strip.down <= MOST_CELLS_DOWN && !strip.gates.some((gate) => strip.onSide(gate));
  return isStrip ? strip : new MazePicture(maze);
}

class StripPicture extends MazePicture {
  /** It lies so that guests come in from its left or right end. */
  constructor(maze) {
    super(maze);
    this.turned = Boolean(maze.entrance[2] % 2);
  }

  onSide([, , direction]) {
    return Boolean(direction % 2) !== this.turned;
  }

  scaleToFit(width) {
    return Math.min(Math.max(width / this.across, LEAST_CELL_WIDTH), MOST_CELL_WIDTH);
  }

  prepare(canvas, scale) {
    const plain = super.prepare(canvas, scale).getTransform();
    const stretch = CELL_HEIGHT / scale;
    canvas.height *= stretch;
    canvas.style.height = `${this.down * CELL_HEIGHT}px`;
    const context = canvas.getContext("2d");
    context.setTransform(new DOMMatrix().scale(1, stretch).multiply(plain));
    return context;
  }

  /** A gate fills its tile, so that its word fits in the narrowest one. */
  drawGate(context, [x, y, direction], isEntrance) {
    const [dx, dy] = STEP[direction].map(Math.abs);
    const [width, height] = [2 - 0.26 * dy, 2 - 0.26 * dx];
    context.fillStyle = isEntrance ? "#5B6570" : "#F0E442";
    context.fillRect(2 * x + 1 - width / 2, 2 * y + 1 - height / 2, width, height);
    const at = context.getTransform().transformPoint({ x: 2 * x + 1, y: 2 * y + 1 });
    const tileWidth = (2 * context.canvas.width) / this.across;
    context.save();
    context.resetTransform();
    context.font = `700 ${Math.min(0.4 * tileWidth, context.canvas.height / 8)}px sans-serif`;
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
    context.fillStyle = isEntrance ? "white" : "#1F2A24";
    context.fillText(isEntrance ? "IN" : "OUT", at.x, at.y);
    context.restore();
  }
}
