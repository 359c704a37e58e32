// The rules, in three small boards that are drawn like the real one.

import { element } from "../../../shared/base.js";
import { BoardView } from "../../../shared/board/board.js";
import { STONE, nearestPath } from "../../../shared/board/links.js";

/** Each is three rows of four, and shows what becomes of the two tiles of kind 1. */
const PICTURES = [
  ["Pick two tiles of a kind. They go if a clear path joins them.", "2 3 4 5  1 0 0 1  4 5 2 3"],
  ["The path may turn twice, and may run around the outside.", "1 2 3 1  4 5 4 2  3 0 0 5"],
  ["Tiles and stones block it. Clear other pairs first.", `2 4 3 5  4 1 ${STONE} 2  5 3 0 1`],
];
const KEYS = "Keys: arrows and Enter pick, H hints, Z undoes, Y redoes, P pauses.";

export function howToPlayDialog() {
  const boards = PICTURES.map(([, cells]) => picture(cells.split(/ +/).map(Number)));
  const figures = PICTURES.map(([words], at) =>
    element("figure", {}, boards[at].frame, element("figcaption", {}, words)),
  );
  const content = [
    element("div", { className: "pictures" }, ...figures),
    element(
      "p",
      {},
      "Clear the board to win. If no pair is left, the tiles are rearranged for you. Par is the time of a model player: beat it for three stars.",
    ),
    element("p", { className: "aside keys" }, KEYS),
  ];
  return {
    title: "How to play",
    content,
    onClose: () => boards.forEach((board) => board.remove()),
  };
}

function picture(kinds) {
  const board = new BoardView();
  board.deal({ rows: 3, cols: 4, kinds });
  const pair = [kinds.indexOf(1), kinds.lastIndexOf(1)];
  board.mark("chosen", pair);
  if (!board.showObstruction(...pair))
    board.link(nearestPath(board, ...pair.map((tile) => board.placeOf(tile))).path);
  return board;
}
