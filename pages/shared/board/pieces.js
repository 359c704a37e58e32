// Tiles and stones, each drawn around the middle of its cell.

import { CELL_HEIGHT, CELL_WIDTH, drawing, faceOf } from "./faces.js";

/** The kind of a tile that has no face yet. */
export const BLANK = -2;

// Three boulders, each as its outline, its sunlit top and a crack.
const BOULDERS = [
  [
    "M-18 8l1-16 8-10 14-2 11 8 3 17-4 13-13 3-15-2z",
    "M-17-8l8-10 14-2 11 8-8 9-15 2z",
    "M8-3l-2 9 5 6",
  ],
  [
    "M-19 4l3-15 11-9 15 2 8 11 1 16-7 11-16 1-11-5z",
    "M-16-11l11-9 15 2 8 11-12 4-14-1z",
    "M-8-4l2 8-5 7",
  ],
  [
    "M-17 13l-2-16 6-13 12-4 14 5 6 15-2 15-10 6-16-1z",
    "M-19-3l6-13 12-4 14 5 1 9-17 5z",
    "M-3-1l4 8-2 8",
  ],
];

/** The look of a kind: its own picture if it has one, or else one of our faces. */
export function lookOf(kind, name, picture) {
  if (kind === BLANK) return { node: drawing("g"), label: "blank tile" };
  if (!picture) return faceOf(kind, name);
  const box = { x: -17.5, y: -20, width: 35, height: 40, preserveAspectRatio: "none" };
  return {
    node: drawing("image", { class: "picture", href: picture, ...box }),
    label: name ?? `kind ${kind}`,
  };
}

export function tileOf(tile, kind, look) {
  const plate = (name, y) =>
    drawing("rect", { class: name, x: -18.5, y, width: 37, height: 42, rx: 6 });
  const target = { x: -20, y: -22.5, width: CELL_WIDTH, height: CELL_HEIGHT };
  const body = drawing(
    "g",
    { class: "body" },
    drawing("rect", { class: "target", ...target }),
    plate("side", -18),
    plate("top", -21),
    look.node.cloneNode(true),
  );
  return drawing(
    "g",
    { class: "tile", "data-tile": tile, "data-kind": kind },
    drawing("title", {}, look.label),
    body,
  );
}

export function stoneOf([row, col]) {
  const [outline, top, crack] = BOULDERS[(row + 2 * col) % BOULDERS.length];
  return drawing(
    "g",
    { class: "stone" },
    drawing("title", {}, "stone"),
    drawing("ellipse", { class: "shadow", cy: 17, rx: 19, ry: 6 }),
    drawing("path", { class: "rock", d: outline }),
    drawing("path", { class: "lit", d: top }),
    drawing("path", { class: "crack", d: crack }),
  );
}
