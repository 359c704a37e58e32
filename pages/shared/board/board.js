// The board, as playback, the editor and the game all draw it, on its table and with its cursor.
//
// Cells are counted row by row, and a tile is known by the cell on which it was dealt. A layout
// lists the tile that is now on each cell, or NO_TILE. Showing a new one slides and fades the tiles.

import { element } from "../base.js";
import { ARROWS } from "../keys.js";
import { STONE, nearestPath } from "./links.js";
import { CELL_HEIGHT, CELL_WIDTH, drawing, lookOf, stoneOf, tileOf } from "./tiles.js";

export const NO_TILE = -1;
const RED = "#d92b1f";
const LAYERS = ["ground", "pieces", "cell-marks", "overlay", "links"];

// The width of a cell, in pixels.
const LARGEST_CELL = 64;
const SMALLEST_EASY_CELL = 30;
const ZOOMED_CELL = 40;
const LEAST_HEIGHT = 320; // what a board may take even on a phone that lies on its side

/** The layout in which each tile is where it was dealt. */
export const layoutOf = (kinds) =>
  kinds.map((kind, cell) => (kind && kind !== STONE ? cell : NO_TILE));

/** A board on its green table, which fits it to the window, zooms and scrolls. */
export class BoardView {
  /**
   * `heightShare` is the share of the window's height that it may take, `margin` the room for links
   * that run outside, and `sockets` whether empty cells show.
   */
  constructor({ heightShare = 0, margin = 18, sockets = false }) {
    Object.assign(this, { heightShare, margin, sockets, tallest: Infinity });
    this.svg = drawing("svg", { class: "board" });
    this.frame = element("div", { className: "frame" }, this.svg);
    this.zoomButton = element("button", { ariaPressed: "false", hidden: true }, "Zoom");
    this.zoomButton.onclick = () => this.zoom(this.zoomButton.ariaPressed !== "true");
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.observer.observe(this.frame);
  }

  /** The pixels of height that the board may take. */
  get room() {
    return Math.min(Math.max(this.heightShare * innerHeight, LEAST_HEIGHT), this.tallest);
  }

  get smallestEasyCell() {
    return SMALLEST_EASY_CELL;
  }

  zoom(isOn) {
    this.zoomButton.ariaPressed = String(isOn);
    this.fit();
  }

  /**
   * Fit the whole board in the frame and the window, and offer to zoom if that makes it small.
   * The `kept` box of the drawing stays in view, with less zoom if it takes that.
   */
  fit(kept = this.kept) {
    const { frame, svg, zoomButton } = Object.assign(this, { kept });
    const box = svg.viewBox.baseVal;
    if (!box?.width) return;
    const fitting = ({ width, height }, wide, high) => Math.min(wide / width, high / height);
    const whole = Math.min(fitting(box, frame.offsetWidth, this.room), LARGEST_CELL / CELL_WIDTH);
    zoomButton.hidden = whole * CELL_WIDTH >= this.smallestEasyCell;
    const isZoomed = !zoomButton.hidden && zoomButton.ariaPressed === "true";
    frame.classList.toggle("zoomed", isZoomed);
    const most = kept ? fitting(kept, frame.clientWidth, frame.clientHeight) : Infinity;
    const scale = isZoomed ? Math.max(Math.min(ZOOMED_CELL / CELL_WIDTH, most), whole) : whole;
    svg.style.width = `${box.width * scale}px`;
    if (!isZoomed || !kept) return;
    const nearest = (now, start, length, room) =>
      Math.min(Math.max(now, (start + length) * scale - room), start * scale);
    frame.scrollTo(
      nearest(frame.scrollLeft, kept.x - box.x, kept.width, frame.clientWidth),
      nearest(frame.scrollTop, kept.y - box.y, kept.height, frame.clientHeight),
    );
  }

  remove() {
    this.observer.disconnect();
  }

