// A maze with the hedges to cut and to grow: as a card for a proposal, or as a sheet to save, for a
// player who makes the changes in the game.

import { componentOf, element, saveFile } from "../../shared/base.js";
import { drawChanges, MAZE_COLOURS, MazePicture, middleOf } from "../../shared/maze/drawing.js";

// Sizes are in pixels.
const [CARD_CELL, TALLEST, KEY_SIZE] = [28, 260, 20];
const [SMALLEST_CLEAR_CELL, RING_RADIUS] = [10, 9];
const [SHEET_CELL, LONGEST_SIDE, NARROWEST] = [44, 3000, 560];
const [MARGIN, HEADING, LABEL_ROOM] = [56, 110, 36];
const MOST_RINGS = 20; // any more would hide the maze
const INK = MAZE_COLOURS.ink;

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

class Card {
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
    const scale = Math.min(CARD_CELL, this.picture.scaleToFit(this.root.clientWidth, TALLEST));
    const context = this.picture.prepare(this.canvas, scale);
    this.picture.draw(context, this.data);
    ringMarks(context, [...this.data.cut, ...this.data.grown], scale);
  }

  remove() {
    this.resizing.disconnect();
  }
}

function drawSheet(canvas, { maze, cut, grown, title }) {
  const picture = new MazePicture(maze, { upright: true });
  const scale = Math.min(SHEET_CELL, picture.scaleToFit(LONGEST_SIDE, LONGEST_SIDE));
  canvas.width = Math.max(NARROWEST, picture.width * scale + 2 * MARGIN);
  canvas.height = picture.height * scale + HEADING + MARGIN;
  const context = canvas.getContext("2d");
  drawHeading(context, title, cut.length, grown.length);
  drawCoordinates(context, picture, scale);

  context.setTransform(scale, 0, 0, -scale, MARGIN, HEADING + picture.height * scale);
  context.translate(-picture.left, -picture.bottom);
  picture.draw(context, { cut, grown });
  // The paper comes last, since drawing a maze clears what is behind it.
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "white" });
  context.resetTransform();
  context.fillRect(0, 0, canvas.width, canvas.height);
}

function drawHeading(context, title, cutCount, grownCount) {
  Object.assign(context, { fillStyle: INK, font: "700 26px sans-serif", textBaseline: "middle" });
  context.fillText(title, MARGIN, 34, context.canvas.width - 2 * MARGIN);
  context.font = "22px sans-serif";
  context.fillText(`Cut ${cutCount}`, MARGIN + 56, 76);
  context.fillText(`Grow ${grownCount}`, MARGIN + 236, 76);
  context.setTransform(SHEET_CELL, 0, 0, SHEET_CELL, MARGIN, 76 - SHEET_CELL);
  drawChanges(context, [[0, 0, 1]], [[4, 0, 1]]);
  context.resetTransform();
}

/** Each tile's x along the bottom and y up the left, as the game's tile inspector gives them. */
function drawCoordinates(context, { left, bottom, width, height }, scale) {
  Object.assign(context, { fillStyle: INK, font: "16px sans-serif", textAlign: "center" });
  const stride = 2 * Math.ceil(LABEL_ROOM / (2 * scale)); // in cells
  const foot = HEADING + height * scale;
  for (let cell = 0; cell < width; cell += stride)
    context.fillText((left + cell) / 2, MARGIN + (cell + 1) * scale, foot + 20);
  for (let cell = 0; cell < height; cell += stride)
    context.fillText((bottom + cell) / 2, MARGIN / 2, foot - (cell + 1) * scale);
  context.fillText("y \\ x", MARGIN / 2, foot + 20);
}

class Sheet {
  constructor(root) {
    this.canvas = element("canvas", { role: "img", ariaLabel: "The hedges to cut and to grow" });
    const onclick = () => this.canvas.toBlob((picture) => saveFile(this.fileName, picture));
    const button = element("button", { onclick }, "Download the picture of the changes");
    root.className = "sheet";
    root.append(element("div", { className: "toolbar" }, button), this.canvas);
  }

  update({ data }) {
    this.fileName = data.fileName;
    drawSheet(this.canvas, data);
  }
}

export default (component) => componentOf(component.data.fileName ? Sheet : Card)(component);
