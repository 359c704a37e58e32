"""Advice: the single hedges whose cutting or growing helps guests most."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.maze.analysis import Analysis
from engine.maze.optimise.annealing import weigh_sides
from engine.maze.optimise.changes import Change, Goal, change_to, helps
from engine.maze.optimise.graph import (
    FAR,
    GROWN,
    OPEN,
    Constraints,
    MazeGraph,
    Routes,
    blank_routes,
    check_size,
    constraints_of,
    count_faults,
    find_routes,
    graph_of,
    trace_routes,
    with_ways,
)
from engine.maze.optimise.objective import (
    Objective,
    Scratch,
    evaluate,
    mean_steps_objective,
    scratch_for,
    want_out_objective,
)
from engine.work import Progress, silent

_BUDGET = 600_000_000  # of work: about a second
_WORK_A_CELL = 20  # of checking a change
_HARDLY_ANYONE = 0.001  # where fewer want to get out, advice is about the mean steps
_LEAST_GAIN = 0.04  # in the loss: enough to take 50% who want to get out to 49%
_LEAST_APART = 3  # cells between two pieces of advice
_PIECES, _MOST_ANALYSED = 3, 8  # an analysis may show that a hedge does harm after all


@dataclass(frozen=True)
class Advice:
    """What `advise` found, and how far it looked."""

    changes: tuple[Change, ...]
    """The best first. Each is one hedge, and its figures are for that hedge alone."""
    tried: int
    possible: int
    """The changes beside a cell that guests reach. No other can make a difference."""


class _Hedge(NamedTuple):
    side: int
    ways: int


class _Result(NamedTuple):
    """How a maze does. Lower is better."""

    traps: bool
    loss: float


def advise(
    before: Analysis,
    route: float | None = Goal.route,
    guests_inside: bool = True,
    budget: int = _BUDGET,
    progress: Progress = silent,
) -> Advice:
    """Find up to three different hedges that help. None of them makes more guests want out.

    Args:
        before: The maze, with the rule and the energy of its guests.
        route: Keep every path in reach, and this share of the shortest route. None keeps nothing.
        guests_inside: Whether the maze may hold guests already, who must not be shut in.
        budget: The work to spend. Where it doesn't cover every change, the likeliest are tried.
        progress: Called with the share of the work that is done. It may cancel by raising.

    Returns:
        The hedges. There are none if no single change helps.

    Raises:
        InputError: If the maze is too large.
    """
    check_size(before.maze)
    graph = graph_of(before.maze, before.rule)
    routes = find_routes(graph)
    constraints, objective = constraints_of(routes, route, guests_inside), _objective(before)
    attempt = partial(_try, graph, objective, scratch_for(graph, objective))
    hedges = _likeliest_first(graph, routes)
    results: dict[_Hedge, _Result] = {}
    work = 0
    for hedge in hedges:
        progress(max(work / budget, len(results) / len(hedges)))
        results[hedge], more = attempt(constraints, hedge)
        if (work := work + more) > budget:
            break

    distinct = islice(_distinct(before, graph, attempt, results), _MOST_ANALYSED)
    changes = (change_to(_with(graph, hedge), before, guests_inside) for hedge in distinct)
    helpful = (c for c in changes if c.changes == 1 and helps(before, c.analysis, _LEAST_GAIN))
    return Advice(tuple(islice(helpful, _PIECES)), len(results), len(hedges))


def _objective(before: Analysis) -> Objective:
    if before.share_want_out < _HARDLY_ANYONE:
        return mean_steps_objective(0)
    return want_out_objective(before, 0, least_route=before.route_steps or 0)


def _likeliest_first(graph: MazeGraph, routes: Routes) -> list[_Hedge]:
    is_reached = routes.from_entrance < FAR
    weigh_sides(graph, routes, weights := np.empty(len(graph.ways)))
    sides = np.argsort(-weights, kind="stable")
    return [
        _Hedge(side, ways)
        for side in sides[is_reached[graph.near[sides]] | is_reached[graph.far[sides]]].tolist()
        for ways in (OPEN, GROWN)
        if ways != graph.first_ways[side]
    ]


def _with(graph: MazeGraph, *hedges: _Hedge) -> MazeGraph:
    ways = graph.ways.copy()
    for hedge in hedges:
        ways[hedge.side] = hedge.ways
    return with_ways(graph, ways)


def _try(
    graph: MazeGraph,
    objective: Objective,
    scratch: Scratch,
    constraints: Constraints,
    *hedges: _Hedge,
) -> tuple[_Result, int]:
    """The result of changing these hedges, and the work."""
    changed = _with(graph, *hedges)
    routes, work = blank_routes(graph), _WORK_A_CELL * len(graph.beside)
    steps = trace_routes(changed, routes)
    broken, trapped = count_faults(routes, steps, constraints)
    if broken:
        return _Result(True, math.inf), work
    loss, more = evaluate(changed, routes, steps, objective, *scratch)
    return _Result(trapped > 0, loss), work + more


def _distinct(
    before: Analysis,
    graph: MazeGraph,
    attempt: Callable[..., tuple[_Result, int]],
    results: dict[_Hedge, _Result],
) -> Iterator[_Hedge]:
    """The hedges that help, best first, without those that are another version of a better one.

    That is a hedge close to it, or one that has lost half its gain once the better one is done.
    """
    no_constraints = constraints_of(find_routes(graph), None, guests_inside=False)
    (now, _), places = attempt(no_constraints), before.maze.cells[graph.near]
    chosen: list[_Hedge] = []

    def is_version_of(better: _Hedge, hedge: _Hedge) -> bool:
        if np.abs(places[hedge.side] - places[better.side]).max() < _LEAST_APART:
            return True
        both, _ = attempt(no_constraints, better, hedge)
        return _gain(results[better], both) < _gain(now, results[hedge]) / 2

    for hedge in sorted(results, key=results.__getitem__):
        if _gain(now, results[hedge]) < _LEAST_GAIN:
            return
        if not any(is_version_of(better, hedge) for better in chosen):
            chosen.append(hedge)
            yield hedge


def _gain(first: _Result, second: _Result) -> float:
    """How much better the second does. Freeing every guest outweighs any loss."""
    if first.traps != second.traps:
        return math.inf if first.traps else -math.inf
    return 0.0 if first.loss == second.loss else first.loss - second.loss  # both may be infinite
