// The reading, drawn over the picture. A correction shows at once, and is queued as an action.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { button, counted } from "../../shared/board/board.js";
import { STONE } from "../../shared/board/links.js";
import { ARROWS, BoxedPicture } from "./picture_box.js";
import { shortcutOf } from "./pointing.js";

const EMPTY = 0;
const GOLDEN_ANGLE = 137.5; // degrees of hue, which keep kinds with near numbers far apart

class ReadingView {
  constructor(root) {
    this.queue = queueOf("studio");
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
    document.addEventListener("keydown", this.onShortcut);
  }

  update({ data }) {
    const hasTiles = data.kinds.some((kind) => kind > 0);
    if (data.picture.src !== this.data?.picture.src) this.isWhole = !hasTiles;
    if (String(Object.values(data.grid)) !== String(Object.values(this.data?.grid ?? {})))
      this.layOut(data.grid);
    this.set({ data });
  }

  layOut({ rows, cols }) {
    const cellOf = (_, cell) => {
      const onclick = () => this.pick(cell === this.picked ? undefined : cell);
      return element("button", { onclick }, element("span"));
    };
    this.picked = undefined;
    this.cells.style.setProperty("--rows", rows);
    this.cells.style.setProperty("--cols", cols);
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
    const [right, down] = ARROWS[event.key];
    const nodes = [...this.cells.children];
    nodes[nodes.indexOf(event.target) + down * this.data.grid.cols + right]?.focus();
  }

  onShortcut = (event) => {
    const type = shortcutOf(event);
    if (!type || !this.cells.isConnected) return;
    event.preventDefault();
    this.push({ type });
  };

  remove() {
    document.removeEventListener("keydown", this.onShortcut);
  }
}

function toolbar(...children) {
  return element("div", { className: "toolbar" }, ...children);
}

export default componentOf(ReadingView);
