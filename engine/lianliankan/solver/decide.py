"""Deciding a board: solvable, unsolvable, or unknown if the budget runs out first.

A *budget* counts steps, not seconds, so that a board gets the same answer on every machine.
"""

import math
import time
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.inputs import InputError, check_range
from engine.lianliankan.board import STANDARD_RULES, Board, Moves, Rules, Tiles
from engine.lianliankan.core.position import PIECE, moves_of, moves_played, set_rules
from engine.lianliankan.solver.cdcl import search_pairings
from engine.lianliankan.solver.depth_first import TABLE_SLOTS, Stack, new_stack, search_orders
from engine.lianliankan.solver.search import UNKNOWN, Search, begin, play_best_attempt
from engine.work import Progress, silent

DEFAULT_BUDGET = 2_000_000_000
"""At about a hundred million steps a second, about as long as anyone waits."""
QUICK_BUDGET = 20_000_000
"""Enough for nearly every board of a usual size, and spent in a fraction of a second."""
MAX_BUDGET = 2**62
"""Kernels count steps in 64 bits."""


class Verdict(StrEnum):
    """What a search found. Each is also a string: `Verdict.SOLVABLE == "solvable"`."""

    SOLVABLE = "solvable"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"

    def __repr__(self) -> str:
        return repr(self.value)


VERDICTS = tuple(Verdict)
"""By the numbers that kernels give."""


@dataclass(frozen=True)
class Solution:
    """What the solver found.

    Attributes:
        verdict: `solvable` and `unsolvable` are proved. `unknown` means that the search ran out.
        moves: Those that clear a solvable board. For any other, the best attempt, to a dead end.
    """

    verdict: Verdict
    moves: Moves


def solve(
    board: Board,
    rules: Rules = STANDARD_RULES,
    *,
    budget: int = DEFAULT_BUDGET,
    seconds: float | None = None,
    progress: Progress = silent,
) -> Solution:
    """Find the moves that clear a board, or prove that there are none.

    Args:
        board: The board.
        rules: The rules that it is played by.
        budget: The most steps of work. The default lasts some twenty seconds.
        seconds: A limit on the time as well. With it, the verdict may depend on the machine.
        progress: Told the share of the budget or the time that is spent.

    Returns:
        The verdict, with the solution or else the best attempt.

    Raises:
        InputError: The budget or the time is not above 0.

    Example:
        >>> solve(Board([[1, -1, 1]]))
        Solution(verdict='solvable', moves=(Move(row=0, col=0, other_row=0, other_col=2),))
        >>> solve(Board([[1, -1, 1]]), Rules(outside=False)).verdict
        'unsolvable'
    """
    check_range("The budget", budget, 1, MAX_BUDGET)
    check_seconds(seconds)
    solver = Solver(rules)
    return solver.solution(solver.decide(board.ranks, budget, progress, seconds or math.inf))


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not seconds > 0:
        raise InputError(f"The time must be more than 0 seconds, not {seconds}.")


class Solver:
    """The memory of a search, for one thread to use on board after board."""

    def __init__(self, rules: Rules) -> None:
        self.search = Search.uninitialised()
        self.search.salt = 0  # it outlasts a board, so no search sets it
        self._shifts = rules.shift != "none"
        self._lost = np.zeros(TABLE_SLOTS if self._shifts else 0, np.uint64)
        self._stack: Stack | None = None
        self.position = self.search.position
        self.position.data.fill(0)
        set_rules(self.position, rules)

    @property
    def nodes(self) -> int:
        """The greedy plays of the last search or, under a shift, the positions it entered."""
        return self.search.nodes

    @property
    def steps(self) -> int:
        return self.position.steps

    def decide(
        self, ranks: Tiles, budget: int, progress: Progress = silent, seconds: float = math.inf
    ) -> Verdict:
        """The verdict on a board. If it is solvable, `position` is left with a solution played."""
        begin(self.search, ranks)
        self._stack = new_stack(ranks.size) if self._shifts else None
        return self.resume(budget, progress, seconds)

    def resume(self, budget: int, progress: Progress, seconds: float) -> Verdict:
        """Go on with the search that has begun, one piece of work at a time."""
        until, deadline = 0, math.inf
        while True:
            until = min(until + PIECE, budget)
            if self._stack is None:
                verdict = search_pairings(self.search, until)
            else:
                verdict = search_orders(self.search, self._stack, self._lost, until)
            if verdict != UNKNOWN or until == budget or time.monotonic() > deadline:
                return VERDICTS[verdict]
            # The clock starts after the first piece, which may have had to compile the kernels.
            deadline = min(deadline, time.monotonic() + seconds)
            progress(max(until / budget, _share_gone(deadline, seconds)))

    def play_best_attempt(self, is_refuted: bool = False) -> bool:
        """Leave `position` at the dead end with the fewest tiles. Tell if luck has cleared it."""
        play_best_attempt(self.search, is_refuted)
        return self.position.left == 0

    def solution(self, verdict: Verdict) -> Solution:
        """The moves that go with the verdict that the search has just given."""
        if verdict != Verdict.SOLVABLE and self.play_best_attempt(verdict == Verdict.UNSOLVABLE):
            verdict = Verdict.SOLVABLE
        return Solution(verdict, moves_of(moves_played(self.position)))


def _share_gone(deadline: float, seconds: float) -> float:
    return 0.0 if seconds == math.inf else min(1 - (deadline - time.monotonic()) / seconds, 1.0)
