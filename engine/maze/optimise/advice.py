"""Advice: the single hedges whose cutting or growing helps guests most."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.maze.analysis import Analysis
from engine.maze.optimise.annealing import WORK_A_CELL, weigh_sides
from engine.maze.optimise.changes import Change, Goal, change_to, helps
from engine.maze.optimise.graph import FAR, GROWN, OPEN, MazeGraph, Ways, find_routes, graph_of
from engine.maze.optimise.objective import (
    Objective,
    evaluate,
    mean_steps_objective,
    want_out_objective,
)
from engine.work import Progress, silent

_BUDGET = 600_000_000  # of work: about a second
_HARDLY_ANYONE = 0.001  # where fewer want to get out, advice is about the mean steps
_LEAST_GAIN = 0.04  # in the loss: enough to take 50% who want to get out to 49%
_LEAST_APART = 3  # cells between two pieces of advice
_PIECES, _MOST_ANALYSED = 3, 8  # an analysis may show that a hedge does harm after all


class Advice(NamedTuple):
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

    `route` and `guests_inside` are as in `MazeGraph.constrained`. Where the `budget` of work
    doesn't cover every change, the likeliest are tried.
    """
    free = graph_of(before.maze, before.rule)
    graph, work = free.constrained(route, guests_inside), 0
    results: dict[_Hedge, _Result] = {}
    objective = want_out_objective(free._replace(route_steps=before.route_steps or 0), before, 0)
    if before.share_want_out < _HARDLY_ANYONE:
        objective = mean_steps_objective(graph, 0)
    hedges = _likeliest_first(graph)
    for hedge in hedges:
        progress(max(work / budget, len(results) / len(hedges)))
        results[hedge], more = _try(graph, objective, hedge)
        if (work := work + more) > budget:
            break

    distinct = islice(_distinct(before, free, objective, results), _MOST_ANALYSED)
    changes = (change_to(graph, _with(graph, hedge), before) for hedge in distinct)
    helpful = (c for c in changes if c.changes == 1 and helps(before, c.analysis, _LEAST_GAIN))
    return Advice(tuple(islice(helpful, _PIECES)), len(results), len(hedges))


def _likeliest_first(graph: MazeGraph) -> list[_Hedge]:
    routes = find_routes(graph)
    is_reached = routes.from_entrance < FAR
    sides = np.argsort(-weigh_sides(graph, routes), kind="stable")
    sides = sides[is_reached[graph.near[sides]] | is_reached[graph.far[sides]]].tolist()
    return [_Hedge(s, ways) for s in sides for ways in (OPEN, GROWN) if ways != graph.ways[s]]


def _with(graph: MazeGraph, *hedges: _Hedge) -> Ways:
    ways = graph.ways.copy()
    for hedge in hedges:
        ways[hedge.side] = hedge.ways
    return ways


def _try(graph: MazeGraph, objective: Objective, *hedges: _Hedge) -> tuple[_Result, int]:
    """The result of changing these hedges, and the work."""
    routes = find_routes(changed := graph.with_ways(_with(graph, *hedges)))
    loss, work = evaluate(changed, routes, objective, True)
    traps = work == 0 or len(routes.trapped) > 0  # a broken constraint is as bad as can be
    return _Result(traps, loss), work + WORK_A_CELL * len(graph.beside)


def _distinct(
    before: Analysis, graph: MazeGraph, objective: Objective, results: dict[_Hedge, _Result]
) -> Iterator[_Hedge]:
    """The hedges that help, best first, without those that are another version of a better one.

    That is a hedge close to it, or one that has lost half its gain once the better one is done.
    """
    (now, _), places = _try(graph, objective), before.maze.cells[graph.near]
    chosen: list[_Hedge] = []

    def is_version_of(better: _Hedge, hedge: _Hedge) -> bool:
        if np.abs(places[hedge.side] - places[better.side]).max() < _LEAST_APART:
            return True
        both, _ = _try(graph, objective, better, hedge)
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
