// A maze on a canvas. Drawing is done in cell units: cell (x, y) is the unit square at (x, y).

export const STEP = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
export const QUADRANT_CELL = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];
export const MAZE_COLOURS = {
  hedge: "#2F6B45",
  path: "#F1E8D0",
  ink: "#1F2A24",
  trapped: "#7B3294",
  unreached: "#A9B0AB",
  cut: "#D7301F",
  grown: "#1565E0",
  entrance: "#5B6570",
  exit: "#F0E442",
};
const HALF_HEDGE = 4 / 30; // whole pixels in the 30 of a strip's cell, so that its hedges are sharp
const OVERLAP = 0.02; // of one fill over the next, so that no seam shows
const TURNED_FROM = 1.5; // the height over the width
const LONGEST_CANVAS = 8000; // in pixels; browsers refuse much more

const MOST_CELLS_DOWN = 4; // in a strip
// In CSS pixels. A strip that is too long for the narrowest cells scrolls.
const [CELL_HEIGHT, LEAST_CELL_WIDTH, MOST_CELL_WIDTH] = [30, 12, 30];

const tileKey = (x, y) => (y >> 1) * 2 ** 15 + (x >> 1);

/** Which quadrant of its tile cell (x, y) is. */
export const quadrantAt = (x, y) => (x & 1 ? 3 - (y & 1) : y & 1);

/** The middle of a *side*, which is [x, y, direction] of a cell. */
export function middleOf([x, y, direction]) {
  return { x: x + (1 + STEP[direction][0]) / 2, y: y + (1 + STEP[direction][1]) / 2 };
}

export class MazePicture {
  /**
   * `maze` comes from `maze_data`. A maze much taller than wide is laid on its side, by a turn
   * that keeps left and right, unless `upright` is set.
   */
  constructor(maze, { upright = false } = {}) {
    this.maze = maze;
    const placeOf = (c, axis) => 2 * maze.tiles[2 * (c >> 2) + axis] + QUADRANT_CELL[c & 3][axis];
    this.x = Int32Array.from(maze.open, (_, cell) => placeOf(cell, 0));
    this.y = Int32Array.from(maze.open, (_, cell) => placeOf(cell, 1));
    this.gates = [maze.entrance, ...maze.exits].filter(Boolean);
    const span = (cells, axis) => {
      let [low, high] = [Infinity, -Infinity];
      const gateCells = this.gates.flatMap((gate) => [2 * gate[axis], 2 * gate[axis] + 1]);
      for (const list of [cells, gateCells])
        for (const at of list) [low, high] = [Math.min(low, at), Math.max(high, at)];
      return [low, high - low + 1];
    };
    [this.left, this.width] = span(this.x, 0);
    [this.bottom, this.height] = span(this.y, 1);
    this.turned = !upright && this.height >= TURNED_FROM * this.width;
    // Not a grid, since one stray tile can make the picture thousands of cells across.
    this.firstCells = new Map();
    for (let c = 0; c < this.x.length; c += 4)
      this.firstCells.set(tileKey(this.x[c], this.y[c]), c);
  }

  /** The cells from left to right on the screen. */
  get across() {
    return this.turned ? this.height : this.width;
  }

  get down() {
    return this.turned ? this.width : this.height;
  }

  /** The cell at (x, y), or -1. */
  cellAt(x, y) {
    const first = this.firstCells.get(tileKey(x, y));
    return first === undefined ? -1 : first + quadrantAt(x, y);
  }

  beside(cell, direction) {
    return this.cellAt(this.x[cell] + STEP[direction][0], this.y[cell] + STEP[direction][1]);
  }

  /** The CSS pixels a cell at which the picture fits a box. */
  scaleToFit(width, height) {
    return Math.min(width / this.across, height / this.down);
  }

  /** Size a canvas for `scale` CSS pixels a cell, and return its context, set to cell units. */
  prepare(canvas, scale) {
    const longest = Math.max(this.across, this.down);
    const unit = Math.min(scale * devicePixelRatio, LONGEST_CANVAS / longest);
    canvas.width = Math.ceil(this.across * unit);
    canvas.height = Math.ceil(this.down * unit);
    canvas.style.width = `${this.across * scale}px`;
    canvas.style.height = `${this.down * scale}px`;
    const context = canvas.getContext("2d");
    if (this.turned) context.setTransform(0, unit, unit, 0, 0, 0);
    else context.setTransform(unit, 0, 0, -unit, 0, this.height * unit);
    context.translate(-this.left, -this.bottom);
    return context;
  }

  clear(context) {
    context.clearRect(this.left, this.bottom, this.width, this.height);
  }

  /** Draw the maze, with any of these over it: the parts of `overlay_data`, cells and sides. */
  draw(context, { colour, heat, ...marks } = {}) {
    const { trapped = [], unreached = [], shutIn = [], route = [], cut = [], grown = [] } = marks;
    this.clear(context);
    context.fillStyle = MAZE_COLOURS.hedge;
    const tile = 2 + 2 * OVERLAP;
    for (let cell = 0; cell < this.x.length; cell += 4)
      context.fillRect(this.x[cell] - OVERLAP, this.y[cell] - OVERLAP, tile, tile);
    const shades = heat ? Array.from({ length: 100 }, (_, level) => blend(colour, level / 99)) : [];
    this.maze.open.forEach((_, cell) =>
      this.fillCell(context, cell, shades[heat?.[cell]] ?? MAZE_COLOURS.path),
    );
    for (const cell of unreached) this.fillCell(context, cell, MAZE_COLOURS.unreached);
    for (const cell of trapped) this.markTrapped(context, cell);
    for (const cell of shutIn) this.markShutIn(context, cell);
    this.drawOneWayGaps(context);
    const centres = route.map((cell) => [this.x[cell] + 0.5, this.y[cell] + 0.5]);
    stroke(context, MAZE_COLOURS.ink, 0.12, centres);
    drawChanges(context, cut, grown);
    for (const gate of this.gates) this.drawGate(context, gate, gate === this.maze.entrance);
  }