  /** Lay out a new board, as `board_data` in drawing.py describes it. `sockets` are cells to show. */
  deal({ rows, cols, kinds, names = {}, faces = {}, outside = true, sockets = [] }) {
    Object.assign(this, { rows, cols, names, faces, outside, kinds: [], labels: [] });
    const { margin } = this;
    const size = [cols * CELL_WIDTH + 2 * margin, rows * CELL_HEIGHT + 2 * margin];
    this.svg.setAttribute("viewBox", [-margin, -margin, ...size].join(" "));
    Object.assign(this, { tiles: new Map(), pieceOf: [], looks: {} });
    [this.ground, this.pieces, this.cellMarks, this.overlay, this.links] = LAYERS.map((name) =>
      drawing("g", { class: name }),
    );
    const hollows = this.sockets ? [...kinds.keys()] : sockets;
    this.ground.append(...hollows.map((cell) => this.box(this.pointOf(cell))));
    this.svg.replaceChildren(this.ground, this.pieces, this.cellMarks, this.overlay, this.links);
    this.paint(kinds); // before the page is measured, or every tile would slide in
    this.fit(null);
  }

  /**
   * Give the cells these kinds, where 0 is empty. Only those that change are drawn again.
   * With a `delay` in milliseconds, the tiles wait for a link to be seen before they move.
   */
  paint(kinds, layout = layoutOf(kinds), delay = 0) {
    kinds.forEach((kind, cell) => kind === this.kinds[cell] || this.setKind(cell, kind));
    this.layout = layout;
    this.svg.style.setProperty("--delay", `${delay}ms`);
    layout.forEach((tile, cell) => tile === NO_TILE || this.place(this.tiles.get(tile), cell));
    const present = new Set(layout);
    for (const [tile, node] of this.tiles) node.classList.toggle("gone", !present.has(tile));
  }

  setKind(cell, kind) {
    this.pieceOf[cell]?.remove();
    this.tiles.delete(cell);
    [this.kinds[cell], this.labels[cell]] = [kind, undefined];
    if (!kind) return;
    if (kind !== STONE) {
      const look = (this.looks[kind] ??= lookOf(kind, this.names[kind], this.faces[kind]));
      this.labels[cell] = look.label;
      this.tiles.set(cell, tileOf(cell, kind, look));
    }
    this.pieceOf[cell] = this.tiles.get(cell) ?? stoneOf(this.pointOf(cell));
    this.place(this.pieces.appendChild(this.pieceOf[cell]), cell);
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

  /** Draw a link through these rows and columns. With `waitMs`, it fades in after so long. */
  link(path, waitMs) {
    const points = path.map((point) => this.centre(point));
    const line = (name) => drawing("polyline", { class: name, points: points.join(" ") });
    const dots = points.map(([cx, cy]) => drawing("circle", { cx, cy, r: 4 }));
    const wait = waitMs === undefined ? {} : { class: "link next", style: `--wait: ${waitMs}ms` };
    const link = drawing("g", { class: "link", ...wait }, line("edge"), line("core"), ...dots);
    return this.links.appendChild(link);
  }

  /** Draw what keeps two tiles apart, and say it in words. Null if they link. */
  showObstruction(tile, other) {
    const { path, blockers } = this.pathBetween(tile, other);
    this.overlay.replaceChildren();
    if (!blockers.length) return null;
    this.overlay.appendChild(this.link(path)).classList.add("blocked");
    for (const point of blockers) {
      const d = `M${this.centre(point)}m-9-9l18 18m0-18l-18 18`;
      const cross = (stroke, width) => drawing("path", { d, stroke, "stroke-width": width });
      this.overlay.append(drawing("g", { class: "blocker" }, cross("white", 9), cross(RED, 5)));
    }
    const stones = blockers.filter((point) => this.kindAt(point) === STONE).length;
    const parts = [counted(blockers.length - stones, "tile"), counted(stones, "stone")];
    const what = parts.filter((part) => !part.startsWith("0")).join(" and ");
    return `The best path with at most two corners is blocked by ${what}.`;
  }

  pathBetween(tile, other) {
    return nearestPath(this, this.placeOf(tile), this.placeOf(other));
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
    return this.kinds[cell] === STONE ? STONE : (this.kinds[this.layout[cell]] ?? 0);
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
