// A campaign's boards as thumbnails, ten to a row. A click or an arrow key chooses one.

import { queueOf } from "../../shared/actions.js";
import { componentOf, element } from "../../shared/base.js";
import { ARROWS } from "../../shared/keys.js";

const CELL = 8; // pixels of a canvas, which the page then scales
const STONE = "#20262b";

class Gallery {
  constructor(root) {
    this.grid = Object.assign(root, { className: "gallery", role: "group", ariaLabel: "Levels" });
    this.grid.onkeydown = (event) => this.onKey(event);
    this.queue = queueOf("studio");
    this.drawn = [];
  }

  update({ data: { boards, chosen, answered, colours } }) {
    const buttons = this.grid.children;
    while (buttons.length > boards.length) this.grid.lastChild.remove();
    boards.forEach((board, index) => {
      if (index < buttons.length && JSON.stringify(board) === this.drawn[index]) return;
      this.drawn[index] = JSON.stringify(board);
      const button = thumbnail(board, index + 1, colours);
      button.onclick = () => this.choose(index + 1);
      if (index < buttons.length) buttons[index].replaceWith(button);
      else this.grid.append(button);
    });
    this.mark(
      this.queue.after(answered).findLast(({ type }) => type === "choose")?.level ?? chosen,
    );
  }

  choose(level) {
    this.queue.push({ type: "choose", level });
    this.mark(level);
  }

  mark(level) {
    [...this.grid.children].forEach((button, index) => {
      button.ariaPressed = String(index + 1 === level);
      button.tabIndex = index + 1 === level ? 0 : -1;
    });
    const button = this.grid.children[level - 1];
    if (button && level !== this.level) {
      const { scrollTop, clientHeight } = this.grid;
      const least = button.offsetTop + button.offsetHeight - clientHeight;
      this.grid.scrollTop = Math.min(Math.max(scrollTop, least), button.offsetTop);
    }
    this.level = level;
  }

  onKey(event) {
    const row = getComputedStyle(this.grid).gridTemplateColumns.split(" ").length;
    const [down, right] = ARROWS[event.key] ?? [];
    const level = this.level + down * row + right;
    const button = this.grid.children[level - 1];
    if (!button) return;
    event.preventDefault();
    button.focus();
    this.choose(level);
  }
}

function thumbnail({ rows, arrows, fault, isStuck }, level, colours) {
  const canvas = element("canvas", { width: CELL * rows[0].length, height: CELL * rows.length });
  const pen = canvas.getContext("2d");
  rows.forEach((letters, row) =>
    [...letters].forEach((letter, col) => {
      if (letter === ".") return;
      const hue = (360 * (letter.charCodeAt(0) - "a".charCodeAt(0))) / colours;
      pen.fillStyle = letter === "#" ? STONE : `hsl(${hue} 70% 85%)`;
      pen.fillRect(CELL * col, CELL * row, CELL - 1, CELL - 1);
    }),
  );
  const caption = [level, arrows, fault && "⚠"].filter(Boolean).join(" ");
  const className = isStuck ? "stuck" : fault ? "fault" : "";
  return element(
    "button",
    { className, title: fault ?? "", ariaLabel: `Level ${level}` },
    element("span", { className: "table" }, canvas),
    caption,
  );
}

export default componentOf(Gallery);
