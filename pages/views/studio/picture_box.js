// The picture, and the box on it that the user drags around the board.
//
// A box is [left, top, right, bottom], in the picture's pixels.

import { element } from "../../shared/base.js";

/** Each handle, and the sides of the box that it moves. */
const HANDLES = {
  "top left": [0, 1],
  top: [1],
  "top right": [2, 1],
  left: [0],
  right: [2],
  "bottom left": [0, 3],
  bottom: [3],
  "bottom right": [2, 3],
};
const ALL_SIDES = [0, 1, 2, 3];
const CLICK_SLACK = 8; // screen pixels that a click may slip before it is a drag
const CLOSE_UP_MARGIN = 0.03; // around the box, as a share of its longer side
const KEY_STEP = 0.005; // as a share of the picture

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class BoxedPicture {
  /** `content` fills the box. `onMove` is given the box once the user lets go of it. */
  constructor(content, onMove) {
    this.onMove = onMove;
    this.image = element("img", { alt: "Your picture", draggable: false });
    const handles = Object.entries(HANDLES).map(([name, sides]) => this.handle(name, sides));
    this.outline = element("div", { className: "box" }, content, ...handles);
    this.window = element("div", { className: "window" }, this.image, this.outline);
    this.node = element("div", { className: "table" }, this.window);
    this.node.onpointerdown = (event) => this.press(event);
    this.node.onpointermove = (event) => this.drag(event);
    this.node.onpointerup = () => this.release();
    this.node.onpointercancel = () => this.cancel();
  }

  handle(name, sides) {
    const onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.held ??= { from: this.box };
      const step = ARROWS[event.key].map((way, axis) => way * KEY_STEP * this.size[axis]);
      this.move(this.box, sides, step);
    };
    const options = { className: `handle ${name}`, ariaLabel: `The box’s ${name}`, sides };
    return element("button", { ...options, onkeydown, onkeyup: () => this.release() });
  }

  /** Show the whole picture, or else a close-up of the box. */
  show({ src, size }, box, isWhole) {
    if (this.held) return;
    if (this.image.src !== src) this.image.src = src;
    const [left, top, right, bottom] = box;
    const margin = CLOSE_UP_MARGIN * Math.max(right - left, bottom - top);
    const around = [left - margin, top - margin, right + margin, bottom + margin];
    Object.assign(this, { size, box });
    this.shown = isWhole ? [0, 0, ...size] : this.withinPicture(around);
    this.node.classList.toggle("whole", isWhole);
    const [width, height] = sizeOf(this.shown);
    this.window.style.setProperty("--ratio", width / height);
    this.place(this.image, [0, 0, ...size]);
    this.place(this.outline, box);
  }

  place(node, box) {
    const share = (length, axis) => `${(100 * length) / sizeOf(this.shown)[axis]}%`;
    const [left, top] = [0, 1].map((axis) => share(box[axis] - this.shown[axis], axis));
    const [width, height] = sizeOf(box).map(share);
    Object.assign(node.style, { left, top, width, height });
  }

  /** A drag moves a handle's sides, or the box from inside it. Outside, it draws a new box. */
  press(event) {
    if (event.button || !event.isPrimary) return;
    const start = this.pointOf(event);
    this.held = this.outline.contains(event.target)
      ? { start, from: this.box, box: this.box, sides: event.target.sides ?? ALL_SIDES }
      : { start, from: this.box, box: [...start, ...start], sides: [2, 3] };
    this.held.slack = event.target.sides ? 0 : CLICK_SLACK / this.scale;
  }

  drag(event) {
    if (!this.held?.start) return;
    if (!event.buttons) return this.cancel();
    const { start, from, box, sides, slack } = this.held;
    const step = this.pointOf(event).map((place, axis) => place - start[axis]);
    if (this.box === from && Math.hypot(...step) <= slack) return;
    this.node.setPointerCapture(event.pointerId);
    this.move(box, sides, step);
  }

  move(box, sides, step) {
    const [x, y, otherX, otherY] = this.withinPicture(
      box.map((place, side) => place + (sides.includes(side) ? step[side % 2] : 0)),
    );
    this.box = [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)];
    this.place(this.outline, this.box);
  }

  release() {
    const hasMoved = this.held && this.held.from !== this.box;
    this.held = undefined;
    if (hasMoved) this.onMove(this.box);
  }

  cancel() {
    if (this.held) this.place(this.outline, (this.box = this.held.from));
    this.held = undefined;
  }

  withinPicture(box) {
    return box.map((place, side) => Math.min(Math.max(place, 0), this.size[side % 2]));
  }

  pointOf({ clientX, clientY }) {
    const { x, y } = this.image.getBoundingClientRect();
    return [(clientX - x) / this.scale, (clientY - y) / this.scale];
  }

  /** Screen pixels to one of the picture's. */
  get scale() {
    return this.image.getBoundingClientRect().width / this.size[0];
  }
}

function sizeOf([left, top, right, bottom]) {
  return [right - left, bottom - top];
}
