"""Searching a maze's footprint for the hedges that give a chosen mean time, or the longest.

The tiles and the gates stay. Every maze that a search returns lets all its guests out.

A slow maze starts as a *comb*. It follows a *lane*, a path of tiles that ends at an exit, and keeps
to the right-hand cells, so that the others can be dead ends on the left. A *lawn* has no hedges.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError, check_range, check_seed
from engine.jit.random import stream
from engine.maze.analysis import Analysis
from engine.maze.grid import Maze, as_flags, tile_index
from engine.maze.optimise.annealing import Annealer, Parameters, straightened
from engine.maze.optimise.changes import Change, Goal, change_to, freed_graph
from engine.maze.optimise.graph import GROWN, OPEN, MazeGraph, cheapest_tree, find_routes
from engine.maze.optimise.objective import Objective, evaluate, mean_steps_objective
from engine.work import Progress, part_of, silent

MAX_EFFORT = 100
TARGET_TOLERANCE = 0.02
"""A mean time within this share of the target has reached it."""

WORK_AN_EFFORT = 2_000_000_000

# The search for the slowest maze.
_BEYOND_REACH = 10_000  # log10 of the mean steps; 2,000 tiles give less than a tenth of that
_TEMPERATURES = np.geomspace(0.04, 0.005, 20)  # any hotter would melt the comb for good
_TRIALS_A_LAYOUT = 50  # enough for a maze so small that every layout can be tried
_TIE_BREAK = 1e-9  # a penalty that only prefers the fewer changes among equals

# The search for a time.
_ROUNDS = 6
_HEDGES_A_LOSS = 100  # it would change this many to make up its whole loss
_LEAST_LOSS = 0.2  # or this much of one, so that it can still move when it is close
_EXCESS_PENALTIES = 3  # on each hedge more than it is known to need

_Lane = tuple[tuple[int, int], ...]
"""Each tile, and the way out of it."""
_WORK_A_COMB_CELL = 3_000  # a comb is laid in plain Python
_LAWN_SHARES = (0, 0.25, 0.5)  # of a lane's tiles
_AT_A_GATE, _CORRIDOR, _DEAD_END, _LONGER_DEAD_END, _FORK = range(1, 6)
"""The order in which a comb opens its sides, as long as they close no loop."""


class SearchResult(NamedTuple):
    """The best maze among those tried, and how many were scored. A better one may exist."""

    change: Change
    trials: int


def search_slowest(
    before: Analysis,
    seed: int,
    effort: int = 1,
    guests_inside: bool = True,
    progress: Progress = silent,
) -> SearchResult:
    """The maze with the most mean steps that annealing finds. It keeps no route."""
    start = _start(before, seed, None, effort, guests_inside)
    objective, work = mean_steps_objective(start, _BEYOND_REACH), effort * WORK_AN_EFFORT
    comb = _nearest_comb(before.maze, start, objective, work / 3, part_of(progress, 0, 2))
    annealer = Annealer(comb, objective, stream(seed))
    layouts, work_a_trial = 2 ** len(start.near), annealer.work
    work = min(work, _TRIALS_A_LAYOUT * layouts * work_a_trial)
    for done, temperature in enumerate(_TEMPERATURES, 1):
        share = done / len(_TEMPERATURES)
        annealer.run(share * work - annealer.work, Parameters(temperature))
        progress((1 + share) / 2)
    best = annealer.front.ways[annealer.front.nearest(_TIE_BREAK)]
    return SearchResult(change_to(start, best, before), annealer.trials)


def search_target(
    before: Analysis,
    ticks: float,
    seed: int,
    route: float | None = Goal.route,
    effort: int = 1,
    guests_inside: bool = True,
    progress: Progress = silent,
) -> SearchResult:
    """The maze nearest to a mean time, with few hedges changed. `reaches` says if it is on target.

    If small changes don't get there, it starts again from a very quick or a very slow maze.
    `route` and `guests_inside` are as in `MazeGraph.constrained`. `effort` multiplies the budget.
    """
    if not 0 < ticks < math.inf:
        raise InputError("The target time must be more than zero.")
    start, work = _start(before, seed, route, effort, guests_inside), effort * WORK_AN_EFFORT / 3
    random, trials = stream(seed), 0

    def gap(change: Change) -> float:
        """log10 of the target over a maze's mean time."""
        return math.log10(ticks) - (change.analysis.log10_mean_ticks or math.inf)

    def objective_from(change: Change) -> Objective:
        """The mean steps that would meet the target, if steps took as long as in this maze."""
        return mean_steps_objective(start, change.analysis.log10_steps_inside + gap(change))

    def approach(graph: MazeGraph, progress: Progress) -> Change:
        """Anneal toward a number of steps, and correct that number in each round: guests tire."""
        nonlocal trials
        best, spent = change_to(graph, graph.ways, before), 0
        for done in range(_ROUNDS):
            if reaches(best.analysis, ticks) or spent >= work:
                break
            annealer = Annealer(graph, objective_from(best), random)
            penalty, close = max(annealer.loss, _LEAST_LOSS) / _HEDGES_A_LOSS, TARGET_TOLERANCE / 2
            parameters = Parameters(penalty, penalty, _EXCESS_PENALTIES * penalty)
            annealer.run(work / _ROUNDS, parameters, close, part_of(progress, done, _ROUNDS))
            front, spent, trials = annealer.front, spent + annealer.work, trials + annealer.trials
            ways = front.ways[front.fewest(close) or front.nearest(penalty / 2)]
            if abs(gap(found := change_to(graph, ways, before))) < abs(gap(best)):
                best, graph = found, graph.with_ways(ways)
        return best

    best = approach(start, part_of(progress, 0, 3))
    if not reaches(best.analysis, ticks):
        aim = objective_from(best)
        if gap(best) > 0:
            other = _nearest_comb(before.maze, start, aim, work, part_of(progress, 1, 3))
        else:
            other = straightened(start, work / _ROUNDS, random)
        start = other if Annealer(other, aim, random).is_feasible else start
        best = min(best, approach(start, part_of(progress, 2, 3)), key=lambda each: abs(gap(each)))
    return SearchResult(best, trials)


