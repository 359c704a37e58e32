"""Advice: the single hedges whose cutting or growing helps guests most."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.maze.analysis import Analysis
from engine.maze.optimise.aim import (
    SMALLEST_SHARE,
    Aim,
    aim_at_mean_steps,
    aim_at_want_out,
    miss_of,
)
from engine.maze.optimise.change import Change, change_to
from engine.maze.optimise.draft import GROWN, OPEN, Draft, draft_of, set_ways
from engine.maze.optimise.neighbourhood import weigh_sides
from engine.maze.optimise.routes import (
    FAR,
    Limits,
    count_trapped,
    find_routes,
    is_within,
    limits_of,
)
from engine.work import Progress, silent

BUDGET = 600_000_000

_WORK_A_CELL = 20  # of checking a change
_HARDLY_ANYONE = 0.001  # where fewer want to get out, advice is about the mean steps
_LEAST_GAIN = 0.01  # in the miss, so about 1%
_LEAST_APART = 3  # cells between two pieces of advice
_MOST_ANALYSED = 8


@dataclass(frozen=True)
class Advice:
    changes: tuple[Change, ...]
    """The best first. Each is one hedge, and its figures are for that hedge alone."""
    tried: int
    possible: int
    """The changes beside a cell that guests reach. No other can make a difference."""


class _Hedge(NamedTuple):
    side: int
    ways: int


class _Result(NamedTuple):
    """Lower is better."""

    trapped_cells: int
    miss: float


def advise(
    before: Analysis,
    route: float | None = 0.75,
    count: int = 3,
    budget: int = BUDGET,
    progress: Progress = silent,
) -> Advice:
    """Up to `count` different hedges that help, of which none makes more guests want out.

    They keep every path in reach and this share of the shortest `route`, unless that is None.
    Where the budget doesn't cover every change, the likeliest are tried.
    """
    draft = draft_of(before.maze, before.rule)
    routes = find_routes(draft)
    limits = limits_of(routes, route)
    aim = aim_at_want_out(before, 0, least_route=0 if routes.steps == FAR else routes.steps)
    if before.share_want_out < _HARDLY_ANYONE:
        aim = aim_at_mean_steps(0)

    is_reached = routes.from_entrance < FAR
    sides = np.argsort(-weigh_sides(draft, routes), kind="stable")
    hedges = [
        _Hedge(side, ways)
        for side in sides[is_reached[draft.near[sides]] | is_reached[draft.far[sides]]].tolist()
        for ways in (OPEN, GROWN)
        if ways != draft.first_ways[side]
    ]
    results: dict[_Hedge, _Result] = {}
    work = 0
    for hedge in hedges:
        progress(max(work / budget, len(results) / len(hedges)))
        results[hedge], more = _try(draft, aim, limits, hedge)
        if (work := work + more) > budget:
            break

    ranked = sorted(results, key=lambda hedge: (results[hedge], hedge))
    distinct = islice(
        _distinct(before, draft, aim, {h: results[h] for h in ranked}), _MOST_ANALYSED
    )
    changes = (change_to(_with(draft, hedge).open_sides, before) for hedge in distinct)
    helpful = (change for change in changes if _is_no_worse(change.analysis, before))
    return Advice(tuple(islice(helpful, count)), len(results), len(hedges))


def _with(draft: Draft, *hedges: _Hedge) -> Draft:
    changed = draft._replace(open_sides=draft.open_sides.copy())
    for side, ways in hedges:
        set_ways(changed, side, ways)
    return changed


def _try(draft: Draft, aim: Aim, limits: Limits, *hedges: _Hedge) -> tuple[_Result, int]:
    changed = _with(draft, *hedges)
    routes, work = find_routes(changed), _WORK_A_CELL * len(draft.beside)
    if not is_within(routes, limits):
        return _Result(FAR, math.inf), work
    miss, more = miss_of(changed, routes, aim)
    return _Result(count_trapped(routes), miss), work + more


def _distinct(
    before: Analysis, draft: Draft, aim: Aim, ranked: dict[_Hedge, _Result]
) -> Iterator[_Hedge]:
    """The hedges that help, without those that are another version of a better one.

    That is a hedge close to it, or one that has lost half its gain once the better one is done.
    """
    no_limits, places = limits_of(find_routes(draft), None), before.maze.cells[draft.near]
    now, _ = _try(draft, aim, no_limits)
    chosen: list[_Hedge] = []

    def is_version_of(better: _Hedge, hedge: _Hedge) -> bool:
        if np.abs(places[hedge.side] - places[better.side]).max() < _LEAST_APART:
            return True
        both, _ = _try(draft, aim, no_limits, better, hedge)
        return _gain(ranked[better], both) < _gain(now, ranked[hedge]) / 2

    for hedge, result in ranked.items():
        if not _gain(now, result) >= _LEAST_GAIN:
            return
        if not any(is_version_of(better, hedge) for better in chosen):
            chosen.append(hedge)
            yield hedge


def _gain(first: _Result, second: _Result) -> float:
    return first.trapped_cells - second.trapped_cells or first.miss - second.miss


def _is_no_worse(after: Analysis, before: Analysis) -> bool:
    return (
        after.share_want_out <= before.share_want_out + SMALLEST_SHARE
        and after.escape_probability >= before.escape_probability - SMALLEST_SHARE
    )
