"""The exact solver for tiles that don't shift: conflict-driven clause learning (CDCL).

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

from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import random_below
from engine.lianliankan.core.links import WIDTH, linked
from engine.lianliankan.core.position import GONE, NO_TILE, Position, put_back, restart, take
from engine.lianliankan.solver.clauses import (
    FIRST_MAX_LEARNTS,
    NO_CLAUSE,
    assign,
    clear_clauses,
    is_false,
    learn,
    literal_at,
    reason_against,
    unassign_all,
)
from engine.lianliankan.solver.conflicts import analyse_conflict, minimise_conflict, relaxed_scan
from engine.lianliankan.solver.search import (
    SOLVABLE,
    UNKNOWN,
    UNSOLVABLE,
    Search,
    is_exposed,
    keep_if_best,
)

PLAYS_BEFORE_MINIMISING = 6
"""Most boards are cleared within so many plays, which cost far less than minimisation."""
ACTIVITY_DECAY = 0.9
"""How much of its activity a kind keeps from one dead end to the next."""


@kernel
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
    return not relaxed_scan(search, 0)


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


# Greedy play: from the start to a conflict or an empty board, as the learnt clauses allow.
#
# A move is implied if it clears its kind, or if it pairs a tile with its partner. Those come first,
# with the moves of saved phases. Only when none is left does the play decide on a pair at random.
# Here a kind is known by its first tile.

PLENTY = 8
"""With more copies left than this, a decision is so rarely wrong that several are made at once."""


@kernel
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


@kernel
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


@kernel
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


@kernel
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
