// A maze on a canvas. Drawing is done in cell units: cell (x, y) is the unit square at (x, y).

export const STEP = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];
export const INK = "#1F2A24";
const [HEDGE, PATH, UNREACHED, TRAPPED] = ["#2F6B45", "#F1E8D0", "#A9B0AB", "#7B3294"];
const [CUT, GROWN, ENTRANCE, EXIT] = ["#D7301F", "#1565E0", "#5B6570", "#F0E442"];
const HALF_HEDGE = 4 / 30; // whole pixels in the 30 of a strip's cell, so that its hedges are sharp
const OVERLAP = 0.02; // of one fill over the next, so that no seam shows
const TURNED_FROM = 1.5; // the height over the width
const LONGEST_CANVAS = 8000; // in pixels; browsers refuse much more

const MOST_CELLS_DOWN = 4; // in a strip
// In CSS pixels. A strip that is too long for the narrowest cells scrolls.
const [CELL_HEIGHT, LEAST_CELL_WIDTH] = [30, 12];

const keyOf = (x, y) => y * 2 ** 16 + x;

/** The middle of a *side*, which is [x, y, direction] of a cell. */
export function middleOf([x, y, direction]) {
  return { x: x + (1 + STEP[direction][0]) / 2, y: y + (1 + STEP[direction][1]) / 2 };
}

/** The smallest box round these cells. */
export function boxOf(cells) {
  const end = (axis, pick) => cells.reduce((far, cell) => pick(far, cell[axis]), cells[0][axis]);
  const [left, bottom] = [end(0, Math.min), end(1, Math.min)];
  return {
    left,
    bottom,
    width: end(0, Math.max) + 1 - left,
    height: end(1, Math.max) + 1 - bottom,
  };
}

export class MazePicture {
  turned = false; // whether it lies on its side, by a turn that keeps left and right

  /** The maze comes from `maze_data`. */
  constructor({ cells, entrance, exits }) {
    Object.assign(this, { cells, entrance, gates: [entrance, ...exits].filter(Boolean) });
    const corners = this.gates.flatMap(([x, y]) => [0, 1].map((far) => [2 * x + far, 2 * y + far]));
    Object.assign(this, boxOf([...cells, ...corners]));
    // Not a grid, since one stray tile can make the picture thousands of cells across.
    this.numbers = new Map(cells.map(([x, y], cell) => [keyOf(x, y), cell]));
  }

  /** The cells from left to right on the screen. */
  get across() {
    return this.turned ? this.height : this.width;
  }

  get down() {
    return this.turned ? this.width : this.height;
  }

  /** The next cell in a direction, or -1. */
  beside(cell, direction) {
    const [[x, y], [dx, dy]] = [this.cells[cell], STEP[direction]];
    return this.numbers.get(keyOf(x + dx, y + dy)) ?? -1;
  }

  /** The CSS pixels a cell at which the picture fits a box. */
  scaleToFit(width, height) {
    return Math.min(width / this.across, height / this.down);
  }

  /** Size a canvas for `scale` CSS pixels a cell, and return its context, set to cell units. */
  prepare(canvas, scale, scaleDown = this.cellHeight ?? scale) {
    const [width, height] = [this.across * scale, this.down * scaleDown];
    const density = Math.min(devicePixelRatio, LONGEST_CANVAS / Math.max(width, height));
    canvas.width = Math.ceil(width * density);
    canvas.height = Math.ceil(height * density);
    canvas.style = `width: ${width}px; height: ${height}px`;
    const context = canvas.getContext("2d");
    context.scale(scale * density, scaleDown * density);
    context.transform(...(this.turned ? [0, 1, 1, 0, 0, 0] : [1, 0, 0, -1, 0, this.height]));
    context.translate(-this.left, -this.bottom);
    return context;
  }

  /** Draw the maze, with any of these over it: the parts of `overlay_data`, cells and sides. */
  draw(context, { colour, heat, ...marks } = {}) {
    const { trapped = [], unreached = [], shutIn = [], route = [], cut = [], grown = [] } = marks;
    context.fillStyle = HEDGE;
    for (const [x, y] of this.cells.filter((_, cell) => cell % 4 === 0))
      context.fillRect(x - OVERLAP, y - OVERLAP, 2 + 2 * OVERLAP, 2 + 2 * OVERLAP);

    const floors = this.cells.map((_, cell) => (heat ? tinted(colour, heat[cell]) : PATH));
    for (const cell of unreached) floors[cell] = UNREACHED;
    for (const cell of trapped) floors[cell] = tinted(TRAPPED, 35);
    for (const cell of shutIn) floors[cell] = tinted(CUT, 25);
    for (const [fillStyle, cells] of Map.groupBy(this.cells, (_, cell) => floors[cell])) {
      context.fillStyle = fillStyle; // once for each colour, since mixing one takes time
      for (const cell of cells) fillFloor(context, cell);
    }

    const centre = (cell) => ({ x: this.cells[cell][0] + 0.5, y: this.cells[cell][1] + 0.5 });
    stroke(context, TRAPPED, 0.09, trapped.map(centre).map(cross(0.18)));
    stroke(context, CUT, 0.1, shutIn.map(centre).map(ring(0.2)));
    stroke(context, INK, 0.08, [...this.oneWayArrows()]);
    stroke(context, INK, 0.12, [lineThrough(route.map(centre))]);
    drawChanges(context, cut, grown);
    for (const gate of this.gates) this.drawGate(context, gate, gate === this.entrance);
  }

