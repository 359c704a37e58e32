// The editor's tools. `aim` turns a point into [x, y, direction], `outline` gives the box that this
// covers, and `guess` changes a copy of the maze as the engine probably will. The engine decides.

import { STEP } from "../../shared/maze/drawing.js";

const tileOf = (point) => [Math.floor(point.x / 2), Math.floor(point.y / 2)];
const hasTile = (picture, x, y) => picture.cellAt(2 * x, 2 * y) >= 0;

/** The directions, from the edge of a square of this size that is nearest to the point. */
function nearestEdges(point, size) {
  const [x, y] = [point.x, point.y].map((at) => at / size - Math.floor(at / size));
  const distances = [x, 1 - y, 1 - x, y];
  return [0, 1, 2, 3].sort((a, b) => distances[a] - distances[b]);
}

export function sideOutline([x, y, direction]) {
  const [dx, dy] = STEP[direction];
  const [width, height] = dx ? [0.36, 1] : [1, 0.36];
  return [x + (1 + dx - width) / 2, y + (1 + dy - height) / 2, width, height];
}

const tileOutline = ([x, y]) => [2 * x, 2 * y, 2, 2];

function gateTool(label, place) {
  return {
    label,
    hint: `Click beside the outer hedge to put the ${label.toLowerCase()} there.`,
    aim(picture, point) {
      const [x, y] = tileOf(point);
      const inside = hasTile(picture, x, y);
      const edges = nearestEdges(point, 2);
      const way =
        edges.find((d) => hasTile(picture, x + STEP[d][0], y + STEP[d][1]) !== inside) ?? edges[0];
      return inside ? [x + STEP[way][0], y + STEP[way][1], way ^ 2] : [x, y, way];
    },
    outline: tileOutline,
    guess(picture, maze, [x, y, way]) {
      if (!hasTile(picture, x, y) && hasTile(picture, x + STEP[way][0], y + STEP[way][1]))
        place(maze, [x, y, way]);
    },
  };
}

export const TOOLS = {
  hedge: {
    label: "Hedge",
    hint: "Click a hedge to cut it, or a gap to grow one.",
    aim: (_, point) => [Math.floor(point.x), Math.floor(point.y), nearestEdges(point, 1)[0]],
    outline: sideOutline,
    guess(picture, { open }, [x, y, way]) {
      const [near, far] = [
        picture.cellAt(x, y),
        picture.cellAt(x + STEP[way][0], y + STEP[way][1]),
      ];
      if (near < 0 || far < 0) return;
      const sides = [
        [near, 1 << way],
        [far, 1 << (way ^ 2)],
      ];
      const isGap = sides.some(([cell, bit]) => open[cell] & bit);
      for (const [cell, bit] of sides) open[cell] = isGap ? open[cell] & ~bit : open[cell] | bit;
    },
  },
  tile: {
    label: "Tile",
    hint: "Click a tile to remove it, or empty ground to add one.",
    aim: (_, point) => [...tileOf(point), 0],
    outline: tileOutline,
    guess(picture, { tiles, open }, [x, y]) {
      const cell = picture.cellAt(2 * x, 2 * y);
      if (cell < 0) {
        tiles.push(x, y);
        open.push(0b0110, 0b1100, 0b1001, 0b0011);
      } else if (open.length > 4) {
        tiles.splice(cell / 2, 2);
        open.splice(cell, 4);
      }
    },
  },
  entrance: gateTool("Entrance", (maze, gate) => (maze.entrance = gate)),
  exit: gateTool("Exit", (maze, gate) => (maze.exits = [gate])),
};
