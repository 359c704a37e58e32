"""The exact solver for tiles that don't shift: conflict-driven search with learnt clauses.

A removal never blocks a link, so only who pairs with whom matters, and not the order. That suits
the methods of a SAT solver, and the words here are MiniSat's. Take this board, with no outside:

    A1  A2  B1
    A3  B2  A4

- A *literal* says that two copies are partners, such as A1-A3.
- To play A1-A3 while other pairings are open is a *decision*. The *trail* lists those made.
- The other four tiles are then stuck. Such a dead end is a *conflict*.
- From it the search learns the *clause* "A1-A2 or A2-A3": every solution has one of its literals.
  Then it restarts, and keeps one of them possible. An empty clause proves the board unsolvable.
- A tile's *saved phase* is the partner that it last had, which is tried first.
- A kind's *activity* says how much it has been in recent conflicts.
"""

from typing import cast

import numpy as np

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import random_below
from engine.lianliankan.core.links import WIDTH
from engine.lianliankan.core.position import NO_TILE
from engine.lianliankan.solver.clauses import FIRST_MAX_LEARNTS, clear_clauses, learn, literal_at
from engine.lianliankan.solver.conflicts import analyse_conflict, minimise_conflict, relaxed_scan
from engine.lianliankan.solver.decisions import unassign_all
from engine.lianliankan.solver.greedy_play import play_greedily
from engine.lianliankan.solver.search import SOLVABLE, UNKNOWN, UNSOLVABLE, Search, keep_if_best

PLAYS_BEFORE_MINIMISING = 6
"""Most boards are cleared within so many plays, which cost far less than minimisation."""
ACTIVITY_DECAY = 0.9
"""How much of its activity a kind keeps from one dead end to the next."""
NONE_LEFT = cast(int, np.int64(0))
"""Typed, like NO_TILE, so that the scan is compiled only once."""


@lean_kernel
def search_pairings(search: Search, until: int) -> int:
    """Start or continue the search until it has a verdict or has made `until` steps in all."""
    position, formula = search.position, search.formula
    if search.nodes == 0:
        _prepare(search)
    while position.steps < until:
        if search.nodes > PLAYS_BEFORE_MINIMISING and search.trail_size:
            minimise_conflict(search)
            continue
        if search.nodes:
            if formula.conflict_end == formula.begin[formula.clauses] or _is_hopeless(search):
                return UNSOLVABLE
            _learn_and_restart(search)
        search.nodes += 1
        play_greedily(search)
        keep_if_best(search)
        if position.left == 0:
            return SOLVABLE
        _review_play(search)
        analyse_conflict(search)
    return UNKNOWN


@inline_kernel
def _prepare(search: Search) -> None:
    position = search.position
    clear_clauses(search.formula, position, FIRST_MAX_LEARNTS)
    _cancel_decisions(search)
    for tile in range(position.count):
        search.saved_phase[tile], search.activity[tile] = NO_TILE, 0.0
    _mark_neighbours(search)


@inline_kernel
def _mark_neighbours(search: Search) -> None:
    position = search.position
    for row in range(WIDTH):
        search.beside_copy[row] = 0
    for tile in range(position.count):
        own = position.start[tile]
        for cell in (own - 1, own - WIDTH):
            other = position.tile_at[cell]  # left over from another board, if the cell is empty
            if position.first[tile] <= other < tile and position.start[other] == cell:
                search.beside_copy[own // WIDTH] |= 1 << own % WIDTH
                search.beside_copy[cell // WIDTH] |= 1 << cell % WIDTH


@inline_kernel
def _cancel_decisions(search: Search) -> None:
    unassign_all(search.formula, search.position)
    search.trail_size = search.core_size = 0
    for tile in range(search.position.count):
        search.has_reason[tile] = search.in_core[tile] = False


@inline_kernel
def _is_hopeless(search: Search) -> bool:
    """After the first play: whether tiles stay stuck with no decision made, as they mostly do."""
    if search.nodes > 1:
        return False
    _cancel_decisions(search)
    return not relaxed_scan(search, NONE_LEFT)


@inline_kernel
def _review_play(search: Search) -> None:
    """Save the phases, and sort the trail so that the least active kind is taken back first."""
    position, trail = search.position, search.trail
    for index in range(0, position.count - position.left, 2):
        _save_phase(search, position.played[index], position.played[index + 1])
    for index in range(1, search.trail_size):
        tile, place = trail[index], index
        activity = search.activity[position.first[tile]]
        while place and search.activity[position.first[trail[place - 1]]] < activity:
            trail[place] = trail[place - 1]
            place -= 1
        trail[place] = tile


@inline_kernel
def _learn_and_restart(search: Search) -> None:
    """Learn the conflict clause, bump its kinds, and aim the next play at one of its literals."""
    position, formula = search.position, search.formula
    begin, options, aim = formula.begin[formula.clauses], 0, formula.begin[formula.clauses]
    for tile in range(position.count):
        search.activity[tile] *= ACTIVITY_DECAY
    for at in range(begin, formula.conflict_end):
        kind = position.first[literal_at(formula, at)[0]]
        search.activity[kind] += 1 / (formula.conflict_end - begin)
        if search.core_size == 0 or kind == position.first[search.first_in_core]:
            options += 1
            aim = aim if random_below(search.random, options) else at
    tile, other = literal_at(formula, aim)
    _save_phase(search, tile, other)
    _cancel_decisions(search)
    learn(formula, position)


@inline_kernel
def _save_phase(search: Search, tile: int, other: int) -> None:
    for old in (search.saved_phase[tile], search.saved_phase[other]):
        if old != NO_TILE:
            search.saved_phase[old] = NO_TILE
    search.saved_phase[tile], search.saved_phase[other] = other, tile
