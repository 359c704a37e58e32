// The board, as playback, the editor and the game all draw it, with its table and its cursor.
//
// Cells are counted row by row, and a tile is known by the cell on which it was dealt. A layout
// lists the tile that is now on each cell, or NO_TILE. Showing a new one slides and fades the tiles.

import { element } from "../base.js";
import { ARROWS } from "../keys.js";
import { STONE, nearestPath } from "./links.js";
import { CELL_HEIGHT, CELL_WIDTH, drawing, lookOf, stoneOf, tileOf } from "./tiles.js";

export const NO_TILE = -1;
const LAYERS = ["ground", "pieces", "cell-marks", "overlay", "links"];

// The width of a cell, in pixels.
const LARGEST_CELL = 64;
const SMALLEST_EASY_CELL = 30;
const ZOOMED_CELL = 40;
const LEAST_HEIGHT = 320; // what a board may take even on a phone that lies on its side

export class BoardView {
  /**
   * `heightShare` is the share of the window's height that it may take, `margin` the room for links
   * that run outside, and `sockets` whether empty cells show.
   */
  constructor({ heightShare = 0.64, margin = 18, sockets = false } = {}) {
    Object.assign(this, { margin, sockets });
    this.svg = drawing("svg", { class: "board" });
    this.table = new Table(this.svg, heightShare);
    this.frame = this.table.node;
    this.zoomButton = this.table.zoomButton;
  }

  /** Lay out a new board, as `board_data` in drawing.py describes it. `sockets` are cells to show. */
  deal({ rows, cols, kinds, names = {}, faces = {}, outside = true, sockets = [] }) {
    Object.assign(this, { rows, cols, names, faces, outside, kinds: [], labels: [] });
    const { margin } = this;
    const size = [cols * CELL_WIDTH + 2 * margin, rows * CELL_HEIGHT + 2 * margin];
    this.svg.setAttribute("viewBox", [-margin, -margin, ...size].join(" "));
    [this.tiles, this.stones, this.looks] = [new Map(), new Map(), new Map()];
    [this.ground, this.pieces, this.cellMarks, this.overlay, this.links] = LAYERS.map((name) =>
      drawing("g", { class: name }),
    );
    const hollows = this.sockets ? [...kinds.keys()] : sockets;
    this.ground.append(...hollows.map((cell) => this.box(this.pointOf(cell))));
    this.svg.replaceChildren(this.ground, this.pieces, this.cellMarks, this.overlay, this.links);
    this.paint(kinds); // before the page is measured, or every tile would slide in
    this.table.keepInView(null);
  }

  /** Give the cells these kinds, where 0 is empty. Only those that change are drawn again. */
  paint(kinds, layout) {
    kinds.forEach((kind, cell) => kind === this.kinds[cell] || this.setKind(cell, kind));
    this.dealt = kinds.map((_, tile) => (this.tiles.has(tile) ? tile : NO_TILE));
    this.show(layout ?? this.dealt);
  }

  setKind(cell, kind) {
    for (const pieces of [this.tiles, this.stones]) {
      pieces.get(cell)?.remove();
      pieces.delete(cell);
    }
    [this.kinds[cell], this.labels[cell]] = [kind, undefined];
    if (kind === STONE) {
      this.stones.set(cell, this.pieces.appendChild(stoneOf(this.pointOf(cell))));
      this.place(this.stones.get(cell), cell);
    } else if (kind) {
      const look = this.looks.get(kind) ?? lookOf(kind, this.names[kind], this.faces[kind]);
      this.looks.set(kind, look);
      this.labels[cell] = look.label;
      this.tiles.set(cell, this.pieces.appendChild(tileOf(cell, kind, look)));
      this.place(this.tiles.get(cell), cell);
    }
  }

  /** With a `delay` in milliseconds, the tiles wait for a link to be seen before they move. */
  show(layout, delay = 0) {
    this.layout = layout;
    this.svg.style.setProperty("--delay", `${delay}ms`);
    layout.forEach((tile, cell) => tile === NO_TILE || this.place(this.tiles.get(tile), cell));
    const present = new Set(layout);
    for (const [tile, node] of this.tiles) node.classList.toggle("gone", !present.has(tile));
  }

