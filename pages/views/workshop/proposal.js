// One proposal: the maze as it is, marked with the hedges to cut and to grow.

import { componentOf, element } from "../../shared/base.js";
import { drawChanges, MazePicture, middleOf } from "../../shared/maze/drawing.js";

const [LARGEST_CELL, TALLEST, KEY_SIZE] = [28, 260, 20]; // in pixels
const [SMALLEST_CLEAR_CELL, RING_RADIUS] = [10, 9]; // likewise
const MOST_RINGS = 20; // any more would hide the maze

/** Marks that are too small to find get a ring. `scale` is the pixels of a cell. */
function ringMarks(context, sides, scale) {
  if (scale >= SMALLEST_CLEAR_CELL || sides.length > MOST_RINGS) return;
  Object.assign(context, { strokeStyle: "black", lineWidth: 2 / scale });
  for (const { x, y } of sides.map(middleOf)) {
    context.beginPath();
    context.arc(x, y, RING_RADIUS / scale, 0, 2 * Math.PI);
    context.stroke();
  }
}

/** One mark as it is on the maze, and its meaning. */
function keyEntry(text, cut, grown) {
  const size = KEY_SIZE * devicePixelRatio;
  const canvas = element("canvas", { width: size, height: size, ariaHidden: "true" });
  canvas.style.width = `${KEY_SIZE}px`;
  const context = canvas.getContext("2d");
  context.setTransform(size * 0.85, 0, 0, size * 0.85, size * 0.075, size * -0.35);
  drawChanges(context, cut, grown);
  return element("span", {}, canvas, text);
}

class ProposalView {
  constructor(root) {
    this.canvas = element("canvas", { role: "img" });
    this.key = element("div", { className: "key" });
    this.root = Object.assign(root, { className: "proposal" });
    root.append(this.canvas, this.key);
    this.resizing = new ResizeObserver(() => this.draw());
    this.resizing.observe(this.key);
  }

  update({ data }) {
    this.data = data;
    this.picture = new MazePicture(data.maze, { upright: true });
    const [cut, grow] = [`Cut ${data.cut.length}`, `Grow ${data.grown.length}`];
    const top = [[0, 0, 1]];
    this.canvas.ariaLabel = `The maze with its changes. ${cut}. ${grow}.`;
    this.key.replaceChildren(
      data.cut.length ? keyEntry(cut, top, []) : "",
      data.grown.length ? keyEntry(grow, [], top) : "",
    );
    this.draw();
  }

  draw() {
    if (!this.picture || !this.root.clientWidth) return;
    const scale = Math.min(LARGEST_CELL, this.picture.scaleToFit(this.root.clientWidth, TALLEST));
    const context = this.picture.prepare(this.canvas, scale);
    this.picture.draw(context, this.data);
    ringMarks(context, [...this.data.cut, ...this.data.grown], scale);
  }

  remove() {
    this.resizing.disconnect();
  }
}

export default componentOf(ProposalView);
