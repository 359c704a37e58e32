"""A change of hedges: what players want of it, and the cuts that keep it from trapping anyone.

A guest is *trapped* if it comes in and can't get out. A saved park also has guests inside, who may
stand anywhere, and a change *shuts in* those who lose their way out by it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from engine.inputs import USUAL_ROUTE, USUAL_WANT_OUT, InputError
from engine.maze.analysis import Analysis, analyse
from engine.maze.editing import Side, changed_sides, with_open_sides
from engine.maze.grid import NOWHERE, Maze, as_flags, open_sides, with_clear_gates
from engine.maze.markov.chain import build_chain
from engine.maze.optimise.graph import FAR, NO_SIDE, OPEN, MazeGraph, Ways, find_routes, graph_of
from engine.maze.optimise.objective import LN_10, SMALLEST_SHARE, log_odds

_ANY_TURNING = "openrct2"  # either game's rule would do

# What a step toward the exit costs, in cuts.
_A_STEP, _A_CUT, _A_SHORT_CUT = 1e-5, 1.0, 2.5
_A_NEW_HEDGE = 0.2  # more, so that a hedge that was just grown stays if another cut will do
_MOST_ROUNDS = 200  # of integer programming; random mazes need fewer than ten


@dataclass(frozen=True, eq=False)
class Change:
    """A maze with some hedges cut and some grown. Its tiles and gates are as they were."""

    analysis: Analysis
    cut: tuple[Side, ...]
    grown: tuple[Side, ...]
    """Each hedge as the (x, y, direction) of a cell's side."""

    @property
    def maze(self) -> Maze:
        return self.analysis.maze

    @property
    def changes(self) -> int:
        return len(self.cut) + len(self.grown)


@dataclass(frozen=True)
class Goal:
    """What a fix is to achieve. It also keeps every path in reach, and traps nobody."""

    want_out: float = USUAL_WANT_OUT
    """The largest share of guests that may think "I want to get out"."""
    route: float = USUAL_ROUTE
    """The least share of the shortest route that is kept."""

    def __post_init__(self) -> None:
        shares = {"guests who may want to get out": self.want_out, "the route to keep": self.route}
        for name, share in shares.items():
            if not isinstance(share, Real) or not 0 <= share <= 1:
                raise InputError(
                    f"The share of {name} must be a number from 0 to 1, where 0.05 is 5%, "
                    f"not {share}."
                )

    def is_met_by(self, analysis: Analysis) -> bool:
        """Whether nobody is trapped, and few enough guests want to get out."""
        return analysis.status == "ok" and analysis.share_want_out <= self.want_out + SMALLEST_SHARE


def change_to(graph: MazeGraph, ways: NDArray[np.integer], before: Analysis) -> Change:
    """The change from an analysed maze to these ways through its graph, for the same guests."""
    maze = with_open_sides(before.maze, graph.with_ways(ways).open_sides)
    if graph.leads_out.any():  # the constraint misses headings, which one-way gaps make matter
        maze = reopened(before.maze, maze)
    after = before if maze == before.maze else analyse(maze, before.rule, before.energy)
    return Change(after, *changed_sides(before.maze, maze))


def helps(before: Analysis, after: Analysis, least_gain: float) -> bool:
    """Whether a change does guests some good, and no harm.

    It frees some who were trapped, or else lowers the odds of wanting out or the mean steps by
    `least_gain` (0.01 is about 1%).
    """
    freed = after.escape_probability - before.escape_probability
    if freed < -SMALLEST_SHARE or after.share_want_out > before.share_want_out + SMALLEST_SHARE:
        return False
    odds_gain = log_odds(before.share_want_out) - log_odds(after.share_want_out)
    steps_gain = LN_10 * (before.log10_steps_inside - after.log10_steps_inside)
    gain = max(odds_gain, steps_gain) if after.status == "ok" else odds_gain
    return freed > SMALLEST_SHARE or gain >= least_gain


def freed_graph(maze: Maze, rule: str) -> MazeGraph:
    """The graph of the maze, changed so that a path leads out from every cell in reach.

    If no hedges would do that, it raises `InputError`.
    """
    graph = graph_of(maze, rule)
    if len(find_routes(graph).trapped):
        graph = graph_of(with_clear_gates(maze), rule)
    routes = find_routes(graph)
    least_steps = routes.steps
    if least_steps == FAR:  # a new route is to lead at least halfway to the farthest cell
        least_steps = routes.from_entrance[routes.reached[-1]] // 2
    while len(trapped := find_routes(graph).trapped):
        graph = _with_a_way_out(graph, trapped, least_steps, graph.ways)
    return graph


