// The board, as playback and play both draw it.
//
// A tile is known by the cell on which it was dealt, counted row by row. A layout lists the tile
// that is now on each cell, or NO_TILE. Showing a new layout slides and fades the tiles to match.

import { element } from "../base.js";
import { CELL_HEIGHT, CELL_WIDTH, drawing, faceOf } from "./faces.js";

export const NO_TILE = -1;
const MARGIN = 18; // room for links that run outside the board
const LARGEST_CELL = 64;
const SMALLEST_EASY_CELL = 30;
const ZOOMED_CELL = 40;

export class BoardView {
  constructor() {
    this.svg = drawing("svg", { class: "board" });
    this.frame = element("div", { className: "frame" }, this.svg);
    this.zoomButton = element("button", { ariaPressed: "false", hidden: true }, "Zoom");
    this.zoomButton.onclick = () => this.toggleZoom();
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.observer.observe(this.frame);
  }

  /** Lay out a new board: its `rows`, `cols`, each cell's kind, and the kinds' `names`. */
  deal({ rows, cols, kinds, names }) {
    Object.assign(this, { rows, cols });
    this.width = cols * CELL_WIDTH + 2 * MARGIN;
    this.height = rows * CELL_HEIGHT + 2 * MARGIN;
    this.svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${this.width} ${this.height}`);
    const faces = new Map(
      [...new Set(kinds)].filter(Boolean).map((kind) => [kind, faceOf(kind, names[kind])]),
    );
    this.labels = kinds.map((kind) => faces.get(kind)?.label);
    this.tiles = new Map();
    kinds.forEach(
      (kind, tile) => kind && this.tiles.set(tile, tileOf(tile, kind, faces.get(kind))),
    );
    this.links = drawing("g", { class: "links" });
    this.svg.replaceChildren(drawing("g", {}, ...this.tiles.values()), this.links);
    this.dealt = kinds.map((kind, tile) => (kind ? tile : NO_TILE));
    this.show(this.dealt); // before the page is measured, or every tile would slide in
    this.fit();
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
    const [x, y] = this.centre([Math.floor(cell / this.cols), cell % this.cols]);
    node.dataset.cell = cell;
    node.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** Give these tiles, and no others, the class `name`. */
  mark(name, tiles) {
    for (const node of this.svg.querySelectorAll(`.tile.${name}`)) node.classList.remove(name);
    for (const tile of tiles) this.tiles.get(tile)?.classList.add(name);
  }

  /** Draw a link through these rows and columns, with a dot at each end and corner. */
  link(path) {
    const points = path.map((point) => this.centre(point));
    const line = (name) => drawing("polyline", { class: name, points: points.join(" ") });
    const dots = points.map(([cx, cy]) => drawing("circle", { cx, cy, r: 4 }));
    return this.links.appendChild(
      drawing("g", { class: "link" }, line("edge"), line("core"), ...dots),
    );
  }

  /** The middle of a cell, or of the margin for a point outside the board. */
  centre([row, col]) {
    const along = (at, count, size) =>
      Math.max(-MARGIN / 2, Math.min((at + 0.5) * size, count * size + MARGIN / 2));
    return [along(col, this.cols, CELL_WIDTH), along(row, this.rows, CELL_HEIGHT)];
  }

  toggleZoom() {
    this.zoomButton.ariaPressed = String(this.zoomButton.ariaPressed !== "true");
    this.fit();
  }

  /** Fit the whole board in the frame and the window, and offer to zoom if that makes it small. */
  fit() {
    if (!this.width) return;
    const tallest = Math.max(0.64 * window.innerHeight, 320);
    const scale = Math.min(
      this.frame.offsetWidth / this.width,
      tallest / this.height,
      LARGEST_CELL / CELL_WIDTH,
    );
    this.zoomButton.hidden = scale * CELL_WIDTH >= SMALLEST_EASY_CELL;
    const zoomed = !this.zoomButton.hidden && this.zoomButton.ariaPressed === "true";
    this.frame.classList.toggle("zoomed", zoomed);
    this.svg.style.width = `${this.width * (zoomed ? ZOOMED_CELL / CELL_WIDTH : scale)}px`;
  }

  remove() {
    this.observer.disconnect();
  }
}

function tileOf(tile, kind, face) {
  const plate = (name, y) =>
    drawing("rect", { class: name, x: -18.5, y, width: 37, height: 42, rx: 6 });
  const reach = drawing("rect", {
    class: "reach",
    x: -20,
    y: -22.5,
    width: CELL_WIDTH,
    height: CELL_HEIGHT,
  });
  const body = drawing(
    "g",
    { class: "body" },
    reach,
    plate("side", -18),
    plate("top", -21),
    face.node.cloneNode(true),
  );
  return drawing(
    "g",
    { class: "tile", "data-tile": tile, "data-kind": kind },
    drawing("title", {}, face.label),
    body,
  );
}

export function button(label, onclick, title = "") {
  return element("button", { onclick, title }, label);
}
