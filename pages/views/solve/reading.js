// The reading, drawn over the picture. A correction shows at once, and is queued as an action.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { button, counted } from "../../shared/board/board.js";
import { STONE } from "../../shared/board/links.js";
import { ARROWS, onUndoKeys } from "../../shared/keys.js";

const EMPTY = 0;
const GOLDEN_ANGLE = 137.5; // degrees of hue, which keep kinds with near numbers far apart

const SIDES = ["left", "top", "right", "bottom"];
const HANDLES = [[1, 0], [1], [1, 2], [0], [2], [3, 0], [3], [3, 2]]; // the sides that each moves
const PLACES = ["50%", "-5px", "calc(100% + 5px)"]; // of a handle: in the middle, or on either side
const CLICK_SLACK = 8; // screen pixels that a click may slip before it is a drag
const CLOSE_UP_MARGIN = 0.03; // around the box, as a share of its longer side
const KEY_STEP = 0.005; // as a share of the picture

class ReadingView {
  constructor(root, { signal }) {
    this.queue = queueOf("solve");
    this.cells = element("div", { className: "cells", role: "group", ariaLabel: "The reading" });
    this.cells.onkeydown = (event) => this.onKey(event);
    this.picture = new BoxedPicture(this.cells, (box) => this.push({ type: "box", box }));
    this.hint = element("p", { className: "hint", role: "status" });
    this.whole = button("Whole picture", () => this.set({ isWhole: !this.isWhole }));
    this.undo = button("Undo", () => this.push({ type: "undo" }), "Ctrl+Z");
    this.one = button("This cell", () => this.set({ isForKind: false }));
    this.all = button("", () => this.set({ isForKind: true }));
    this.faces = element("div", { className: "faces", role: "group", ariaLabel: "Kinds" });
    const changes = [
      button("Empty", () => this.change({ type: "paint", value: EMPTY })),
      button("Stone", () => this.change({ type: "paint", value: STONE })),
      button("New kind", () => this.change({ type: "new kind" })),
    ];
    const phrase = (...parts) => element("span", { className: "phrase" }, ...parts);
    const choices = [phrase("Change", this.one, this.all), phrase("to", ...changes)];
    this.correction = element("div", {}, toolbar(...choices), this.faces);
    root.append(this.picture.node, toolbar(this.hint, this.whole, this.undo), this.correction);
    onUndoKeys((type) => root.isConnected && this.push({ type }), signal);
  }

  update({ data }) {
    const hasTiles = data.kinds.some((kind) => kind > 0);
    if (data.picture.src !== this.data?.picture.src) this.isWhole = !hasTiles;
    if (JSON.stringify(data.grid) !== JSON.stringify(this.data?.grid)) this.layOut(data.grid);
    this.set({ data });
  }

  layOut({ rows, cols }) {
    const cellOf = (_, cell) => {
      const onclick = () => this.pick(cell === this.picked ? undefined : cell);
      return element("button", { onclick }, element("span"));
    };
    this.picked = undefined;
    this.cells.style = `--rows: ${rows}; --cols: ${cols}`;
    this.cells.replaceChildren(...Array.from({ length: rows * cols }, cellOf));
  }

  set(changes) {
    Object.assign(this, changes);
    const { picture, grid, answered, canUndo } = this.data;
    const waiting = this.queue.after(answered);
    this.kinds = [...this.data.kinds];
    for (const { type, cells, value } of waiting)
      if (type === "paint") for (const cell of cells) this.kinds[cell] = value;
    this.counts = new Map();
    for (const kind of this.kinds) this.counts.set(kind, (this.counts.get(kind) ?? 0) + 1);
    const box = waiting.findLast(({ type }) => type === "box")?.box ?? grid.box;
    this.picture.show(picture, box, this.isWhole);
    this.whole.ariaPressed = String(this.isWhole);
    this.undo.disabled = !canUndo && !waiting.length;
    this.drawCells();
    this.drawCorrection();
  }

  drawCells() {
    const pickedKind = this.kinds[this.picked];
    [...this.cells.children].forEach((node, cell) => {
      const kind = this.kinds[cell];
      const marks = {
        stone: kind === STONE,
        doubtful: this.data.doubtful.includes(cell),
        odd: kind > 0 && this.counts.get(kind) % 2 === 1,
        other: pickedKind !== undefined && kind !== pickedKind,
      };
      for (const [mark, isOn] of Object.entries(marks)) node.classList.toggle(mark, isOn);
      node.style.setProperty("--hue", kind * GOLDEN_ANGLE);
      node.firstChild.textContent = kind > 0 ? kind : kind === STONE ? "✕" : "";
      node.ariaLabel = this.describe(cell);
      node.ariaPressed = String(cell === this.picked);
      node.tabIndex = cell === (this.picked ?? 0) ? 0 : -1;
    });
  }

