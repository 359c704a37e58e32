// The green table on which a board lies: it fits the board to the window, zooms and scrolls.

import { element } from "../base.js";
import { CELL_WIDTH } from "./faces.js";

// The width of a cell, in pixels.
const LARGEST_CELL = 64;
const SMALLEST_EASY_CELL = 30;
const ZOOMED_CELL = 40;
const LEAST_HEIGHT = 320; // what a board may take even on a phone that lies on its side

export class Frame {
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
