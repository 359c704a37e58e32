"""What the search over pairings has chosen.

A *choice* makes two copies each other's *partner*, and so *excludes* every other pair with either.
In a kind of four it makes partners of the other two as well.
"""

from engine.jit.kernels import inline_kernel
from engine.lianliankan.core.position import NO_TILE, Position
from engine.lianliankan.solver.memory import Memory


@inline_kernel
def other_two(position: Position, tile: int, other: int) -> tuple[int, int]:
    """In a kind of four, the pair that goes with this one. In any other kind, the pair itself."""
    first = position.first[tile]
    if position.end[tile] - first != 4:
        return tile, other
    flip = 2 if (tile - first) ^ (other - first) == 1 else 1
    return first + ((tile - first) ^ flip), first + ((other - first) ^ flip)


@inline_kernel
def choose(memory: Memory, position: Position, tile: int, other: int) -> None:
    third, fourth = other_two(position, tile, other)
    partner = memory.partner
    partner[tile], partner[other], partner[third], partner[fourth] = other, tile, fourth, third


@inline_kernel
def release(memory: Memory, position: Position, tile: int, other: int) -> None:
    third, fourth = other_two(position, tile, other)
    partner = memory.partner
    partner[tile] = partner[other] = partner[third] = partner[fourth] = NO_TILE


@inline_kernel
def release_all(memory: Memory, position: Position) -> None:
    for tile in range(position.count):
        memory.partner[tile] = NO_TILE


@inline_kernel
def is_excluded(memory: Memory, tile: int, other: int) -> bool:
    partner = memory.partner
    return bool((partner[tile] != other) & (max(partner[tile], partner[other]) != NO_TILE))


@inline_kernel
def would_exclude(position: Position, tile: int, other: int, one: int, two: int) -> bool:
    """Whether the choice of (tile, other) would by itself exclude the pair (one, two)."""
    third, fourth = other_two(position, tile, other)
    return _share_one_tile(one, two, tile, other) or _share_one_tile(one, two, third, fourth)


@inline_kernel
def _share_one_tile(one: int, two: int, tile: int, other: int) -> bool:
    return ((one == tile) | (one == other)) != ((two == tile) | (two == other))
