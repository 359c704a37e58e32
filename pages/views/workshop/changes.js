// A picture of the hedges to cut and to grow, for a player who makes the changes in the game.

import { componentOf, element, saveFile } from "../../shared/base.js";
import { drawChanges, MAZE_COLOURS, MazePicture } from "../../shared/maze/drawing.js";

const [LARGEST_CELL, LONGEST_SIDE, NARROWEST] = [44, 3000, 560]; // in pixels, as are the next three
const [MARGIN, HEADING, LABEL_ROOM] = [56, 110, 36];
const INK = MAZE_COLOURS.ink;

function drawSheet(canvas, { maze, cut, grown, title }) {
  const picture = new MazePicture(maze, { upright: true });
  const scale = Math.min(LARGEST_CELL, picture.scaleToFit(LONGEST_SIDE, LONGEST_SIDE));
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
  context.setTransform(LARGEST_CELL, 0, 0, LARGEST_CELL, MARGIN, 76 - LARGEST_CELL);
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

class ChangesView {
  constructor(root) {
    this.canvas = element("canvas", { role: "img", ariaLabel: "The hedges to cut and to grow" });
    const onclick = () => this.canvas.toBlob((picture) => saveFile(this.fileName, picture));
    const button = element("button", { onclick }, "Download the picture of the changes");
    root.append(element("div", { className: "toolbar" }, button), this.canvas);
  }

  update({ data }) {
    this.fileName = data.fileName;
    drawSheet(this.canvas, data);
  }
}

export default componentOf(ChangesView);
