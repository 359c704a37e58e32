// The editor's tools: from a click or a drag, by mouse or finger, to an action.
//
// Points are { x, y } in cells, and a *trail* is those of one drag.

import { middleOf, STEP } from "../../shared/maze/drawing.js";

const CATCH = 0.3; // a drag takes each side whose middle it comes this near to
const STRIDE = 0.1; // how finely a drag is followed
const SLOP = 5; // CSS pixels that a click may wander
const HOLD_MS = 250; // after which a finger draws in any direction

const tileOf = ({ x, y }) => [Math.floor(x / 2), Math.floor(y / 2)];
const tileOutline = ({ place: [x, y] }) => [[2 * x, 2 * y, 2, 2]];

/** The directions, from the edge of a square of this size that is nearest to the point. */
function nearestEdges(point, size) {
  const [x, y] = [point.x, point.y].map((at) => at / size - Math.floor(at / size));
  const distances = [x, 1 - y, 1 - x, y];
  return [0, 1, 2, 3].sort((one, other) => distances[one] - distances[other]);
}

const nearestSide = (at) => [Math.floor(at.x), Math.floor(at.y), nearestEdges(at, 1)[0]];

function sideOutline(side) {
  const { x, y } = middleOf(side);
  const [width, height] = side[2] % 2 ? [1, 0.36] : [0.36, 1];
  return [x - width / 2, y - height / 2, width, height];
}

function* pointsAlong(trail) {
  for (const [index, to] of trail.slice(1).entries()) {
    const from = trail[index];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const count = Math.ceil(Math.hypot(dx, dy) / STRIDE) || 1;
    for (let step = 0; step <= count; step++)
      yield { x: from.x + (dx * step) / count, y: from.y + (dy * step) / count };
  }
}

/** The sides that a trail runs along or crosses. A click has only the nearest one. */
function sidesOn(trail) {
  const sides = new Map();
  for (const point of pointsAlong(trail)) {
    const side = nearestSide(point);
    const { x, y } = middleOf(side);
    if (Math.hypot(x - point.x, y - point.y) < CATCH) sides.set(`${x},${y}`, side);
  }
  return sides.size ? [...sides.values()] : [nearestSide(trail[0])];
}

function gateTool(type, label) {
  return {
    label,
    hint: `Click beside the outer hedge to put the ${type} there.`,
    action(sketch, trail) {
      const [x, y] = tileOf(trail.at(-1));
      const isInside = sketch.hasTile([x, y]);
      const beside = (way) => [x + STEP[way][0], y + STEP[way][1]];
      const edges = nearestEdges(trail.at(-1), 2);
      const way = edges.find((each) => sketch.hasTile(beside(each)) !== isInside) ?? edges[0];
      return { type, place: isInside ? [...beside(way), way ^ 2] : [x, y, way] };
    },
    outline: tileOutline,
  };
}

/** `action` is what a trail does to a `Sketch`, and `outline` the boxes that an action covers. */
export const TOOLS = {
  hedge: {
    label: "Hedge",
    hint: "Click or drag over hedges to cut them, or gaps to grow them.",
    action(sketch, trail) {
      const sides = sidesOn(trail);
      // The first side inside the maze says which of the two the whole run does.
      const first = sides.find((side) => sketch.faces(side).length === 2) ?? sides[0];
      return { type: "hedges", sides, grown: !sketch.isHedge(first) };
    },
    outline: ({ sides }) => sides.map(sideOutline),
  },
  tile: {
    label: "Tile",
    hint: "Click a tile to remove it, or empty ground to add one.",
    action: (_, trail) => ({ type: "tile", place: tileOf(trail.at(-1)) }),
    outline: tileOutline,
  },
  entrance: gateTool("entrance", "Entrance"),
  exit: gateTool("exit", "Exit"),
};

/**
 * Follow the pointer on `target`. `pointAt(event)` gives its place. `onHover` is told a point,
 * `onDrag` the trail so far, and `onEnd` the whole trail. Hover and end may be told nothing.
 * A finger that moves up or down at once scrolls the page instead.
 */
export function followPointer(target, { pointAt, onHover, onDrag, onEnd }) {
  let drag;
  const isOurs = (event) => event.pointerId === drag?.start.pointerId;
  const end = (trail) => {
    drag = undefined;
    onEnd(trail);
  };

  target.onpointerdown = (event) => {
    if (!event.isPrimary) return end(); // a second finger zooms
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    drag = { start: event, trail: [pointAt(event)] };
  };
  target.onpointermove = (event) => {
    if (!isOurs(event)) return event.pointerType === "mouse" && onHover(pointAt(event));
    const { start, trail } = drag;
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (trail.length === 1 && distance < SLOP) return;
    trail.push(pointAt(event));
    onDrag(trail);
  };
  target.onpointerup = (event) => isOurs(event) && end(drag.trail);
  target.onpointercancel = (event) => isOurs(event) && end();
  target.onpointerleave = (event) => event.pointerType === "mouse" && onHover();
  const holdStill = (event) => {
    if (drag && event.cancelable && event.timeStamp - drag.start.timeStamp > HOLD_MS)
      event.preventDefault();
  };
  target.addEventListener("touchmove", holdStill, { passive: false });
}
