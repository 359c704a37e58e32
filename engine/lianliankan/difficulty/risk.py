"""The risk of getting stuck, measured on the board itself, and its four *bands*.

The chief figure is how often *random play*, which picks evenly among the legal moves, clears it.
*Neighbouring pairs* are copies side by side, and *opening moves* are those legal at the start.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.inputs import check_range, check_seed
from engine.intervals import Estimate, estimate_share
from engine.jit.kernels import inline_kernel, kernel
from engine.jit.random import Stream, random_below, stream
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.core.links import are_neighbours, linked
from engine.lianliankan.core.position import (
    GONE,
    NO_TILE,
    PIECE,
    Position,
    next_move,
    play,
    position_of,
    restart,
)
from engine.lianliankan.difficulty.par import par_seconds, scaled
from engine.work import Progress, silent

MAX_PLAYS = 10**9
_PLAYS_BRANCH = 2**16  # above any count of tiles, from which `rearrange` takes its branch


@dataclass(frozen=True)
class Band:
    """A range for the share of random plays that clear a board, and a cap on neighbouring pairs."""

    low: float
    high: float
    max_neighbours: int | None = None

    def allows(self, neighbouring_pairs: int) -> bool:
        return self.max_neighbours is None or neighbouring_pairs <= self.max_neighbours


BANDS = {
    "easy": Band(0.80, 1.0),
    "medium": Band(0.30, 0.70),
    "hard": Band(0.01, 0.15, max_neighbours=2),
    "expert": Band(0.0, 0.01, max_neighbours=2),
}


@dataclass(frozen=True)
class Difficulty:
    """The risk of getting stuck on a board, and the effort of clearing it.

    Attributes:
        random_clear: The share of random plays that clear it. Sampled, with its 95% interval.
        plays: How many random plays were made.
        neighbouring_pairs: Copies that lie side by side. Exact.
        opening_moves: The moves that are legal at the start. Exact.
        par_seconds: The time that a model player takes. See `par_seconds`.
        verdict: The solver's verdict, or None if it was not given.
    """

    random_clear: Estimate
    plays: int
    neighbouring_pairs: int
    opening_moves: int
    par_seconds: float | None = None
    verdict: str | None = None

    def at_scale(self, scale: float) -> "Difficulty":
        """The figures for players who take `scale` times as long as the model."""
        return replace(self, par_seconds=self.par_seconds and scaled(self.par_seconds, scale))

    @property
    def may_be_solvable(self) -> bool:
        """False if the solver was asked, and found no solution."""
        return self.verdict in (None, "solvable")

    @property
    def band(self) -> str | None:
        """The band of risk: None between the bands, or if the solver found no solution.

        A board on the line between two bands is in the riskier one.
        """
        rate = self.random_clear.value
        for name, band in reversed(BANDS.items()):
            if band.low <= rate <= band.high and band.allows(self.neighbouring_pairs):
                return name if self.may_be_solvable else None
        return None


def measure_difficulty(
    board: Board,
    rules: Rules = STANDARD_RULES,
    seed: int = 0,
    plays: int | None = None,
    *,
    verdict: str | None = None,
    progress: Progress = silent,
) -> Difficulty:
    """Measure a board's risk by playing it at random, and its par with the model player.

    Args:
        board: The board.
        rules: The rules that it is played by.
        seed: The seed of the random plays. Par doesn't depend on it.
        plays: How many random plays to make. By default 1,000, or 400 with over 400 tiles.
        verdict: The solver's verdict, if you have it. Random play alone can't tell a board that
            is very risky from one that can't be cleared.
        progress: Told the share of the work that is done.

    Returns:
        The figures.

    Raises:
        InputError: If the seed or the number of plays is out of range.

    Example:
        >>> difficulty = measure_difficulty(Board([[1, 2, 2, 1]]))
        >>> difficulty.band, difficulty.opening_moves
        ('easy', 2)
    """
    risk = measure_risk(board, rules, seed, plays, progress=progress)
    return replace(risk, par_seconds=par_seconds(board, rules), verdict=verdict)


def measure_risk(
    board: Board,
    rules: Rules = STANDARD_RULES,
    seed: int = 0,
    plays: int | None = None,
    *,
    progress: Progress = silent,
) -> Difficulty:
    """The figures of `measure_difficulty` without par, for a caller who tries many boards."""
    check_seed(seed)
    plays = usual_plays(board.tile_count) if plays is None else plays
    check_range("The number of plays", plays, 1, MAX_PLAYS)
    return next(risks_after([plays], board, rules, seed, progress))


def risks_after(
    plays: Iterable[int], board: Board, rules: Rules, seed: int, progress: Progress = silent
) -> Iterator[Difficulty]:
    """The risk after each of these rising counts of plays, for a search that may stop early."""
    position, random = position_of(board, rules), plays_stream(seed)
    openings, wins, played = count_openings(position), 0, 0
    for total in plays:
        wins, played = wins + wins_in(position, total - played, random, progress), total
        yield Difficulty(estimate_share(wins, total), total, *openings)


def usual_plays(tiles: int) -> int:
    """Fewer where each takes long: 400 are the fewest whose interval can lie under 1%."""
    return 1000 if tiles <= 400 else 400


def plays_stream(seed: int) -> Stream:
    """The random numbers of a measurement, apart from those that deal a board from that seed."""
    return stream(seed, _PLAYS_BRANCH)


def wins_in(position: Position, plays: int, random: Stream, progress: Progress = silent) -> int:
    """How many of so many random plays from the start clear the board."""
    wins, played = count_clears(position, random, plays, PIECE)
    while played < plays:
        progress(played / plays)
        more_wins, more_plays = count_clears(position, random, plays - played, PIECE)
        wins, played = wins + more_wins, played + more_plays
    return wins


@kernel
def count_openings(position: Position) -> tuple[int, int]:
    """The neighbouring pairs and all the legal moves, of which those are some."""
    neighbouring_pairs = moves = 0
    tile, other = next_move(position, NO_TILE, NO_TILE)
    while tile != NO_TILE:
        neighbouring_pairs += are_neighbours(position.cell[tile], position.cell[other])
        moves += 1
        tile, other = next_move(position, tile, other)
    return neighbouring_pairs, moves


@kernel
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


@kernel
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
