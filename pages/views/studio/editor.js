// The level editor. A stroke or a swap is painted at once, and queued for the server as one action.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { BoardView, button } from "../../shared/board/board.js";
import { STONE } from "../../shared/board/links.js";
import { BLANK } from "../../shared/board/tiles.js";
import { tabStore } from "../../shared/store.js";
import { Palette } from "./palette.js";
import { cellsBetween, shortcutOf } from "./pointing.js";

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
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

class Editor {
  constructor(root, { data }) {
    this.view = new BoardView({
      heightShare: data.heightShare,
      margin: 10,
      sockets: !data.isFixed,
    });
    root.append(this.view.frame);
    if (data.isFixed) return;

    this.queue = queueOf("studio");
    this.cursor = 0;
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
    root.prepend(element("div", { className: "toolbar" }, ...this.tools, steps));
    root.append(this.palette.node, this.hint);

    Object.assign(this.view.frame, {
      tabIndex: 0,
      role: "application",
      ariaLabel: `Board. ${KEYS}`,
    });
    this.view.frame.onkeydown = (event) => this.onKey(event);
    this.view.svg.onpointerdown = (event) => this.press(event);
    this.view.svg.onpointermove = (event) => this.drag(event);
    this.view.svg.onpointerup = (event) => this.release(this.view.cellAt(event));
    this.view.svg.onpointercancel = () => this.release(null);
    document.addEventListener("keydown", this.onShortcut);
  }

  update({ data }) {
    const { kinds, ...look } = data.board;
    const isNew = JSON.stringify([look, data.source]) !== this.look;
    if (isNew) {
      Object.assign(this, {
        look: JSON.stringify([look, data.source]),
        cursor: 0,
        picked: undefined,
      });
      this.view.deal(data.board);
    }
    this.data = data;
    if (data.isFixed) return this.view.paint(kinds);
    const kept = this.tool ?? tabStore.get(TOOL_KEY);
    const usual = kept in TOOLS ? kept : "Swap";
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
    this.view.markCells("cursor", [this.cursor]);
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
    this.cursor = this.pressed = cell;
    if (this.tool !== "Swap") {
      const value = TOOLS[this.tool].value ?? this.palette.kind;
      this.stroke = { type: "paint", cells: [], value };
      this.extend([cell]);
    }
    this.draw();
  }

  drag(event) {
    const cell = this.view.cellAt(event);
    if (this.pressed === undefined || cell === null || cell === this.cursor) return;
    if (this.stroke) this.extend(cellsBetween(this.view, this.cursor, cell));
    else this.picked = this.pressed;
    this.cursor = cell;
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

  onKey(event) {
    const { key } = event;
    const tool = Object.keys(TOOLS)[Number(key) - 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) this.step(STEPS[key], event.shiftKey);
    else if (key === " " || key === "Enter") this.use(this.cursor);
    else if (key === "Delete" || key === "Backspace")
      this.push({ type: "paint", cells: [this.cursor], value: EMPTY });
    else if (key === "Escape") this.choose(this.tool);
    else if (tool) this.choose(tool);
    else return;
    event.preventDefault();
  }

  /** With Shift held, the cursor paints as it goes. */
  step([down, right], isPainting) {
    const [row, col] = this.view.pointOf(this.cursor);
    this.cursor = this.view.cellOf([row + down, col + right]) ?? this.cursor;
    this.view.table.scrollTo(this.view.boxAround([this.view.pointOf(this.cursor)]));
    if (isPainting && this.tool !== "Swap") this.use(this.cursor);
    this.draw();
    const kind = this.view.kinds[this.cursor];
    const what = this.view.labels[this.cursor] ?? (kind === STONE ? "stone" : "empty");
    const [newRow, newCol] = this.view.pointOf(this.cursor);
    this.hint.textContent = `Row ${newRow + 1}, column ${newCol + 1}: ${what}.`;
  }

  onShortcut = (event) => {
    const type = shortcutOf(event);
    if (!type || !this.view.frame.isConnected) return;
    event.preventDefault();
    this.push({ type });
  };

  remove() {
    document.removeEventListener("keydown", this.onShortcut);
    this.view.remove();
  }
}

export default componentOf(Editor);
