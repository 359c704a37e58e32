"""Making a board solvable with few swaps of two tiles.

Swapping two of the tiles that are left at a dead end spoils none of the moves that led there. So
play until stuck, make the swap that lets play go furthest, and carry on. The shortest of a few such
chains is kept, less the swaps that prove needless. Then every single swap is tried, as far as the
budget goes. A cell is here its place in the flattened board.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np

from engine.lianliankan.board import STANDARD_RULES, STONE, Board, Move, Moves, Rules
from engine.lianliankan.generation.generate import rearrange
from engine.lianliankan.moves import legal_moves, origins_after, replay
from engine.lianliankan.solver.decide import QUICK_BUDGET, Solution, Verdict, solve
from engine.work import Progress, silent

TILES_TO_SOLVE = 600_000
"""The budget: the tiles of all the boards that are tried, such as 6,000 boards of 100."""
STEPS_A_TILE = 300
"""The solver's budget for each of those boards. A verdict that takes longer is not waited for."""
FEWEST_STEPS = 100 * STEPS_A_TILE
CHAINS = 30
SWAPS_TO_COMPARE = 24
TILES_TO_LINK = 64
"""At a dead end, links are sought among so many of its tiles, and among all only if none links."""

Swap = tuple[int, int]


@dataclass(frozen=True)
class Repair:
    """A solvable board, the swaps that make it from the original, and its solution.

    Attributes:
        board: The board after the swaps.
        swaps: Each names two cells, as a move does. They are made in this order.
        solution: Moves that clear the repaired board.
    """

    board: Board
    swaps: Moves
    solution: Moves


def repair(board: Board, rules: Rules = STANDARD_RULES, *, progress: Progress = silent) -> Repair:
    """Make a board solvable by as few swaps of two tiles as a short search can find.

    Args:
        board: Any board. One that is found solvable needs no swap.
        rules: The rules that it is played by.
        progress: Told the share of the work that is done.

    Returns:
        The repair. A board always gets the same one.

    Raises:
        InputError: If stones wall tiles in, so that no order of them can be cleared.

    Example:
        >>> len(repair(Board([[1, 2], [2, 1]])).swaps)
        1
    """
    search = _Search(board, rules, progress)
    fix = search.shortest_chain() or _swaps_to(board, *rearrange(board, rules, seed=0))
    fix = search.pruned(fix)
    if len(fix.swaps) > 1:
        fix = search.single_swap() or fix
    swaps = (Move(*divmod(one, board.cols), *divmod(other, board.cols)) for one, other in fix.swaps)
    return Repair(_swapped(board, fix.swaps), tuple(swaps), fix.solution)


class _Fix(NamedTuple):
    swaps: list[Swap]
    solution: Moves


class _Search:
    """A third of the budget goes to chains, a sixth to pruning and the rest to single swaps."""

    def __init__(self, board: Board, rules: Rules, progress: Progress) -> None:
        self.board, self.rules, self.progress = board, rules, progress
        self.random = np.random.default_rng(0)
        self.spent = 0.0
        self.attempt = solve(board, rules, budget=QUICK_BUDGET, progress=lambda _: progress(0.0))

    def shortest_chain(self) -> _Fix | None:
        """None if every chain ends among tiles that stones keep apart."""
        best = None
        for _ in range(CHAINS):
            best = self._chain(len(best.swaps) - 1 if best else self.board.tile_count) or best
            if best and (len(best.swaps) <= 1 or self.spent > 1 / 3):
                break
        return best

    def pruned(self, fix: _Fix) -> _Fix:
        for index in reversed(range(len(fix.swaps))):
            if self.spent > 1 / 2:
                break
            fix = self._tried(fix.swaps[:index] + fix.swaps[index + 1 :]) or fix
        return fix

    def single_swap(self) -> _Fix | None:
        """Swaps of stuck tiles come first."""
        kinds = self.board.tiles.ravel().tolist()
        stuck = set(origins_after(self.board, self.attempt.moves, self.rules).flat)
        cells = sorted(np.flatnonzero(self.board.tiles > 0).tolist(), key=lambda c: c not in stuck)
        for one, other in combinations(cells, 2):
            if self.spent >= 1:
                break
            if kinds[one] != kinds[other] and (fix := self._tried([(one, other)])):
                return fix
        return None

    def _chain(self, most_swaps: int) -> _Fix | None:
        swaps: list[Swap] = []
        moves, left = self.attempt.moves, replay(self.board, self.attempt.moves, self.rules)
        origins = origins_after(self.board, moves, self.rules).ravel()
        while left.tile_count:
            # To try one swap at every dead end costs at most about tiles² / 4 of the budget.
            # So on a large board the choice narrows.
            choice = 4 * TILES_TO_SOLVE // left.tile_count**2 + 1
            openings = islice(self._openings(left), min(choice, SWAPS_TO_COMPARE))
            if len(swaps) == most_swaps or not (tries := list(openings)):
                return None
            outcomes = {swap: self._solved(_swapped(left, [swap])).moves for swap in tries}
            swap = max(outcomes, key=lambda swap: len(outcomes[swap]))
            swaps.append((int(origins[swap[0]]), int(origins[swap[1]])))
            left, moves = _swapped(left, [swap]), moves + outcomes[swap]
            origins = origins[origins_after(left, outcomes[swap], self.rules).ravel()]
            left = replay(left, outcomes[swap], self.rules)
        return _Fix(swaps, moves)

    def _openings(self, stuck: Board) -> Iterator[Swap]:
        """Swaps, in a random order, that bring a copy to a cell with which its twin links."""
        kinds, cells = stuck.tiles.ravel(), self.random.permutation(np.flatnonzero(stuck.tiles > 0))
        for among in cells[:TILES_TO_LINK], cells:
            blanks = np.where(stuck.tiles, STONE, 0)
            blanks.flat[among] = 1
            if links := legal_moves(Board(blanks), self.rules):
                break
        for index in self.random.permutation(len(links)):
            row, col, other_row, other_col = links[index]
            ends = [row * stuck.cols + col, other_row * stuck.cols + other_col]
            stays, goes = self.random.permutation(ends)
            copies = np.flatnonzero(kinds == kinds[stays])
            yield int(goes), int(self.random.choice(copies[copies != stays]))

    def _tried(self, swaps: list[Swap]) -> _Fix | None:
        solution = self._solved(_swapped(self.board, swaps))
        return _Fix(swaps, solution.moves) if solution.verdict == Verdict.SOLVABLE else None

    def _solved(self, board: Board) -> Solution:
        self.progress(min(self.spent, 1.0))
        self.spent += board.tile_count / TILES_TO_SOLVE
        return solve(board, self.rules, budget=max(STEPS_A_TILE * board.tile_count, FEWEST_STEPS))


def _swapped(board: Board, swaps: Sequence[Swap]) -> Board:
    tiles = board.tiles.copy()
    for one, other in swaps:
        tiles.flat[[one, other]] = tiles.flat[[other, one]]
    return Board(tiles)


def _swaps_to(board: Board, goal: Board, solution: Moves) -> _Fix:
    """Swaps that turn a board into another with the same tiles on the same cells."""
    tiles, wanted, swaps = board.tiles.ravel().copy(), goal.tiles.ravel(), []
    for cell in range(tiles.size):
        if tiles[cell] != wanted[cell]:
            other = int(np.argmax((tiles == wanted[cell]) & (tiles != wanted)))
            tiles[[cell, other]] = tiles[[other, cell]]
            swaps.append((cell, other))
    return _Fix(swaps, solution)
