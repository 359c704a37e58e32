// A maze with the hedges to cut and to grow: as a card for a proposal, or as a sheet to save, for a
// player who makes the changes in the game.

import { componentOf, element, saveFile } from "../../shared/base.js";
import * as drawing from "../../shared/maze/drawing.js";

// Sizes are in pixels. A narrower card shrinks its picture.
const [CARD_CELL, CARD_WIDTH, TALLEST] = [28, 320, 260];
const [SMALLEST_CLEAR_CELL, RING_RADIUS] = [13, 9];
const [SHEET_CELL, LONGEST_SIDE, NARROWEST] = [44, 3000, 560];
const [MARGIN, HEADING, LABEL_ROOM] = [56, 110, 36];
const MOST_RINGS = 20; // any more would hide the maze
const FITTED = "display: block; max-width: 100%; height: auto; max-height: 18rem; margin: 0 auto";

/** Marks that are too small to find get a ring. */
function drawCard(canvas, picture, { cut, grown }) {
  const scale = Math.min(CARD_CELL, picture.scaleToFit(CARD_WIDTH, TALLEST));
  const context = picture.prepare(canvas, scale);
  picture.draw(context, { cut, grown });
  const rings = [...cut, ...grown].map(drawing.middleOf).map(drawing.ring(RING_RADIUS / scale));
  if (scale < SMALLEST_CLEAR_CELL && rings.length <= MOST_RINGS)
    drawing.stroke(context, "black", 2 / scale, rings);
}

function drawSheet(canvas, picture, { cut, grown, title }) {
  const { left, bottom, width, height } = picture;
  const scale = Math.min(SHEET_CELL, picture.scaleToFit(LONGEST_SIDE, LONGEST_SIDE));
  canvas.width = Math.max(NARROWEST, width * scale + 2 * MARGIN);
  canvas.height = height * scale + HEADING + MARGIN;
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { fillStyle: drawing.INK, font: "700 26px sans-serif" });
  context.fillText(title, MARGIN, 42, canvas.width - 2 * MARGIN);
  context.font = "22px sans-serif";
  context.fillText(`Cut ${cut.length}`, MARGIN + 56, 83);
  context.fillText(`Grow ${grown.length}`, MARGIN + 236, 83);
  context.setTransform(SHEET_CELL, 0, 0, SHEET_CELL, MARGIN, 76 - SHEET_CELL);
  drawing.drawChanges(context, [[0, 0, 1]], [[4, 0, 1]]);

  context.setTransform(scale, 0, 0, -scale, MARGIN, HEADING + height * scale);
  context.translate(-left, -bottom);
  picture.draw(context, { cut, grown });
  // Each tile's x along the bottom and y up the left, as the game's tile inspector gives them.
  const label = (x, y, text) => drawing.write(context, { x, y }, text, "16px", drawing.INK);
  const [gap, stride] = [MARGIN / 2 / scale, 2 * Math.ceil(LABEL_ROOM / (2 * scale))]; // in cells
  for (let x = left; x < left + width; x += stride) label(x + 1, bottom - gap, x / 2);
  for (let y = bottom; y < bottom + height; y += stride) label(left - gap, y + 1, y / 2);
  label(left - gap, bottom - gap, "y \\ x");
}

class Changes {
  constructor(root, { data }) {
    this.canvas = element("canvas", { role: "img", ariaLabel: "The maze with its changes" });
    const onclick = () => this.canvas.toBlob((picture) => saveFile(this.fileName, picture));
    const button = element("button", { onclick }, "Download the picture of the changes");
    root.append(
      element("div", { className: "toolbar", hidden: !data.fileName }, button),
      this.canvas,
    );
  }

  update({ data }) {
    this.fileName = data.fileName;
    (data.fileName ? drawSheet : drawCard)(this.canvas, new drawing.MazePicture(data.maze), data);
    this.canvas.style.cssText += FITTED;
  }
}

export default componentOf(Changes);