  place(node, cell) {
    if (node.dataset.cell === String(cell)) return;
    const [x, y] = this.centre(this.pointOf(cell));
    node.dataset.cell = cell;
    node.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** Give these tiles, and no others, the class `name`: chosen, stuck, odd, hinted or faded. */
  mark(name, tiles) {
    for (const node of this.svg.querySelectorAll(`.tile.${name}`)) node.classList.remove(name);
    for (const tile of tiles) this.tiles.get(tile)?.classList.add(name);
  }

  /** Outline these cells, and no others, whatever they hold. `name` is cursor or ringed. */
  markCells(name, cells) {
    for (const node of this.cellMarks.querySelectorAll(`[data-mark="${name}"]`)) node.remove();
    for (const cell of cells)
      this.cellMarks.append(this.box(this.pointOf(cell), { "data-mark": name }));
  }

  /** Draw a link through these rows and columns, with a dot at each end and corner. */
  link(path, layer = this.links) {
    const points = path.map((point) => this.centre(point));
    const line = (name) => drawing("polyline", { class: name, points: points.join(" ") });
    const dots = points.map(([cx, cy]) => drawing("circle", { cx, cy, r: 4 }));
    return layer.appendChild(drawing("g", { class: "link" }, line("edge"), line("core"), ...dots));
  }

  /** Draw what keeps two tiles apart, and say it in words. Null if they link. */
  showObstruction(tile, other) {
    const { path, blockers } = nearestPath(this, ...[tile, other].map(this.placeOf, this));
    this.clearOverlay();
    if (!blockers.length) return null;
    this.link(path, this.overlay).classList.add("blocked");
    for (const point of blockers) {
      const d = `M${this.centre(point)}m-9-9l18 18m0-18l-18 18`;
      const cross = (name) => drawing("path", { class: name, d });
      this.overlay.append(drawing("g", { class: "blocker" }, cross("edge"), cross("core")));
    }
    const stones = blockers.filter((point) => this.kindAt(point) === STONE).length;
    const parts = [counted(blockers.length - stones, "tile"), counted(stones, "stone")];
    const what = parts.filter((part) => !part.startsWith("0")).join(" and ");
    return `The best path with at most two corners is blocked by ${what}.`;
  }

  clearOverlay() {
    this.overlay.replaceChildren();
  }

  /** Scroll a zoomed board to these tiles. */
  reveal(tiles) {
    if (tiles.length) this.table.scrollTo(this.boxAround(tiles.map(this.placeOf, this)));
  }

  /** The cell under a pointer's event, or null outside the board. */
  cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg.getScreenCTM().inverse(),
    );
    return this.cellOf([Math.floor(y / CELL_HEIGHT), Math.floor(x / CELL_WIDTH)]);
  }

  /** The kind that is now at a row and a column: 0 if none, and STONE for a stone. */
  kindAt = (point) => {
    const cell = this.cellOf(point);
    return this.stones.has(cell) ? STONE : (this.kinds[this.layout[cell]] ?? 0);
  };

  cellOf([row, col]) {
    const isInside = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isInside ? row * this.cols + col : null;
  }

  pointOf(cell) {
    return [Math.floor(cell / this.cols), cell % this.cols];
  }

  placeOf(tile) {
    return this.pointOf(Number(this.tiles.get(tile).dataset.cell));
  }

  /** The middle of a cell, or of the margin for a point outside the board. */
  centre(point) {
    const { x, y, width, height } = this.boxAround([point]);
    return [x + width / 2, y + height / 2];
  }

  /** The smallest rectangle of the drawing that holds these points' cells. */
  boxAround(points) {
    const span = (places, count, size) => {
      const edge = (at) => Math.max(-this.margin, Math.min(at * size, count * size + this.margin));
      const start = edge(Math.min(...places));
      return [start, edge(Math.max(...places) + 1) - start];
    };
    const [rows, cols] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [y, height] = span(rows, this.rows, CELL_HEIGHT);
    const [x, width] = span(cols, this.cols, CELL_WIDTH);
    return { x, y, width, height };
  }

  box(point, attributes = {}) {
    const { x, y, width, height } = this.boxAround([point]);
    const inset = { x: x + 1.5, y: y + 1.5, width: width - 3, height: height - 3 };
    return drawing("rect", { ...inset, rx: 6, ...attributes });
  }

  fit() {
    this.table.fit();
  }

  remove() {
    this.table.remove();
  }
}

