// The level editor. A stroke or a swap is painted at once, and queued for the server as one action.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { BoardView, Cursor, button } from "../../shared/board/board.js";
import { STONE } from "../../shared/board/links.js";
import { BLANK, drawing, lookOf, tileOf } from "../../shared/board/tiles.js";
import { onKeys, onUndoKeys } from "../../shared/keys.js";
import { tabStore } from "../../shared/store.js";

const EMPTY = 0;
const TOOLS = {
  Swap: { hint: "Pick two tiles to swap, or drag one onto another." },
  Paint: { value: BLANK, hint: "Click or drag to paint the shape. Then use Fill." },
  Stone: { value: STONE, hint: "Click or drag to set stones." },
  Kind: { hint: "Choose a kind, then click or drag to set tiles to it." },
  Erase: { value: EMPTY, hint: "Click or drag to empty cells." },
};
const TOOL_KEY = "deadends/studio-tool"; // the tool outlasts a reload, as the work does
const KEYS = "Arrow keys move, Space uses the tool, and 1 to 5 choose one.";

class Editor {
  constructor(root, { data, signal }) {
    this.view = new BoardView({ heightShare: data.heightShare, margin: 10, sockets: true });
    this.cursor = new Cursor(this.view);
    this.queue = queueOf("studio");
    this.tools = Object.keys(TOOLS).map((name) => button(name, () => this.choose(name)));
    this.undo = button("Undo", () => this.push({ type: "undo" }), "Ctrl+Z");
    this.redo = button("Redo", () => this.push({ type: "redo" }), "Ctrl+Y");
    this.palette = new Palette();
    this.hint = element("p", { className: "hint", role: "status" });
    const steps = element(
      "span",
      { className: "steps" },
      this.view.zoomButton,
      this.undo,
      this.redo,
    );
    root.append(element("div", { className: "toolbar" }, ...this.tools, steps));
    root.append(this.view.frame, this.palette.node, this.hint);

    Object.assign(this.view.frame, {
      tabIndex: 0,
      role: "application",
      ariaLabel: `Board. ${KEYS}`,
    });
    this.view.svg.onpointerdown = (event) => this.press(event);
    this.view.svg.onpointermove = (event) => this.drag(event);
    this.view.svg.onpointerup = (event) => this.release(this.view.cellAt(event));
    this.view.svg.onpointercancel = () => this.release(null);
    onKeys(this.view.frame, (event) => this.onKey(event), signal);
    onUndoKeys((type) => root.isConnected && this.push({ type }), signal);
  }

  update({ data }) {
    const { kinds, ...look } = data.board;
    const isNew = JSON.stringify([look, data.source]) !== this.look;
    if (isNew) {
      Object.assign(this, { look: JSON.stringify([look, data.source]), picked: undefined });
      this.cursor.cell = 0;
      this.view.deal(data.board);
    }
    this.data = data;
    const stored = this.tool ?? tabStore.get(TOOL_KEY);
    const usual = stored in TOOLS ? stored : "Swap";
    const tool = isNew && kinds.every((kind) => kind === EMPTY) ? "Paint" : usual;
    if (tool !== this.tool) this.choose(tool);
    this.draw();
  }

  /** The server's board, under the edits that it has yet to answer and the stroke under way. */
  draw() {
    const { board, answered, odd, stuck, ringed, canUndo, canRedo } = this.data;
    const edits = [...this.queue.after(answered), ...(this.stroke ? [this.stroke] : [])];
    const kinds = [...board.kinds];
    for (const { type, cells, value } of edits) {
      if (type === "paint") for (const cell of cells) kinds[cell] = value;
      if (type === "swap") [kinds[cells[0]], kinds[cells[1]]] = [kinds[cells[1]], kinds[cells[0]]];
    }
    this.view.paint(kinds.slice(0, board.kinds.length));
    const ifCurrent = (cells) => (edits.length ? [] : cells);
    this.view.mark("odd", ifCurrent(odd));
    this.view.mark("stuck", ifCurrent(stuck));
    this.view.markCells("ringed", ifCurrent(ringed));
    this.view.mark("chosen", [this.picked]);
    this.cursor.show();
    this.palette.update(this.view);
    this.undo.disabled = !canUndo && !edits.length;
    this.redo.disabled = !canRedo && !edits.some(({ type }) => type === "undo");
  }

  choose(tool) {
    Object.assign(this, { tool, picked: undefined });
    tabStore.set(TOOL_KEY, tool);
    for (const each of this.tools) each.ariaPressed = String(each.textContent === tool);
    this.view.frame.dataset.tool = tool;
    this.palette.node.hidden = tool !== "Kind";
    this.hint.replaceChildren(TOOLS[tool].hint, element("span", { className: "keys" }, ` ${KEYS}`));
    this.draw();
  }

