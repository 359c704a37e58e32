// Links as a person looks for them: where a tile can reach, and what is in its way.
//
// This restates the engine's link test so as to paint at once, and a test holds the two together.
// A grid has `rows`, `cols`, `outside` and `kindAt(point)`, which is 0 where a link may pass.
// A point is a row and a column. Those of -1, or just past the last, are outside the board.

import { ARROWS } from "../keys.js";

export const STONE = -1;
const MAX_CORNERS = 2;

/**
 * A breadth-first search from a tile, in three waves: with no corner, with one, and with two.
 * Each wave lists the points that it is first to reach, and the corner `from` which it does so.
 */
export function reach(grid, start) {
  const seen = new Set([String(start)]);
  const waves = [];
  let corners = [start];
  while (waves.length <= MAX_CORNERS) {
    const wave = [];
    for (const from of corners) {
      for (const point of Object.values(ARROWS).flatMap((way) => ray(grid, from, way))) {
        if (!seen.has(String(point))) wave.push({ point, from });
        seen.add(String(point));
      }
    }
    waves.push(wave);
    corners = wave.map(({ point }) => point).filter((point) => !grid.kindAt(point));
  }
  return waves;
}

/**
 * The `path` of ends and corners that comes nearest to linking two tiles, and the `blockers` on it.
 * With no blockers it is their link. Stones count most, since they never go.
 */
export function nearestPath(grid, one, other) {
  const places = (count) => range(-grid.outside, count + Number(grid.outside));
  const paths = [
    ...places(grid.cols).map((col) => [one, [one[0], col], [other[0], col], other]),
    ...places(grid.rows).map((row) => [one, [row, one[1]], [row, other[1]], other]),
  ];
  const isEnd = (point) => same(point, one) || same(point, other);
  const options = paths.map(withoutStraights).map((path) => {
    const between = along(path).filter((point) => !isEnd(point));
    const blockers = between.filter(grid.kindAt);
    const stones = blockers.filter((point) => grid.kindAt(point) === STONE);
    return { path, blockers, costs: [stones.length, blockers.length, path.length, between.length] };
  });
  const order = (a, b) => a.costs.map((cost, at) => cost - b.costs[at]).find(Boolean) ?? 0;
  return options.sort(order)[0];
}

/** The points in one direction, up to and including the first that is not empty. */
function ray(grid, [row, col], [down, right]) {
  const within = (at, count) => at >= -grid.outside && at < count + grid.outside;
  const points = [];
  while (within((row += down), grid.rows) && within((col += right), grid.cols)) {
    points.push([row, col]);
    if (grid.kindAt([row, col])) break;
  }
  return points;
}

/** Every point of a path after its first. */
function along(path) {
  return path.slice(1).flatMap(([toRow, toCol], at) => {
    const [row, col] = path[at];
    const [down, right] = [Math.sign(toRow - row), Math.sign(toCol - col)];
    const length = Math.abs(toRow - row) + Math.abs(toCol - col);
    return range(1, length + 1).map((step) => [row + step * down, col + step * right]);
  });
}

function withoutStraights(path) {
  const points = path.filter((point, at) => at === 0 || !same(point, path[at - 1]));
  return points.filter((_, at) => {
    const [before, after] = [points[at - 1], points[at + 1]];
    return !before || !after || (before[0] !== after[0] && before[1] !== after[1]);
  });
}

const same = (one, other) => one[0] === other[0] && one[1] === other[1];
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