  drawCorrection() {
    const kind = this.kinds[this.picked];
    this.correction.hidden = kind === undefined;
    this.hint.textContent = kind === undefined ? this.advice : this.describe(this.picked);
    if (kind === undefined) return;
    this.all.hidden = kind === EMPTY || this.counts.get(kind) === 1;
    this.all.textContent = `All ${this.counts.get(kind)} like it`;
    this.all.ariaPressed = String(this.isForKind);
    this.one.ariaPressed = String(!this.isForKind);
    const faceOf = ([each, src]) => {
      const onclick = () => this.change({ type: "paint", value: Number(each) });
      const options = { onclick, ariaLabel: `Kind ${each}`, disabled: Number(each) === kind };
      return element("button", options, element("img", { src, alt: "" }), each);
    };
    this.faces.replaceChildren(...Object.entries(this.data.faces).map(faceOf));
  }

  get advice() {
    if (!this.kinds.some((kind) => kind > 0)) return "Drag the box to the edges of the tiles.";
    const { length } = this.data.doubtful;
    const doubts = length ? `Orange marks ${counted(length, "doubtful cell")}. ` : "";
    return `${doubts}Like tiles share a number. Pick a cell to check or correct it.`;
  }

  describe(cell) {
    const { cols } = this.data.grid;
    const kind = this.kinds[cell];
    const tile = `kind ${kind}, which has ${counted(this.counts.get(kind), "tile")}`;
    const what = kind > 0 ? tile : kind === STONE ? "a stone" : "empty";
    return `Row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1} is ${what}.`;
  }

  pick(cell) {
    this.set({ picked: cell, isForKind: false });
    if (cell !== undefined) this.hint.scrollIntoView({ block: "nearest" });
  }

  change(action) {
    const { kinds, picked, isForKind } = this;
    const alike = [...kinds.keys()].filter((cell) => kinds[cell] === kinds[picked]);
    this.picked = undefined;
    this.push({ ...action, cells: isForKind ? alike : [picked] });
    this.cells.children[picked].focus({ preventScroll: true });
  }

  push(action) {
    this.queue.push(action);
    this.set();
  }

  onKey(event) {
    if (event.key === "Escape") this.pick(undefined);
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    const nodes = [...this.cells.children];
    nodes[nodes.indexOf(event.target) + down * this.data.grid.cols + right]?.focus();
  }
}

/**
 * The picture, and the box on it that the user drags around the board.
 * A box is [left, top, right, bottom], in the picture's pixels.
 */
class BoxedPicture {
  /** `content` fills the box. `onMove` is given the box once the user lets go of it. */
  constructor(content, onMove) {
    this.onMove = onMove;
    this.image = element("img", { alt: "Your picture", draggable: false });
    const handles = HANDLES.map((sides) => this.handle(sides));
    this.outline = element("div", { className: "box" }, content, ...handles);
    this.window = element("div", { className: "window" }, this.image, this.outline);
    this.node = element("div", { className: "table" }, this.window);
    this.node.onpointerdown = (event) => this.press(event);
    this.node.onpointermove = (event) => this.drag(event);
    this.node.onpointerup = () => this.release();
    this.node.onpointercancel = () => this.cancel();
  }

  handle(sides) {
    const name = sides.map((side) => SIDES[side]).join(" ");
    const onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.held ??= { from: this.box };
      const step = ARROWS[event.key]
        .toReversed()
        .map((way, axis) => way * KEY_STEP * this.size[axis]);
      this.move(this.box, sides, step);
    };
    const at = (axis) => PLACES[[axis, axis + 2].findIndex((side) => sides.includes(side)) + 1];
    const style = `left: ${at(0)}; top: ${at(1)}`;
    const options = { className: "handle", ariaLabel: `The box’s ${name}`, sides, style };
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
      ? { start, from: this.box, box: this.box, sides: event.target.sides ?? [...SIDES.keys()] }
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

const sizeOf = ([left, top, right, bottom]) => [right - left, bottom - top];
const toolbar = (...children) => element("div", { className: "toolbar" }, ...children);

export default componentOf(ReadingView);
