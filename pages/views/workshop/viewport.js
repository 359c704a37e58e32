// A window onto a maze, which zooms and scrolls. Its canvas is only as large as the window, however
// far apart the tiles lie. The scale changes only when it is asked to, so never under the pointer.

import { element } from "../../shared/base.js";
import { boxOf } from "../../shared/maze/drawing.js";

const LARGEST_CELL = 56; // in CSS pixels, as are the next two
const SMALLEST_OVERVIEW = 2;
const CLOSE_UP = 16;
const MARGIN = 2; // cells around the tiles, which is room for a gate

export class Viewport {
  /** `redraw` is called when the window has moved or changed size. */
  constructor(redraw) {
    this.canvas = element("canvas", { role: "img", ariaLabel: "The maze to edit" });
    this.ground = element("div", { className: "ground" }, this.canvas);
    this.frame = element("div", { className: "frame", onscroll: redraw }, this.ground);
    new ResizeObserver(redraw).observe(this.frame);
  }

  /** Start on another maze. If all of it would be too small to see, start at its entrance. */
  open(maze) {
    this.fit(maze);
    this.zoom = 1;
    this.start = maze.entrance?.map((at) => 2 * at) ?? maze.cells[0];
  }

  /** Take in all the tiles. */
  fit({ cells }) {
    const { left, bottom, width, height } = boxOf(cells);
    this.corner = { x: left - MARGIN, y: bottom + height + MARGIN };
    this.box = { width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  }

  get overview() {
    const { offsetWidth, offsetHeight } = this.frame;
    return Math.min(offsetWidth / this.box.width, offsetHeight / this.box.height, LARGEST_CELL);
  }

  /** CSS pixels a cell. */
  get scale() {
    return Math.min(this.overview * this.zoom, LARGEST_CELL);
  }

  get isZoomed() {
    return this.zoom > 1.01; // zooming in and out again may not come back to exactly 1
  }

  get canZoomIn() {
    return this.scale < LARGEST_CELL;
  }

  zoomBy(factor, centre) {
    const [offsetX, offsetY] = [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
    centre ??= this.pointAt({ offsetX, offsetY });
    this.zoom = Math.max(1, (this.scale * factor) / this.overview);
    this.layOut();
    const { x, y } = this.toWindow.transformPoint(centre);
    this.frame.scrollBy(x - offsetX, y - offsetY);
  }

  layOut() {
    this.frame.classList.toggle("zoomed", this.isZoomed);
    this.ground.style.width = `${this.box.width * this.scale}px`;
    this.ground.style.height = `${this.box.height * this.scale}px`;
  }

  /** The transform from cells to the window's CSS pixels. */
  get toWindow() {
    const { frame, box, corner, scale } = this;
    const x = Math.max(0, frame.clientWidth - box.width * scale) / 2 - frame.scrollLeft;
    const y = Math.max(0, frame.clientHeight - box.height * scale) / 2 - frame.scrollTop;
    return new DOMMatrix([scale, 0, 0, -scale, x, y]).translate(-corner.x, -corner.y);
  }

  /** The point, in cells, under a pointer event on the canvas. */
  pointAt({ offsetX, offsetY }) {
    return this.toWindow.inverse().transformPoint({ x: offsetX, y: offsetY });
  }

  /** The context of an empty canvas, set to cell units. There is none while the window is hidden. */
  prepare() {
    if (!this.frame.offsetWidth) return undefined;
    if (this.start && this.overview < SMALLEST_OVERVIEW)
      this.zoomBy(CLOSE_UP / this.overview, { x: this.start[0], y: this.start[1] });
    this.start = undefined;
    this.layOut();
    const { canvas, frame } = this;
    canvas.style = `width: ${frame.clientWidth}px; height: ${frame.clientHeight}px`;
    canvas.width = frame.clientWidth * devicePixelRatio;
    canvas.height = frame.clientHeight * devicePixelRatio;
    const context = canvas.getContext("2d");
    context.setTransform(new DOMMatrix().scale(devicePixelRatio).multiply(this.toWindow));
    return context;
  }
}