  *oneWayArrows() {
    for (let side = 0; side < 4 * this.cells.length; side++) {
      const [cell, way] = [side >> 2, side & 3];
      const other = (this.cells[cell][2] >> way) & 1 && this.cells[this.beside(cell, way)];
      if (!other || (other[2] >> (way ^ 2)) & 1) continue;
      const [{ x, y }, [dx, dy]] = [middleOf(this.cells[cell].with(2, way)), STEP[way]];
      const at = (back, off) => ({ x: x - back * dx + off * dy, y: y - back * dy + off * dx });
      yield lineThrough([at(0.4, 0.18), at(0.2, 0), at(0.4, -0.18)]);
    }
  }

  /** The centre and the size of a gate's box, and the pixels of its letters. It touches the maze. */
  gateBox(context, [x, y, direction]) {
    const [dx, dy] = STEP[direction];
    const [width, height] = dx ? [1.1, 1.74] : [1.74, 1.1];
    const fontSize = 0.45 * context.getTransform()[this.turned ? "b" : "a"];
    return { x: 2 * x + 1 + 0.45 * dx, y: 2 * y + 1 + 0.45 * dy, width, height, fontSize };
  }

  drawGate(context, gate, isEntrance) {
    const { x, y, width, height, fontSize } = this.gateBox(context, gate);
    const [word, colour, ink] = isEntrance ? ["IN", ENTRANCE, "white"] : ["OUT", EXIT, INK];
    context.fillStyle = colour;
    context.fillRect(x - width / 2, y - height / 2, width, height);
    write(context, { x, y }, word, `700 ${fontSize}px`, ink);
  }
}

/** The picture that suits a wide space: a strip, or the plain one, on its side if it is tall. */
export function widePicture(maze) {
  const picture = new MazePicture(maze);
  const isUpright = Boolean(maze.entrance[2] % 2);
  const isThin = (isUpright ? picture.width : picture.height) <= MOST_CELLS_DOWN;
  if (isThin && picture.gates.every((gate) => Boolean(gate[2] % 2) === isUpright))
    return Object.assign(new StripPicture(maze), { turned: isUpright });
  return Object.assign(picture, { turned: picture.height >= TURNED_FROM * picture.width });
}

/** A long, thin maze with its gates at its ends. It keeps its height however narrow its cells are. */
class StripPicture extends MazePicture {
  cellHeight = CELL_HEIGHT;

  scaleToFit(width) {
    return Math.max(width / this.across, LEAST_CELL_WIDTH);
  }

  /** A gate fills its tile, so that its word fits in the narrowest one. */
  gateBox({ canvas }, [x, y, direction]) {
    const [dx, dy] = STEP[direction].map(Math.abs);
    const fontSize = Math.min((0.8 * canvas.width) / this.across, canvas.height / 8);
    return { x: 2 * x + 1, y: 2 * y + 1, width: 2 - 0.26 * dy, height: 2 - 0.26 * dx, fontSize };
  }
}

/** A cell's floor, out to each of its open sides. */
function fillFloor(context, [x, y, open]) {
  if (!open) return;
  const [west, north, east, south] = STEP.map((_, d) => ((open >> d) & 1 ? -OVERLAP : HALF_HEDGE));
  context.fillRect(x + west, y + HALF_HEDGE, 1 - west - east, 1 - 2 * HALF_HEDGE);
  context.fillRect(x + HALF_HEDGE, y + south, 1 - 2 * HALF_HEDGE, 1 - south - north);
}

/** A red cross on each side where a hedge is cut, and a blue bar where one is grown. */
export function drawChanges(context, cut, grown) {
  const bars = grown.map((side) => line(middleOf(side), ...(side[2] % 2 ? [0.36, 0] : [0, 0.36])));
  const crosses = cut.map(middleOf).map(cross(0.22));
  stroke(context, "white", 0.4, bars);
  stroke(context, GROWN, 0.28, bars);
  stroke(context, "white", 0.29, crosses);
  stroke(context, CUT, 0.17, crosses);
}

// Lines are written as in SVG's paths.
const lineThrough = (points) => points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join("");
const line = ({ x, y }, dx, dy) => `M${x - dx} ${y - dy}L${x + dx} ${y + dy}`;
const cross = (reach) => (at) => line(at, reach, reach) + line(at, reach, -reach);
export const ring = (r) => (at) => `M${at.x + r} ${at.y}a${r} ${r} 0 1 0 0 ${r / 100}`;

export function stroke(context, strokeStyle, lineWidth, lines) {
  Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
  for (const each of lines) context.stroke(new Path2D(each));
}

/** Centre text on a point. Its `size` is in the canvas's pixels, and it doesn't turn with the maze. */
export function write(context, point, text, size, fillStyle) {
  const { x, y } = context.getTransform().transformPoint(point);
  context.save();
  context.resetTransform();
  context.font = `${size} sans-serif`;
  Object.assign(context, { fillStyle, textAlign: "center", textBaseline: "middle" });
  context.fillText(text, x, y);
  context.restore();
}

const tinted = (colour, percent) => `color-mix(in srgb, ${colour} ${percent}%, ${PATH})`;
