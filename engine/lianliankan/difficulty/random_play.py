"""Random play: the player who picks evenly among the legal moves until none is left."""

from engine.jit.kernels import inline_kernel, lean_kernel
from engine.jit.random import Stream, random_below
from engine.lianliankan.core.links import linked
from engine.lianliankan.core.play import next_move, play
from engine.lianliankan.core.position import GONE, NO_TILE, Position, restart


@lean_kernel
def play_randomly(position: Position, random: Stream) -> None:
    """Play on from the position as it stands, to an empty board or a dead end."""
    pooled, most_copies = _fill_pool(position)
    while position.left:
        tile, other, pooled = _stumble_on_move(position, random, pooled, most_copies)
        if tile == NO_TILE:
            tile, other = _pick_among_all_moves(position, random)
        if tile == NO_TILE:
            return
        play(position, tile, other)


@inline_kernel
def _fill_pool(position: Position) -> tuple[int, int]:
    """Pool the tiles on the board. Count them, and the copies of the largest kind."""
    pooled = most_copies = 0
    for tile in range(position.count):
        position.pool[pooled] = tile
        pooled += position.cell[tile] != GONE
        most_copies = max(most_copies, position.end[tile] - position.first[tile])
    return pooled, most_copies


@inline_kernel
def _stumble_on_move(
    position: Position, random: Stream, pooled: int, most_copies: int
) -> tuple[int, int, int]:
    """Draw pairs of copies, each as likely as any other, in the hope that one of them links.

    That is far quicker than listing the moves. A tile that has gone leaves the pool when drawn.
    """
    for _ in range(position.left * most_copies):
        position.steps += 1
        place = random_below(random, pooled)
        tile = position.pool[place]
        if position.cell[tile] == GONE:
            pooled -= 1
            position.pool[place] = position.pool[pooled]
            continue
        other = position.first[tile] + random_below(random, most_copies - 1)
        other += other >= tile
        if (
            other < position.end[tile]
            and position.cell[other] != GONE
            and linked(position.lines, position.cell[tile], position.cell[other])
        ):
            return tile, other, pooled
    return NO_TILE, NO_TILE, pooled


@inline_kernel
def _pick_among_all_moves(position: Position, random: Stream) -> tuple[int, int]:
    picked, seen = (NO_TILE, NO_TILE), 0
    move = next_move(position, NO_TILE, NO_TILE)
    while move[0] != NO_TILE:
        seen += 1
        if random_below(random, seen) == 0:
            picked = move
        move = next_move(position, move[0], move[1])
    return picked


@lean_kernel
def count_clears(position: Position, random: Stream, plays: int, steps: int) -> tuple[int, int]:
    """Play from the start `plays` times, or for about `steps` steps. Count the wins and plays."""
    wins, played, until = 0, 0, position.steps + steps
    while played < plays and position.steps < until:
        restart(position)
        play_randomly(position, random)
        position.steps += position.count
        wins += position.left == 0
        played += 1
    return wins, played