/** The green table on which a board lies. It fits the board to the window, zooms and scrolls. */
class Table {
  /** The board in `svg` may take `heightShare` of the window's height. */
  constructor(svg, heightShare) {
    Object.assign(this, { svg, heightShare, smallestEasyCell: SMALLEST_EASY_CELL });
    this.node = element("div", { className: "frame" }, svg);
    this.zoomButton = element("button", { ariaPressed: "false", hidden: true }, "Zoom");
    this.zoomButton.onclick = () => this.zoom(this.zoomButton.ariaPressed !== "true");
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.observer.observe(this.node);
  }

  zoom(isOn) {
    this.zoomButton.ariaPressed = String(isOn);
    this.fit();
  }

  /** Fit the whole board in the frame and the window, and offer to zoom if that makes it small. */
  fit() {
    const box = this.svg.viewBox.baseVal;
    if (!box?.width) return;
    const tallest = Math.max(this.heightShare * window.innerHeight, LEAST_HEIGHT);
    const whole = Math.min(
      this.node.offsetWidth / box.width,
      tallest / box.height,
      LARGEST_CELL / CELL_WIDTH,
    );
    this.zoomButton.hidden = whole * CELL_WIDTH >= this.smallestEasyCell;
    const isZoomed = !this.zoomButton.hidden && this.zoomButton.ariaPressed === "true";
    this.node.classList.toggle("zoomed", isZoomed);
    this.scale = isZoomed ? ZOOMED_CELL / CELL_WIDTH : whole;
    if (isZoomed && this.kept) {
      const { clientWidth, clientHeight } = this.node;
      const fitting = Math.min(clientWidth / this.kept.width, clientHeight / this.kept.height);
      this.scale = Math.max(Math.min(this.scale, fitting), whole);
    }
    this.svg.style.width = `${box.width * this.scale}px`;
    if (isZoomed && this.kept) this.scrollTo(this.kept);
  }

  /** Keep a box of the drawing in view, with less zoom if it takes that. Null lets it go. */
  keepInView(box) {
    this.kept = box;
    this.fit();
  }

  /** Scroll a zoomed board just so far that a box of the drawing shows, or else its middle. */
  scrollTo({ x, y, width, height }) {
    const { node, scale } = this;
    const origin = this.svg.viewBox.baseVal;
    const nearest = (now, start, length, room) =>
      length > room
        ? start + (length - room) / 2
        : Math.min(Math.max(now, start + length - room), start);
    node.scrollTo(
      nearest(node.scrollLeft, (x - origin.x) * scale, width * scale, node.clientWidth),
      nearest(node.scrollTop, (y - origin.y) * scale, height * scale, node.clientHeight),
    );
  }

  remove() {
    this.observer.disconnect();
  }
}

/** The cell that the arrow keys move over a board. It wraps around the edges, as links do. */
export class Cursor {
  constructor(board) {
    Object.assign(this, { board, cell: 0 });
  }

  show(isShown = true) {
    this.board.markCells("cursor", isShown ? [this.cell] : []);
  }

  /** Move it, and scroll to it, if `key` is an arrow. Returns whether it is one. */
  step(key) {
    if (!(key in ARROWS)) return false;
    const { board } = this;
    const [[row, col], [down, right]] = [board.pointOf(this.cell), ARROWS[key]];
    const point = [(row + down + board.rows) % board.rows, (col + right + board.cols) % board.cols];
    this.cell = board.cellOf(point);
    this.show();
    board.cellMarks.lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** Where it is and what is there, for a screen reader. */
  get words() {
    const { board } = this;
    const point = board.pointOf(this.cell);
    const what = board.labels[board.layout[this.cell]] ?? (board.kindAt(point) ? "stone" : "empty");
    return `Row ${point[0] + 1}, column ${point[1] + 1}: ${what}.`;
  }
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function button(label, onclick, title = "") {
  return element("button", { onclick, title }, label);
}
