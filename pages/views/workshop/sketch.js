// The engine's edits (engine/maze/editing.py) once more, so that the editor can paint them at once.
// The engine decides, and a browser test holds the two together.
//
// A *side* is [x, y, direction] of a cell. A gate is [x, y, direction] of its own tile.

import { STEP } from "../../shared/maze/drawing.js";

const DIRECTIONS = [0, 1, 2, 3];

const ahead = ([x, y, direction]) => [x + STEP[direction][0], y + STEP[direction][1]];
const reverse = (side) => [...ahead(side), side[2] ^ 2];
const keyOf = ([x, y]) => `${x},${y}`;
const samePlace = (one, other) => keyOf(one) === keyOf(other);

/** Quadrants run clockwise from the bottom left. */
const sideOf = ([x, y], quadrant, way) => [
  2 * x + ((quadrant >> 1) & 1),
  2 * y + (((quadrant + 1) >> 1) & 1),
  way % 4,
];

/** The two sides that make one edge of a tile. */
const edge = (tile, way) => [sideOf(tile, way, way), sideOf(tile, way + 1, way)];
const rim = (tile) => DIRECTIONS.flatMap((way) => edge(tile, way));

/** What the game keeps open on the tile that a gate faces: its near edge, and the way along it. */
function keptClear(gate) {
  const [tile, way] = [ahead(gate), gate[2]];
  const along = sideOf(tile, way + 2, way + 3);
  return [...edge(tile, way ^ 2), along, reverse(along)];
}

/** A maze from `maze_data`, in a form that is easy to change. An edit that is refused does nothing. */
export class Sketch {
  constructor({ cells, entrance, exits }) {
    Object.assign(this, { entrance, exits });
    this.cells = new Map(cells.map((cell) => [keyOf(cell), [...cell]]));
  }

  /** As `maze_data` would give it, except that new tiles come last. */
  get data() {
    return { cells: [...this.cells.values()], entrance: this.entrance, exits: this.exits };
  }

  get gates() {
    return [this.entrance, ...this.exits].filter(Boolean);
  }

  hasTile([x, y]) {
    return this.cells.has(keyOf([2 * x, 2 * y]));
  }

  /** Whether guests can pass this side in neither direction. */
  isHedge(side) {
    return this.faces(side).every((face) => !((this.cells.get(keyOf(face))[2] >> face[2]) & 1));
  }

  /** Do an action of the editor. */
  apply({ type, sides, grown, place }, mostTiles) {
    if (type === "hedges") this.setHedges(sides, grown);
    else if (type === "tile" && this.hasTile(place)) this.removeTile(place);
    else if (type === "tile" && this.cells.size < 4 * mostTiles) this.addTile(place);
    else if (type === "entrance")
      this.moveGate(place, [this.entrance], this.exits, { entrance: place });
    else if (type === "exit") this.moveGate(place, this.exits, [this.entrance], { exits: [place] });
  }

  setHedges(sides, grown) {
    const kept = new Set(this.gates.flatMap(keptClear).map(String));
    const mayGrow = (faces) => !faces.some((face) => kept.has(String(face)));
    for (const faces of sides.map((side) => this.faces(side)))
      if (grown ? mayGrow(faces) : faces.length === 2) this.set(faces, !grown);
  }

  addTile(place) {
    if (this.gates.some((gate) => samePlace(gate, place))) return;
    const shut = rim(place).filter((side) => this.isHedge(side));
    for (const [x, y] of rim(place)) this.cells.set(keyOf([x, y]), [x, y, 0b1111]);
    this.set(shut, false);
    this.clearGates(place);
  }

  removeTile(place) {
    if (this.cells.size === 4 || this.gates.some((gate) => samePlace(ahead(gate), place))) return;
    for (const side of rim(place)) this.cells.delete(keyOf(side));
    for (const side of rim(place)) this.set(this.faces(side), false);
  }

  moveGate(gate, old, others, change) {
    if (this.hasTile(gate) || !this.hasTile(ahead(gate))) return;
    if (others.some((other) => other && samePlace(other, gate))) return;
    for (const side of old.filter(Boolean).flatMap((each) => edge(each, each[2])))
      if (this.faces(side).length === 1) this.set(this.faces(side), false);
    Object.assign(this, change);
    this.clearGates(ahead(gate));
  }

  clearGates(tile) {
    for (const gate of this.gates)
      if (samePlace(ahead(gate), tile)) this.set(keptClear(gate), true);
  }

  /** The side as seen from each of its two cells that is in the maze. */
  faces(side) {
    return [side, reverse(side)].filter((face) => this.cells.has(keyOf(face)));
  }

  set(faces, isOpen) {
    for (const face of faces) {
      const [cell, bit] = [this.cells.get(keyOf(face)), 1 << face[2]];
      cell[2] = isOpen ? cell[2] | bit : cell[2] & ~bit;
    }
  }
}