def reaches(analysis: Analysis, ticks: float) -> bool:
    """Whether a maze's mean time counts as on target."""
    mean = analysis.log10_mean_ticks
    return mean is not None and abs(mean - math.log10(ticks)) <= math.log10(1 + TARGET_TOLERANCE)


def _start(
    before: Analysis, seed: int, route: float | None, effort: int, guests_inside: bool
) -> MazeGraph:
    check_seed(seed)
    check_range("The effort", effort, 1, MAX_EFFORT)
    graph = freed_graph(before.maze, before.rule)
    if len(graph.near) == 0:
        raise InputError("This maze has no hedge that could be changed. Add a tile first.")
    return graph.constrained(route, guests_inside)


def _nearest_comb(
    maze: Maze, graph: MazeGraph, objective: Objective, work: float, progress: Progress
) -> MazeGraph:
    """Of the combs that the work covers, the one with the least loss, unless `graph` has less."""
    best, (least, _), spent = graph, evaluate(graph, find_routes(graph), objective, False), 0
    for comb in _combs_in(maze, graph):
        loss, more = evaluate(comb, find_routes(comb), objective, False)
        spent += more + _WORK_A_COMB_CELL * len(comb.beside)
        if loss < least:
            best, least = comb, loss
        if spent >= work:
            break
        progress(spent / work)
    return best


def _combs_in(maze: Maze, graph: MazeGraph) -> Iterator[MazeGraph]:
    """Combs along lanes that wind through the footprint in every way, some ending in a lawn.

    Dead ends on the left turn guests back under RCT2. Under OpenRCT2 nothing does, and a lawn at
    the far end holds them longest.
    """
    gate = maze.exits[0]
    first_tile, last_tile = int(graph.starts[0]) // 16, int(tile_index(maze, gate.faced_tile))
    if last_tile < 0:
        return
    # Quadrant d of a tile touches its edge in direction d.
    tiles_beside = (graph.beside.reshape(-1, 4, 4).diagonal(axis1=1, axis2=2) // 4).tolist()
    tiles_of_sides = np.array([graph.near, graph.far]) // 4
    end = ((last_tile, gate.direction ^ 2),)
    for order in permutations(range(4)):
        longest = max(_lanes(tiles_beside, end, order, None), key=len)
        yield graph.with_ways(_comb_along(graph, longest))
        lanes = _lanes(tiles_beside, end, order, first_tile)
        through = max((lane for lane in lanes if lane[0][0] == first_tile), key=len, default=end)
        comb, tiles = _comb_along(graph, through), [tile for tile, _ in through]
        for share in _LAWN_SHARES:
            is_lawn = np.isin(tiles_of_sides, tiles[: int(share * len(tiles))]).all(axis=0)
            yield graph.with_ways(np.where(is_lawn, OPEN, comb))


def _lanes(
    tiles_beside: list[list[int]], end: _Lane, order: tuple[int, ...], stop_at: int | None
) -> Iterator[_Lane]:
    """The lanes of a depth-first search back from the exit. None runs on through `stop_at`."""
    seen, waiting = set(), [end]
    while waiting:
        lane = waiting.pop()
        if (tile := lane[0][0]) >= 0 and tile not in seen:
            yield lane
            if tile != stop_at:
                seen.add(tile)
                beside = tiles_beside[tile]
                waiting += [((beside[d], d ^ 2), *lane) for d in order if beside[d] not in seen]


def _comb_along(graph: MazeGraph, lane: _Lane) -> NDArray[np.int64]:
    """The ways of a tree over all cells: the corridor, its dead ends, and then the rest."""
    corridor = []
    for (_, way_in), (tile, way) in pairwise([lane[0], *lane]):
        # Anticlockwise round the tile, from its near right quadrant to the right of the way out.
        cell, quadrant = 4 * tile, way_in ^ 2
        while quadrant != (way + 1) % 4:
            corridor.append((cell + quadrant, quadrant ^ 2))
            quadrant = (quadrant - 1) % 4
        corridor.append((cell + quadrant, way))
    cells, ways = np.array(corridor).T
    size, is_straight = len(graph.beside), ways == np.roll(ways, 1)
    is_corridor = np.isin(np.arange(size), cells)
    cost = np.where(is_corridor[:, None] | is_corridor[graph.beside], _FORK, _LONGER_DEAD_END)
    cost[cells[is_straight], (ways[is_straight] - 1) % 4] = _DEAD_END
    cost[cells, ways] = _CORRIDOR
    all_grown = graph.with_ways(np.full(len(graph.near), GROWN))
    cost[as_flags(all_grown.open_sides)] = _AT_A_GATE

    is_side = graph.beside >= 0
    tree = cheapest_tree(size, is_side.nonzero()[0], graph.beside[is_side], cost[is_side])
    return np.where(tree[graph.near, graph.far] > 0, OPEN, GROWN)