def shut_in_cells(before: Maze, after: Maze) -> NDArray[np.int32]:
    """The cells where a guest, facing some way, could get out before a change and can't after."""
    return np.unique(_shut_in_states(before, after) // 4)


def reopened(before: Maze, after: Maze) -> Maze:
    """The changed maze, with the cheapest way out cut from each part that is shut in."""
    shut_in = _shut_in_states(before, after)
    if len(shut_in) == 0:
        return after
    graph, old = graph_of(after, _ANY_TURNING), graph_of(before, _ANY_TURNING)
    least_steps = find_routes(old).steps % FAR
    cells = np.unique(shut_in // 4)
    if (find_routes(graph).to_exit[cells] < FAR).all():
        # These cells lead out, but their guests face a one-way gap into a trap. Open the trap.
        cells = np.unique(build_chain(after, _ANY_TURNING, shut_in).states // 4)
    while len(trapped := cells[find_routes(graph).to_exit[cells] == FAR]):
        graph = _with_a_way_out(graph, trapped, least_steps, old.ways)
    return reopened(before, with_open_sides(after, graph.open_sides))


def with_fewest_cuts(before: Maze, after: Maze) -> Maze:
    """The changed maze, with the fewest cuts that leave nobody shut in.

    Those of `reopened` may be too many among one-way gaps, where one cut can free several parts.
    So this looks for fewer, as an implicit hitting set: each part that is found shut in asks for
    one of some cuts, and an integer program finds the fewest that satisfy all the parts so far.
    """
    known = reopened(before, after)
    if (most := len(changed_sides(after, known)[0])) < 2:
        return known
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to load; few mazes need it

    graph, maze, needs = graph_of(after, _ANY_TURNING), after, []
    # A cut has a variable for each way across it, so that it can't count as the way out of both
    # the parts that it joins. Of equally few cuts, the known ones are tried first.
    is_known = graph_of(known, _ANY_TURNING).ways != graph.ways
    costs, hedges = np.tile(1 - is_known / (2 * most), 2), Bounds(0, np.tile(graph.ways != OPEN, 2))
    is_cut = np.zeros_like(is_known)
    for _ in range(_MOST_ROUNDS):
        if not (parts := list(_shut_in_parts(before, maze))):
            return maze
        needs += [LinearConstraint(*_needed_by(cells, maze, graph, is_cut)) for cells in parts]
        best = milp(costs, integrality=np.ones_like(costs, int), bounds=hedges, constraints=needs).x
        if best is None or best.round().sum() >= most:
            break
        is_cut = best.reshape(2, -1).sum(axis=0) > 0.5
        opened = graph.with_ways(np.where(is_cut, OPEN, graph.ways))
        maze = with_open_sides(after, opened.open_sides)
    return known


def _shut_in_parts(before: Maze, after: Maze) -> Iterator[NDArray[np.int32]]:
    """For one shut-in guest after another, the cells that it can come to."""
    states = _shut_in_states(before, after)
    while len(states):
        yield (cells := np.unique(build_chain(after, _ANY_TURNING, states[:1]).states // 4))
        states = states[~np.isin(states // 4, cells)]


def _needed_by(
    cells: NDArray[np.int32], maze: Maze, graph: MazeGraph, is_cut: NDArray[np.bool_]
) -> tuple[NDArray[np.integer], int]:
    """Weights for the cuts, forwards and backwards, and the least that frees a shut-in part."""
    near, far = np.isin([graph.near, graph.far], cells)
    ahead = graph.beside[cells][as_flags(open_sides(maze)[cells])]
    if np.isin(ahead, [*cells, NOWHERE]).all():  # it is walled in, so a cut must lead out of it
        return np.append(near & ~far, far & ~near).astype(int), 1
    # Its guests only face the wrong way. Any cut here may turn them, or any that is taken back.
    weights = np.where(is_cut, -1, 1) * (near | far)
    return np.tile(weights, 2), 1 + int(weights[is_cut].sum())


def _shut_in_states(before: Maze, after: Maze) -> NDArray[np.int32]:
    states = np.arange(16 * before.tile_count, dtype=np.int32)
    was_doomed, is_doomed = (build_chain(m, _ANY_TURNING, states).doomed for m in (before, after))
    return states[is_doomed & ~was_doomed]


def _with_a_way_out(
    graph: MazeGraph, trapped: NDArray[np.integer], least_steps: int, old_ways: Ways
) -> MazeGraph:
    """Open the cheapest path from any trapped cell to any cell that leads out."""
    from scipy.sparse import coo_array, csgraph  # slow to load, and few mazes need it

    is_open, size, routes = as_flags(graph.open_sides), len(graph.beside), find_routes(graph)
    cell, direction = np.nonzero((graph.beside >= 0) & (is_open | (graph.side_at != NO_SIDE)))
    beyond = graph.beside[cell, direction]
    is_short = routes.from_entrance[cell] + 1 + routes.to_exit[beyond] < least_steps
    costs = np.select([is_open[cell, direction], is_short], [_A_STEP, _A_SHORT_CUT], _A_CUT)
    is_new = np.isin(graph.side_at, np.flatnonzero(graph.ways != old_ways)) & ~is_open
    costs += _A_NEW_HEDGE * is_new[cell, direction]
    steps = coo_array((costs, (cell, beyond)), (size, size))
    cost, came_from, _ = csgraph.dijkstra(
        steps, indices=trapped, return_predecessors=True, min_only=True
    )
    # Of equal cuts, the one nearest to the exit adds the turning that holds guests up least.
    cost += np.where(routes.to_exit < FAR, _A_STEP * routes.to_exit, np.inf)
    if cost.min() == np.inf:
        raise InputError("No hedges would let guests out. Join the entrance and exit with tiles.")

    ways, here = graph.ways.copy(), cost.argmin()
    while (before := came_from[here]) >= 0:
        is_barred = (graph.beside[before] == here) & ~is_open[before]
        ways[graph.side_at[before, is_barred]] = OPEN
        here = before
    return graph.with_ways(ways)
