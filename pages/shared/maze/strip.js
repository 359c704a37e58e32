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
  gateBox({ canvas }, [x, y, direction]) {
    const [dx, dy] = STEP[direction].map(Math.abs);
    const tileWidth = (2 * canvas.width) / this.across;
    const fontSize = Math.min(0.4 * tileWidth, canvas.height / 8);
    return { x: 2 * x + 1, y: 2 * y + 1, width: 2 - 0.26 * dy, height: 2 - 0.26 * dx, fontSize };
  }
}
