"""Finding out why a dive came to a dead end.

A *way out* of a dead end is a pair of copies, one of them still on the board, whose cells link.
In any solution one of the stuck tiles is the first of them to go, and it goes by a way out: that
is the lesson. The fewer choices it takes to exclude them all, the more dives the lesson will save.
"""

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.lianliankan.core.links import first_cell, linked
from engine.lianliankan.core.position import GONE, NO_TILE, put_back, take
from engine.lianliankan.solver.choices import choose, is_excluded, release, would_exclude
from engine.lianliankan.solver.lessons import NO_LESSON, banned_by, draft, pair_at
from engine.lianliankan.solver.search import Search, exposed_in, is_exposed


@lean_kernel
def relaxed_scan(search: Search, goal: int) -> bool:
    """Let each tile go as soon as it links to the cell of a possible partner, even one gone.

    This removes all that any real play could, so what it leaves is stuck for good under the
    present choices. It stops, and says so, if it gets down to `goal` tiles or is sure to
    break out. (After de Bondt.)
    """
    position = search.position
    row = quiet_rows = 0
    while quiet_rows < position.rows:
        row, left = row + 1 if row < position.rows else 1, position.left
        mask = exposed_in(search, row)
        while mask:
            tile = position.tile_at[first_cell(row, mask)]
            if _let_go(search, tile) and _is_blamed_and_gone(search, tile):
                return True
            mask &= (mask - 1) & position.lines[row]
        if position.left <= goal:
            return True
        quiet_rows = quiet_rows + 1 if position.left == left else 0
    return False


@inline_kernel
def _let_go(search: Search, tile: int) -> bool:
    position, memory = search.position, search.memory
    kind, partner = position.first[tile], memory.partner[tile]
    first, end = (kind, position.end[tile]) if partner == NO_TILE else (partner, partner + 1)
    position.steps += end - first
    for other in range(first, end):
        if not _is_way_out(search, tile, other) or is_excluded(memory, tile, other):
            continue
        # To overlook a ban only relaxes the scan further, and most bans play no part.
        if not search.has_ban[kind] or banned_by(memory, position, tile, other) == NO_LESSON:
            take(position, tile)
            if position.cell[other] != GONE:
                take(position, other)
            return True
    return False


@inline_kernel
def _is_blamed_and_gone(search: Search, tile: int) -> bool:
    """An earlier scan broke out once this kind was set free, so this one would too."""
    position = search.position
    if not search.is_blamed[position.first[tile]]:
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


@lean_kernel
def draft_lesson(search: Search) -> None:
    """List the ways out of the present dead end, each as pairs that the choices exclude."""
    position, memory = search.position, search.memory
    memory.drafted = memory.begin[memory.lessons]
    for row in range(1, position.rows + 1):
        mask = exposed_in(search, row)
        while mask:
            tile = position.tile_at[first_cell(row, mask)]
            position.steps += position.end[tile] - position.first[tile]
            for other in range(position.first[tile], position.end[tile]):
                if _is_way_out(search, tile, other):
                    _draft_way_out(search, tile, other)
            mask &= mask - 1


@inline_kernel
def _draft_way_out(search: Search, tile: int, other: int) -> None:
    """A banned pair would need one of the other pairs of its lesson, so those stand in for it."""
    position, memory = search.position, search.memory
    if is_excluded(memory, tile, other):
        draft(memory, position, tile, other)
        return
    search.has_ban[position.first[tile]] = True
    lesson = banned_by(memory, position, tile, other)
    for at in range(memory.begin[lesson], memory.begin[lesson + 1]):
        one, two = pair_at(memory, at)
        if not would_exclude(position, tile, other, one, two):
            draft(memory, position, one, two)


@lean_kernel
def try_last_choice(search: Search) -> None:
    """Release one choice. If the scan then breaks out, the choice is to blame and is made again.

    Otherwise the scan has found a deeper dead end that needs one choice fewer.
    """
    position, memory = search.position, search.memory
    search.chosen -= 1
    tile = search.choices[search.chosen]
    other, left = memory.partner[tile], position.left
    release(memory, position, tile, other)
    if not _bears_on_draft(search, tile, other):
        return
    # A scan that gets this far nearly always frees every tile. To blame too much is safe.
    if not relaxed_scan(search, max(left - 16 - left // 12, 0)):
        draft_lesson(search)
        return
    put_back(position, left)
    banned_by(memory, position, tile, other)  # it is not, but the watches must move
    choose(memory, position, tile, other)
    search.culprit = search.culprit if search.blamed else tile
    search.blamed += 1
    search.is_blamed[position.first[tile]] = True


@inline_kernel
def _bears_on_draft(search: Search, tile: int, other: int) -> bool:
    position, memory = search.position, search.memory
    position.steps += (memory.drafted - memory.begin[memory.lessons]) // 4
    for at in range(memory.begin[memory.lessons], memory.drafted):
        one, two = pair_at(memory, at)
        same_kind = position.first[one] == position.first[tile]
        if same_kind and would_exclude(position, tile, other, one, two):
            return True
    return False
