// The engine's edits (engine/maze/editing.py) once more, so that the editor can paint them at once.
// The engine decides, and a browser test holds the two together.
//
// A *side* is [x, y, direction] of a cell. A gate is [x, y, direction] of its own tile.

import { QUADRANT_CELL, quadrantAt, STEP } from "../../shared/maze/drawing.js";

const DIRECTIONS = [0, 1, 2, 3];

const ahead = ([x, y, direction]) => [x + STEP[direction][0], y + STEP[direction][1]];
const reverse = (side) => [...ahead(side), side[2] ^ 2];
const samePlace = (one, other) => one[0] === other[0] && one[1] === other[1];

function sideOf([x, y], quadrant, direction) {
  const [dx, dy] = QUADRANT_CELL[quadrant % 4];
  return [2 * x + dx, 2 * y + dy, direction % 4];
}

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
  constructor({ tiles, open, entrance, exits }) {
    Object.assign(this, { entrance, exits, tiles: new Map() });
    for (let tile = 0; 2 * tile < tiles.length; tile++) {
      const place = tiles.slice(2 * tile, 2 * tile + 2);
      this.tiles.set(place.join(), { place, open: open.slice(4 * tile, 4 * tile + 4) });
    }
  }

  /** As `maze_data` would give it. */
  get data() {
    const tiles = [...this.tiles.values()];
    tiles.sort(({ place: one }, { place: other }) => one[1] - other[1] || one[0] - other[0]);
    const { entrance, exits } = this;
    const all = (field) => tiles.flatMap((tile) => tile[field]);
    return { tiles: all("place"), open: all("open"), entrance, exits };
  }

  get gates() {
    return [this.entrance, ...this.exits].filter(Boolean);
  }

  hasTile([x, y]) {
    return this.tiles.has(`${x},${y}`);
  }

  /** Whether guests can pass this side in neither direction. */
  isHedge(side) {
    return this.faces(side).every(
      ([x, y, way]) => !((this.masks(x, y)[quadrantAt(x, y)] >> way) & 1),
    );
  }

  /** Do an action of the editor. */
  apply({ type, sides, grown, place }, mostTiles) {
    if (type === "hedges") this.setHedges(sides, grown);
    else if (type === "tile" && this.hasTile(place)) this.removeTile(place);
    else if (type === "tile" && this.tiles.size < mostTiles) this.addTile(place);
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
    this.tiles.set(place.join(), { place, open: [15, 15, 15, 15] });
    this.set(shut, false);
    this.clearGates(place);
  }

  removeTile(place) {
    if (this.tiles.size === 1 || this.gates.some((gate) => samePlace(ahead(gate), place))) return;
    this.tiles.delete(place.join());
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
    return [side, reverse(side)].filter(([x, y]) => this.masks(x, y));
  }

  /** The open sides of the four cells of the tile that has cell (x, y). */
  masks(x, y) {
    return this.tiles.get(`${x >> 1},${y >> 1}`)?.open;
  }

  set(faces, isOpen) {
    for (const [x, y, way] of faces) {
      if (isOpen) this.masks(x, y)[quadrantAt(x, y)] |= 1 << way;
      else this.masks(x, y)[quadrantAt(x, y)] &= ~(1 << way);
    }
  }
}
