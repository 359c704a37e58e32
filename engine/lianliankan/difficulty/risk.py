"""How hard a board is, measured on the board itself.

The chief figure is how often *random play*, which picks evenly among the legal moves, clears it.
*Neighbouring pairs* are copies side by side, and *opening moves* are those legal at the start.
"""

from dataclasses import dataclass

from engine.inputs import check_range, check_seed
from engine.intervals import Estimate, estimate_share
from engine.jit.kernels import lean_kernel
from engine.jit.random import Stream, stream
from engine.lianliankan.board import STANDARD_RULES, Board, Rules
from engine.lianliankan.core.links import are_neighbours
from engine.lianliankan.core.play import next_move
from engine.lianliankan.core.position import NO_TILE, PIECE, Position, position_of
from engine.lianliankan.difficulty.random_play import count_clears
from engine.work import Progress, silent

MAX_PLAYS = 10**9
_PLAYS_BRANCH = 2**16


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
    """`random_clear` is sampled from so many `plays`. The other two figures are exact."""

    random_clear: Estimate
    plays: int
    neighbouring_pairs: int
    opening_moves: int

    @property
    def band(self) -> str | None:
        """None between the bands. A board on the line between two is in the harder one."""
        rate = self.random_clear.value
        for name, band in reversed(BANDS.items()):
            if band.low <= rate <= band.high and band.allows(self.neighbouring_pairs):
                return name
        return None


def measure_difficulty(
    board: Board,
    rules: Rules = STANDARD_RULES,
    seed: int = 0,
    plays: int | None = None,
    *,
    progress: Progress = silent,
) -> Difficulty:
    """By default from 1,000 plays, or fewer on a board so large that each takes long."""
    check_seed(seed)
    if plays is None:
        plays = 1000 if board.tile_count <= 400 else 400  # the fewest that can show under 1%
    check_range("The number of plays", plays, 1, MAX_PLAYS)
    position = position_of(board, rules)
    neighbouring_pairs, opening_moves = count_openings(position)
    wins = wins_in(position, plays, stream(seed, _PLAYS_BRANCH), progress)
    return Difficulty(estimate_share(wins, plays), plays, neighbouring_pairs, opening_moves)


def wins_in(position: Position, plays: int, random: Stream, progress: Progress = silent) -> int:
    """How many of so many random plays from the start clear the board."""
    wins, played = count_clears(position, random, plays, PIECE)
    while played < plays:
        progress(played / plays)
        more_wins, more_plays = count_clears(position, random, plays - played, PIECE)
        wins, played = wins + more_wins, played + more_plays
    return wins


@lean_kernel
def count_openings(position: Position) -> tuple[int, int]:
    """The neighbouring pairs and all the legal moves, of which those are some."""
    neighbouring_pairs = moves = 0
    tile, other = next_move(position, NO_TILE, NO_TILE)
    while tile != NO_TILE:
        neighbouring_pairs += are_neighbours(position.cell[tile], position.cell[other])
        moves += 1
        tile, other = next_move(position, tile, other)
    return neighbouring_pairs, moves