  /** A cell's floor, out to each of its open sides. */
  fillCell(context, cell, colour) {
    const open = this.maze.open[cell];
    if (!open) return;
    const [west, north, east, south] = STEP.map((_, d) =>
      (open >> d) & 1 ? -OVERLAP : HALF_HEDGE,
    );
    const [x, y, inner] = [this.x[cell], this.y[cell], 1 - 2 * HALF_HEDGE];
    context.fillStyle = colour;
    context.fillRect(x + west, y + HALF_HEDGE, 1 - west - east, inner);
    context.fillRect(x + HALF_HEDGE, y + south, inner, 1 - south - north);
  }

  markTrapped(context, cell) {
    this.fillCell(context, cell, blend(MAZE_COLOURS.trapped, 0.35));
    const lines = cross(this.x[cell] + 0.5, this.y[cell] + 0.5, 0.18);
    stroke(context, MAZE_COLOURS.trapped, 0.09, ...lines);
  }

  markShutIn(context, cell) {
    this.fillCell(context, cell, blend(MAZE_COLOURS.cut, 0.25));
    Object.assign(context, { strokeStyle: MAZE_COLOURS.cut, lineWidth: 0.1 });
    context.beginPath();
    context.arc(this.x[cell] + 0.5, this.y[cell] + 0.5, 0.2, 0, 2 * Math.PI);
    context.stroke();
  }

  drawOneWayGaps(context) {
    const open = this.maze.open;
    open.forEach((sides, cell) =>
      STEP.forEach(([dx, dy], d) => {
        const other = (sides >> d) & 1 ? this.beside(cell, d) : -1;
        if (other < 0 || (open[other] >> ((d + 2) % 4)) & 1) return;
        const [x, y] = [this.x[cell] + 0.5 + 0.3 * dx, this.y[cell] + 0.5 + 0.3 * dy];
        const wing = (side) => [x - 0.2 * dx + side * dy, y - 0.2 * dy + side * dx];
        stroke(context, MAZE_COLOURS.ink, 0.08, [wing(0.18), [x, y], wing(-0.18)]);
      }),
    );
  }

  /** The centre and the size of a gate's box, and the pixels of its letters. It touches the maze. */
  gateBox(context, [x, y, direction]) {
    const [dx, dy] = STEP[direction];
    const [width, height] = dx ? [1.1, 1.74] : [1.74, 1.1];
    const { a, b } = context.getTransform();
    const fontSize = 0.45 * Math.hypot(a, b);
    return { x: 2 * x + 1 + 0.45 * dx, y: 2 * y + 1 + 0.45 * dy, width, height, fontSize };
  }

  drawGate(context, gate, isEntrance) {
    const { x, y, width, height, fontSize } = this.gateBox(context, gate);
    context.fillStyle = isEntrance ? MAZE_COLOURS.entrance : MAZE_COLOURS.exit;
    context.fillRect(x - width / 2, y - height / 2, width, height);
    // Text is drawn in pixels, or it would turn with the maze.
    const at = context.getTransform().transformPoint({ x, y });
    context.save();
    context.resetTransform();
    context.font = `700 ${fontSize}px sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = isEntrance ? "white" : MAZE_COLOURS.ink;
    context.fillText(isEntrance ? "IN" : "OUT", at.x, at.y);
    context.restore();
  }
}

/** The picture that suits a maze: a strip, or else the plain one. */
export function pictureOf(maze) {
  const strip = new StripPicture(maze);
  const isStrip = strip.down <= MOST_CELLS_DOWN && !strip.gates.some((gate) => strip.onSide(gate));
  return isStrip ? strip : new MazePicture(maze);
}

/** A long, thin maze such as the comb. It keeps its height however narrow its cells must be. */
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

/** A red cross on each side where a hedge is cut, and a blue bar where one is grown. */
export function drawChanges(context, cut, grown) {
  const bar = ({ x, y }, isLevel) => (isLevel ? line(x, y, 0.36, 0) : line(x, y, 0, 0.36));
  const bars = grown.map((side) => bar(middleOf(side), side[2] % 2));
  const crosses = cut.map(middleOf).flatMap(({ x, y }) => cross(x, y, 0.22));
  const draw = (colour, width, lines) => {
    stroke(context, "white", width + 0.12, ...lines);
    stroke(context, colour, width, ...lines);
  };
  draw(MAZE_COLOURS.grown, 0.28, bars);
  draw(MAZE_COLOURS.cut, 0.17, crosses);
}

const line = (x, y, dx, dy) => [-1, 1].map((end) => [x + end * dx, y + end * dy]);
const cross = (x, y, reach) => [line(x, y, reach, reach), line(x, y, reach, -reach)];

/** Draw lines, each through its list of points. */
function stroke(context, strokeStyle, lineWidth, ...lines) {
  Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const points of lines)
    points.forEach(([x, y], index) => (index ? context.lineTo(x, y) : context.moveTo(x, y)));
  context.stroke();
}

/** The path's colour, a `share` of the way to `colour`. */
function blend(colour, share) {
  const channel = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map(
    (at) => (1 - share) * channel(MAZE_COLOURS.path, at) + share * channel(colour, at),
  );
  return `rgb(${mixed.join(" ")})`;
}
