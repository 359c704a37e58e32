"""Conflict analysis: the clause that a dead end teaches, and its minimisation.

A *way out* of a dead end is a pair of copies, one of them still on the board, whose cells link.
If A1-A3 was played, and the stuck A2 can reach the cell of A1, then A1-A2 is a way out. In any
solution one of the stuck tiles is the first of them to go, and it goes by a way out. So the ways
out make a clause, and the decisions on the trail make all of it false.

The fewer decisions that takes, the more plays the clause saves. Minimisation takes them back one
by one. Those that the conflict can't do without are its *core*.
"""

from engine.jit.kernels import inline_kernel, kernel
from engine.lianliankan.core.links import first_cell, linked
from engine.lianliankan.core.position import GONE, NO_TILE, put_back, take
from engine.lianliankan.solver.clauses import (
    NO_CLAUSE,
    add_to_conflict,
    assign,
    is_false,
    literal_at,
    reason_against,
    unassign,
    would_falsify,
)
from engine.lianliankan.solver.search import Search, exposed_in, is_exposed

_BREAKOUT_TILES, _BREAKOUT_DIVISOR = 16, 12
"""A scan that frees 16 tiles and a twelfth of the stuck ones nearly always frees them all, so it
stops there. If it would not have, the core is only larger than it need be."""
_LITERALS_A_STEP = 4  # to read so many costs about as much as one link test


@kernel
def relaxed_scan(search: Search, goal: int) -> bool:
    """Let each tile go as soon as it links to the cell of a possible partner, even one gone.

    This removes all that any real play could, so what it leaves is stuck for good under the
    present decisions. It stops, and says so, if it gets down to `goal` tiles or is sure to
    break out. (After de Bondt.)
    """
    position = search.position
    row = quiet_rows = 0
    while quiet_rows < position.rows:
        row, left = row + 1 if row < position.rows else 1, position.left
        mask = exposed_in(search, row)
        while mask:
            tile = position.tile_at[first_cell(row, mask)]
            if _let_go(search, tile) and _frees_the_core(search, tile):
                return True
            mask &= (mask - 1) & position.lines[row]
        if position.left <= goal:
            return True
        quiet_rows = quiet_rows + 1 if position.left == left else 0
    return False


@inline_kernel
def _let_go(search: Search, tile: int) -> bool:
    position, formula = search.position, search.formula
    kind, partner = position.first[tile], formula.partner[tile]
    first, end = (kind, position.end[tile]) if partner == NO_TILE else (partner, partner + 1)
    position.steps += end - first
    for other in range(first, end):
        if not _is_way_out(search, tile, other) or is_false(formula, tile, other):
            continue
        # To overlook a reason only relaxes the scan further, and most play no part.
        overlooked = not search.has_reason[kind]
        if overlooked or reason_against(formula, position, tile, other) == NO_CLAUSE:
            take(position, tile)
            if position.cell[other] != GONE:
                take(position, other)
            return True
    return False


@inline_kernel
def _frees_the_core(search: Search, tile: int) -> bool:
    """Whether a kind of the core has just gone. That let an earlier scan break out."""
    position = search.position
    if not search.in_core[position.first[tile]]:
        return False
    left = 0
    for copy in range(position.first[tile], position.end[tile]):
        left += position.cell[copy] != GONE
    return left == 0


@inline_kernel
def _is_way_out(search: Search, tile: int, other: int) -> bool:
    """Of two tiles that are both on the board, only the first is asked about the second."""
    position = search.position
    asked = ((other > tile) | (position.cell[other] == GONE)) & is_exposed(search, other)
    return asked and linked(position.lines, position.start[tile], position.start[other])


@kernel
def analyse_conflict(search: Search) -> None:
    """Make the ways out of the present dead end the conflict clause."""
    position, formula = search.position, search.formula
    formula.conflict_end = formula.begin[formula.clauses]
    for row in range(1, position.rows + 1):
        mask = exposed_in(search, row)
        while mask:
            tile = position.tile_at[first_cell(row, mask)]
            position.steps += position.end[tile] - position.first[tile]
            for other in range(position.first[tile], position.end[tile]):
                if _is_way_out(search, tile, other):
                    _add_way_out(search, tile, other)
            mask &= mask - 1


@inline_kernel
def _add_way_out(search: Search, tile: int, other: int) -> None:
    """Add a false literal as it is. One that a clause forbids is resolved with that reason."""
    position, formula = search.position, search.formula
    if is_false(formula, tile, other):
        add_to_conflict(formula, position, tile, other)
        return
    search.has_reason[position.first[tile]] = True
    clause = reason_against(formula, position, tile, other)
    for at in range(formula.begin[clause], formula.begin[clause + 1]):
        one, two = literal_at(formula, at)
        if not would_falsify(position, tile, other, one, two):
            add_to_conflict(formula, position, one, two)


@kernel
def minimise_conflict(search: Search) -> None:
    """Take back the last decision. If the scan then breaks out, it is in the core, and stays.

    Otherwise the scan has found a deeper dead end, which needs one decision fewer.
    """
    position, formula = search.position, search.formula
    search.trail_size -= 1
    tile = search.trail[search.trail_size]
    other, left = formula.partner[tile], position.left
    unassign(formula, position, tile, other)
    if not _bears_on_conflict(search, tile, other):
        return
    if not relaxed_scan(search, max(left - _BREAKOUT_TILES - left // _BREAKOUT_DIVISOR, 0)):
        analyse_conflict(search)
        return
    put_back(position, left)
    reason_against(formula, position, tile, other)  # there is none, but the watches must move
    assign(formula, position, tile, other)
    search.first_in_core = search.first_in_core if search.core_size else tile
    search.core_size += 1
    search.in_core[position.first[tile]] = True


@inline_kernel
def _bears_on_conflict(search: Search, tile: int, other: int) -> bool:
    position, formula = search.position, search.formula
    position.steps += (formula.conflict_end - formula.begin[formula.clauses]) // _LITERALS_A_STEP
    for at in range(formula.begin[formula.clauses], formula.conflict_end):
        one, two = literal_at(formula, at)
        same_kind = position.first[one] == position.first[tile]
        if same_kind and would_falsify(position, tile, other, one, two):
            return True
    return False
