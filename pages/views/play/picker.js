// Picking tiles on a board, by mouse, touch or keyboard.

import { element } from "../../shared/base.js";
import { NO_TILE } from "../../shared/board/board.js";
import { CELL_HEIGHT, CELL_WIDTH, drawing } from "../../shared/board/faces.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Picker {
  /** `shortcuts` gives a function for each further key. */
  constructor(board, onPick, shortcuts) {
    Object.assign(this, { board, onPick, shortcuts, cell: 0 });
    this.cursor = drawing("rect", {
      class: "cursor",
      x: -20,
      y: -24,
      width: CELL_WIDTH,
      height: CELL_HEIGHT,
      rx: 7,
    });
    this.voice = element("span", { className: "unseen", ariaLive: "polite" });
    Object.assign(board.svg, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "The board. Arrow keys move, and Enter picks a tile.",
      // A tile may slide away between press and release, so the press says which was meant.
      onpointerdown: (event) => (this.pressed = event.target.closest(".tile")),
      onclick: (event) => this.click(this.pressed ?? event.target.closest(".tile")),
      onkeydown: (event) => this.press(event),
    });
  }

  /** Call this after each deal. */
  reset() {
    this.board.svg.append(this.cursor);
    this.moveTo(0);
  }

  click(node) {
    this.pressed = null;
    this.board.svg.classList.add("pointing");
    if (!node) return;
    this.moveTo(Number(node.dataset.cell));
    this.onPick(Number(node.dataset.tile));
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const shortcut = this.shortcuts[event.key.toLowerCase()];
    if (event.key in ARROWS) this.step(...ARROWS[event.key]);
    else if (event.key === "Enter" || event.key === " ") event.repeat || this.pick();
    else if (shortcut) shortcut();
    else return;
    this.board.svg.classList.remove("pointing");
    event.preventDefault();
  }

  pick() {
    const tile = this.board.layout[this.cell];
    if (tile !== NO_TILE) this.onPick(tile);
  }

  /** The cursor wraps around the edges, as links do. */
  step(down, right) {
    const { rows, cols, labels, layout } = this.board;
    const row = (Math.floor(this.cell / cols) + down + rows) % rows;
    const col = ((this.cell % cols) + right + cols) % cols;
    this.moveTo(row * cols + col);
    this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    const label = labels[layout[this.cell]] ?? "empty";
    this.voice.textContent = `${label}, row ${row + 1}, column ${col + 1}`;
  }

  moveTo(cell) {
    this.cell = cell;
    delete this.cursor.dataset.cell;
    this.board.place(this.cursor, cell);
  }
}
