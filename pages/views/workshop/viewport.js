// A window onto a maze, which zooms and scrolls. Its canvas is only as large as the window, however
// far apart the tiles lie. The scale changes only when it is asked to, so never under the pointer.

import { element } from "../../shared/base.js";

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
    this.observer = new ResizeObserver(redraw);
    this.observer.observe(this.frame);
  }

  /** Start on another maze. If all of it would be too small to see, start at its entrance. */
  open(maze) {
    this.fit(maze);
    this.zoom = 1;
    this.start = maze.entrance ?? maze.tiles;
  }

  /** Take in all the tiles. */
  fit({ tiles }) {
    const span = (axis) => {
      const places = tiles.filter((_, index) => index % 2 === axis);
      return [2 * Math.min(...places) - MARGIN, 2 * Math.max(...places) + 2 + MARGIN];
    };
    const [[left, right], [bottom, top]] = [span(0), span(1)];
    this.box = { left, top, width: right - left, height: top - bottom };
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

  zoomBy(factor, centre = this.pointIn(this.frame.clientWidth / 2, this.frame.clientHeight / 2)) {
    this.zoom = Math.max(1, (this.scale * factor) / this.overview);
    this.layOut();
    const { frame, box, scale } = this;
    const [x, y] = [(centre.x - box.left) * scale, (box.top - centre.y) * scale];
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
  }

  layOut() {
    const { frame, ground, box, scale } = this;
    frame.classList.toggle("zoomed", this.isZoomed);
    ground.style.width = `${box.width * scale}px`;
    ground.style.height = `${box.height * scale}px`;
  }

  /** Where the box's top left corner is in the window, in CSS pixels. */
  get corner() {
    const { frame, box, scale } = this;
    return {
      x: Math.max(0, frame.clientWidth - box.width * scale) / 2 - frame.scrollLeft,
      y: Math.max(0, frame.clientHeight - box.height * scale) / 2 - frame.scrollTop,
    };
  }

  /** The point, in cells, under a pointer event. */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return this.pointIn(clientX - left, clientY - top);
  }

  pointIn(x, y) {
    const { corner, box, scale } = this;
    return { x: box.left + (x - corner.x) / scale, y: box.top - (y - corner.y) / scale };
  }

  /** The context of an empty canvas, set to cell units. There is none while the window is hidden. */
  prepare() {
    if (!this.frame.offsetWidth) return undefined;
    if (this.start && this.overview < SMALLEST_OVERVIEW)
      this.zoomBy(CLOSE_UP / this.overview, { x: 2 * this.start[0], y: 2 * this.start[1] });
    this.start = undefined;
    this.layOut();
    const { canvas, frame, corner, box, scale } = this;
    canvas.style.width = `${frame.clientWidth}px`;
    canvas.style.height = `${frame.clientHeight}px`;
    canvas.width = frame.clientWidth * devicePixelRatio;
    canvas.height = frame.clientHeight * devicePixelRatio;
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(scale, 0, 0, -scale, corner.x, corner.y);
    context.translate(-box.left, -box.top);
    return context;
  }

  remove() {
    this.observer.disconnect();
  }
}
