"""The exact solver for tiles that don't shift: a search over who pairs with whom.

A removal never blocks a link, so the order of moves doesn't matter. The search dives greedily; at
a dead end it shrinks the choices to those that are to blame, learns a lesson that rules out that
dead end for good, and dives again. A lesson with no way out proves the board unsolvable.
"""

from typing import cast

import numpy as np

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import random_below
from engine.lianliankan.core.links import WIDTH
from engine.lianliankan.core.position import NO_TILE
from engine.lianliankan.solver.blame import draft_lesson, relaxed_scan, try_last_choice
from engine.lianliankan.solver.choices import release_all
from engine.lianliankan.solver.dive import dive
from engine.lianliankan.solver.lessons import FIRST_ROOM, forget, learn, pair_at
from engine.lianliankan.solver.search import SOLVABLE, UNKNOWN, UNSOLVABLE, Search, keep_if_best

HASTY_DIVES = 6
"""Most boards are cleared within so many dives, which cost far less than shrinking the blame."""
FADING = 0.9
"""How much of its suspicion a kind keeps from one dead end to the next."""
NONE_LEFT = cast(int, np.int64(0))
"""Typed, like NO_TILE, so that the scan is compiled only once."""


@lean_kernel
def search_pairings(search: Search, until: int) -> int:
    """Start or continue the search until it has a verdict or has made `until` steps in all."""
    position, memory = search.position, search.memory
    if search.nodes == 0:
        _prepare(search)
    while position.steps < until:
        if search.nodes > HASTY_DIVES and search.chosen:
            try_last_choice(search)
            continue
        if search.nodes:
            if memory.drafted == memory.begin[memory.lessons] or _is_hopeless(search):
                return UNSOLVABLE
            _take_lesson(search)
        search.nodes += 1
        dive(search)
        keep_if_best(search)
        if position.left == 0:
            return SOLVABLE
        _review_dive(search)
        draft_lesson(search)
    return UNKNOWN


@inline_kernel
def _prepare(search: Search) -> None:
    position = search.position
    forget(search.memory, position, FIRST_ROOM)
    _drop_choices(search)
    for tile in range(position.count):
        search.habit[tile], search.suspicion[tile] = NO_TILE, 0.0
    _mark_twins(search)


@inline_kernel
def _mark_twins(search: Search) -> None:
    position = search.position
    for row in range(WIDTH):
        search.twins[row] = 0
    for tile in range(position.count):
        own = position.start[tile]
        for cell in (own - 1, own - WIDTH):
            other = position.tile_at[cell]  # left over from another board, if the cell is empty
            if position.first[tile] <= other < tile and position.start[other] == cell:
                search.twins[own // WIDTH] |= 1 << own % WIDTH
                search.twins[cell // WIDTH] |= 1 << cell % WIDTH


@inline_kernel
def _drop_choices(search: Search) -> None:
    release_all(search.memory, search.position)
    search.chosen = search.blamed = 0
    for tile in range(search.position.count):
        search.has_ban[tile] = search.is_blamed[tile] = False


@inline_kernel
def _is_hopeless(search: Search) -> bool:
    """After the first dive: whether tiles stay stuck with no choice made, as they mostly do."""
    if search.nodes > 1:
        return False
    _drop_choices(search)
    return not relaxed_scan(search, NONE_LEFT)


@inline_kernel
def _review_dive(search: Search) -> None:
    """Make habits of the moves, and sort the choices so that the least suspect is tried first."""
    position, choices = search.position, search.choices
    for index in range(0, position.count - position.left, 2):
        _form_habit(search, position.played[index], position.played[index + 1])
    for index in range(1, search.chosen):
        tile, place = choices[index], index
        suspicion = search.suspicion[position.first[tile]]
        while place and search.suspicion[position.first[choices[place - 1]]] < suspicion:
            choices[place] = choices[place - 1]
            place -= 1
        choices[place] = tile


@inline_kernel
def _take_lesson(search: Search) -> None:
    """Learn the draft, suspect its kinds, and aim the next dive at one of its ways out."""
    position, memory = search.position, search.memory
    begin, options, aim = memory.begin[memory.lessons], 0, memory.begin[memory.lessons]
    for tile in range(position.count):
        search.suspicion[tile] *= FADING
    for at in range(begin, memory.drafted):
        kind = position.first[pair_at(memory, at)[0]]
        search.suspicion[kind] += 1 / (memory.drafted - begin)
        if search.blamed == 0 or kind == position.first[search.culprit]:
            options += 1
            aim = aim if random_below(search.random, options) else at
    tile, other = pair_at(memory, aim)
    _form_habit(search, tile, other)
    _drop_choices(search)
    learn(memory, position)


@inline_kernel
def _form_habit(search: Search, tile: int, other: int) -> None:
    for old in (search.habit[tile], search.habit[other]):
        if old != NO_TILE:
            search.habit[old] = NO_TILE
    search.habit[tile], search.habit[other] = other, tile