  press(event) {
    const cell = this.view.cellAt(event);
    if (cell === null || event.button || !event.isPrimary) return;
    this.view.svg.setPointerCapture(event.pointerId);
    this.start(cell);
  }

  start(cell) {
    this.cursor.cell = this.pressed = cell;
    if (this.tool !== "Swap") {
      const value = TOOLS[this.tool].value ?? this.palette.kind;
      this.stroke = { type: "paint", cells: [], value };
      this.extend([cell]);
    }
    this.draw();
  }

  drag(event) {
    const cell = this.view.cellAt(event);
    if (this.pressed === undefined || cell === null || cell === this.cursor.cell) return;
    if (this.stroke) this.extend(cellsBetween(this.view, this.cursor.cell, cell));
    else this.picked = this.pressed;
    this.cursor.cell = cell;
    this.draw();
  }

  /** A tile is part of the shape already, so painting over it leaves its kind. */
  extend(cells) {
    const isSpared = (cell) => this.stroke.value === BLANK && this.view.kinds[cell] > 0;
    this.stroke.cells.push(...cells.filter((cell) => !isSpared(cell)));
  }

  release(cell) {
    const { stroke, pressed, picked } = this;
    if (pressed === undefined) return;
    this.stroke = this.pressed = this.picked = undefined;
    if (stroke?.cells.length) this.push(stroke);
    else if (!stroke && cell !== null && cell !== picked) {
      if (picked !== undefined) this.push({ type: "swap", cells: [picked, cell] });
      else if (this.view.kinds[cell] !== EMPTY) this.picked = cell;
    }
    this.draw();
  }

  use(cell) {
    this.start(cell);
    this.release(cell);
  }

  push(action) {
    this.queue.push(action);
    this.draw();
  }

  /** With Shift held, the cursor paints as it goes. */
  onKey({ key, shiftKey }) {
    const { cursor } = this;
    const tool = Object.keys(TOOLS)[Number(key) - 1];
    if (cursor.step(key)) {
      if (shiftKey && this.tool !== "Swap") this.use(cursor.cell);
      this.hint.textContent = cursor.words;
    } else if (key === " " || key === "Enter") this.use(cursor.cell);
    else if (key === "Delete" || key === "Backspace")
      this.push({ type: "paint", cells: [cursor.cell], value: EMPTY });
    else if (key === "Escape" || tool) this.choose(tool ?? this.tool);
    else return false;
    return true;
  }

  remove() {
    this.view.remove();
  }
}

/** The kinds to choose from: those on the board, with their counts, and a new one. */
class Palette {
  constructor() {
    this.node = element("div", { className: "palette", role: "group", ariaLabel: "Kinds" });
    this.buttons = new Map();
  }

  update(view) {
    if (view.names !== this.names) this.clear(view.names);
    const counts = new Map();
    for (const kind of view.kinds) if (kind > 0) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    let unused = 1;
    while (counts.has(unused)) unused += 1;
    this.kind ??= counts.keys().next().value ?? unused;

    // A kind keeps its button when its last tile goes, so that none moves under the pointer.
    for (const kind of [...[...counts.keys()].sort((a, b) => a - b), unused, this.kind])
      if (!this.buttons.has(kind)) this.add(kind, lookOf(kind, view.names[kind], view.faces[kind]));
    for (const [kind, button] of this.buttons) {
      button.lastChild.textContent = counts.get(kind) ?? "new";
      button.classList.toggle("odd", counts.get(kind) % 2 === 1);
    }
    this.choose(this.kind);
  }

  clear(names) {
    Object.assign(this, { names, kind: undefined });
    this.buttons.clear();
    this.node.replaceChildren();
  }

  add(kind, look) {
    const tile = drawing("svg", { viewBox: "-20 -24 40 48" }, tileOf(0, kind, look));
    const options = { ariaLabel: look.label, onclick: () => this.choose(kind) };
    this.buttons.set(
      kind,
      this.node.appendChild(element("button", options, tile, element("span"))),
    );
  }

  choose(kind) {
    this.kind = kind;
    for (const [each, button] of this.buttons) button.ariaPressed = String(each === kind);
  }
}

/** The cells on a straight line after `from`, up to `to`. A quick drag skips cells. */
function cellsBetween(view, from, to) {
  const [start, end] = [view.pointOf(from), view.pointOf(to)];
  const length = Math.max(...end.map((place, axis) => Math.abs(place - start[axis])));
  const pointAt = (share) => end.map((place, axis) => start[axis] + (place - start[axis]) * share);
  return Array.from({ length }, (_, step) =>
    view.cellOf(pointAt((step + 1) / length).map(Math.round)),
  );
}

export default componentOf(Editor);
