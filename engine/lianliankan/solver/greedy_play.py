"""One play from the start to a conflict or an empty board, as the learnt clauses allow.

A move is *implied* if it clears its kind, or if it pairs a tile with its partner. Those come first,
with the moves of saved phases. Only when none is left does the play decide on a pair at random.
Here a kind is known by its first tile.
"""

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import random_below
from engine.lianliankan.core.links import linked
from engine.lianliankan.core.position import GONE, NO_TILE, Position, put_back, restart, take
from engine.lianliankan.solver.clauses import NO_CLAUSE, reason_against
from engine.lianliankan.solver.decisions import assign, is_false
from engine.lianliankan.solver.search import Search, is_exposed

PLENTY = 8
"""With more copies left than this, a decision is so rarely wrong that several are made at once."""


@lean_kernel
def play_greedily(search: Search) -> None:
    """Play from the start, with an empty trail, to an empty board or a dead end."""
    position, open_kinds = search.position, search.open_kinds
    restart(position)
    kinds, turn = _shuffle_kinds(search), 0
    while position.left:
        left, still_open = position.left, 0
        for index in range(kinds):
            open_kinds[still_open] = open_kinds[index]
            still_open += not _play_implied_moves(search, open_kinds[index])
        kinds = still_open
        for _ in range(kinds):
            if position.left < left:
                break
            turn = (turn + 1) % kinds
            _decide(search, open_kinds[turn])
        if position.left == left:
            return


@inline_kernel
def _shuffle_kinds(search: Search) -> int:
    open_kinds, kinds = search.open_kinds, 0
    for tile in range(search.position.count):
        if search.position.first[tile] == tile:
            place = random_below(search.random, kinds + 1)
            open_kinds[kinds], open_kinds[place] = open_kinds[place], tile
            kinds += 1
    return kinds


@inline_kernel
def _shortlist_copies(search: Search, kind: int) -> tuple[int, int]:
    """Shortlist the exposed copies of a kind. Count them, and all that are on the board."""
    position, exposed, copies = search.position, 0, 0
    for tile in range(kind, position.end[kind]):
        search.shortlist[exposed] = tile
        on_board = position.cell[tile] != GONE
        copies += on_board
        exposed += on_board & is_exposed(search, tile)
    position.steps += (position.end[kind] - kind) // 2  # a glance at a copy is half a step
    return exposed, copies


@inline_kernel
def _play_implied_moves(search: Search, kind: int) -> bool:
    """Play the implied moves of one kind, and tell whether it is known to be gone."""
    exposed, copies = _shortlist_copies(search, kind)
    if exposed < 2:
        return copies == 0
    search.position.steps += exposed
    if copies == 2:
        return _take_if_linked(search, search.shortlist[0], search.shortlist[1])
    if copies == 4 and _clear_last_four(search, kind, exposed):
        return True
    for index in range(exposed - 1):
        tile = search.shortlist[index]
        partner = search.formula.partner[tile]
        other = search.saved_phase[tile] if partner == NO_TILE else partner
        if other > tile:
            _play_if_allowed(search, tile, other)
    return False


@lean_kernel
def _clear_last_four(search: Search, kind: int, exposed: int) -> bool:
    """Clear a kind if that can be done at once. It can do no harm, so it is no decision."""
    position, left = search.position, search.position.left
    for one in range(exposed - 1):
        for two in range(one + 1, exposed):
            if _take_if_linked(search, search.shortlist[one], search.shortlist[two]):
                third = _next_on_board(position, kind)
                if _take_if_linked(search, third, _next_on_board(position, third + 1)):
                    return True
                put_back(position, left)
    return False


@inline_kernel
def _next_on_board(position: Position, tile: int) -> int:
    while position.cell[tile] == GONE:
        tile += 1
    return tile


@lean_kernel
def _decide(search: Search, kind: int) -> None:
    """Play any allowed move of one kind, and go on while there are plenty of copies."""
    position, shortlist = search.position, search.shortlist
    exposed, copies = _shortlist_copies(search, kind)
    enough = position.left - max(copies - PLENTY, 2)
    for index in range(exposed - 1):
        place = index + random_below(search.random, exposed - index)
        shortlist[index], shortlist[place] = shortlist[place], shortlist[index]
        for later in range(index + 1, exposed):
            position.steps += 1
            if _play_if_allowed(search, shortlist[index], shortlist[later]):
                break
        if position.left <= enough:
            return


@inline_kernel
def _take_if_linked(search: Search, tile: int, other: int) -> bool:
    position = search.position
    if not linked(position.lines, position.start[tile], position.start[other]):
        return False
    take(position, tile)
    take(position, other)
    return True


@lean_kernel
def _play_if_allowed(search: Search, tile: int, other: int) -> bool:
    """Play a pair, and assign it, unless it is blocked, false or forbidden by a clause."""
    position, formula = search.position, search.formula
    if (
        position.cell[tile] == GONE
        or position.cell[other] == GONE
        or not linked(position.lines, position.start[tile], position.start[other])
        or is_false(formula, tile, other)
        or reason_against(formula, position, tile, other) != NO_CLAUSE
    ):
        return False
    if formula.partner[tile] != other:
        assign(formula, position, tile, other)
        search.trail[search.trail_size] = tile
        search.trail_size += 1
    take(position, tile)
    take(position, other)
    return True
