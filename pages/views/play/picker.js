// Picking tiles on a board, by mouse, touch or keyboard.

import { element } from "../../shared/base.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TAKES_ALL_KEYS = "input, select, textarea, dialog, [role=dialog], [role=menu]";
const TAKES_ENTER = "a, button";

export class Picker {
  /** `shortcuts` gives a function for each further key. Keys are heard until `signal` aborts. */
  constructor(board, onPick, shortcuts, signal) {
    Object.assign(this, { board, onPick, shortcuts, cell: 0 });
    this.voice = element("span", { className: "unseen", ariaLive: "polite" });
    Object.assign(board.svg, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The board. Arrow keys move, and Enter picks a tile.",
      // A tile may slide away between press and release, so the press says which was meant.
      onpointerdown: (event) => (this.pressed = event.target.closest(".tile")),
      onclick: (event) => this.click(this.pressed ?? event.target.closest(".tile")),
    });
    document.addEventListener("keydown", (event) => this.press(event), { signal });
  }

  click(node) {
    this.pressed = null;
    this.board.markCells("cursor", []);
    if (!node) return;
    this.cell = Number(node.dataset.cell);
    this.onPick(Number(node.dataset.tile));
  }

  /** Keys work wherever the focus is, unless it is on something that has its own use for them. */
  press(event) {
    const [target] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest?.(TAKES_ALL_KEYS)) return;
    const shortcut = this.shortcuts[event.key.toLowerCase()];
    const isPick = ["Enter", " "].includes(event.key) && !target.closest?.(TAKES_ENTER);
    if (event.key in ARROWS) this.step(...ARROWS[event.key]);
    else if (isPick) event.repeat || this.pick();
    else if (shortcut) shortcut();
    else return;
    event.preventDefault();
  }

  pick() {
    this.board.markCells("cursor", [this.cell]);
    this.onPick(this.board.layout[this.cell]);
  }

  /** The cursor wraps around the edges, as links do. */
  step(down, right) {
    const { board } = this;
    const [row, col] = board.pointOf(this.cell);
    const point = [(row + down + board.rows) % board.rows, (col + right + board.cols) % board.cols];
    this.cell = board.cellOf(point);
    board.svg.focus({ preventScroll: true });
    board.markCells("cursor", [this.cell]);
    board.cellMarks.lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
    const label =
      board.labels[board.layout[this.cell]] ?? (board.kindAt(point) ? "stone" : "empty");
    this.voice.textContent = `${label}, row ${point[0] + 1}, column ${point[1] + 1}`;
  }
}
