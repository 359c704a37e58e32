"""The assignment of the search over pairings: which copies are partners.

To assign the literal A1-A2 makes every other literal with A1 or A2 *false*, such as A1-A3. In a
kind of four it also implies A3-A4, so the two count as one literal.
"""

from engine.jit.kernels import inline_kernel
from engine.lianliankan.core.position import NO_TILE, Position
from engine.lianliankan.solver.formula import Formula


@inline_kernel
def other_two(position: Position, tile: int, other: int) -> tuple[int, int]:
    """In a kind of four, the pair that goes with this one. In any other kind, the pair itself."""
    first = position.first[tile]
    if position.end[tile] - first != 4:
        return tile, other
    flip = 2 if (tile - first) ^ (other - first) == 1 else 1
    return first + ((tile - first) ^ flip), first + ((other - first) ^ flip)


@inline_kernel
def assign(formula: Formula, position: Position, tile: int, other: int) -> None:
    third, fourth = other_two(position, tile, other)
    partner = formula.partner
    partner[tile], partner[other], partner[third], partner[fourth] = other, tile, fourth, third


@inline_kernel
def unassign(formula: Formula, position: Position, tile: int, other: int) -> None:
    third, fourth = other_two(position, tile, other)
    partner = formula.partner
    partner[tile] = partner[other] = partner[third] = partner[fourth] = NO_TILE


@inline_kernel
def unassign_all(formula: Formula, position: Position) -> None:
    for tile in range(position.count):
        formula.partner[tile] = NO_TILE


@inline_kernel
def is_false(formula: Formula, tile: int, other: int) -> bool:
    partner = formula.partner
    return bool((partner[tile] != other) & (max(partner[tile], partner[other]) != NO_TILE))


@inline_kernel
def would_falsify(position: Position, tile: int, other: int, one: int, two: int) -> bool:
    """Whether to assign (tile, other) would by itself make (one, two) false."""
    third, fourth = other_two(position, tile, other)
    return _share_one_tile(one, two, tile, other) or _share_one_tile(one, two, third, fourth)


@inline_kernel
def _share_one_tile(one: int, two: int, tile: int, other: int) -> bool:
    return ((one == tile) | (one == other)) != ((two == tile) | (two == other))
