"""Searching for a board that meets a level's targets.

The search first deals afresh, with more kinds after a board whose par is too short and fewer after
one whose par is too long. Boards of one par still differ widely in their risk. So it then also
tries the best board so far with two tiles swapped. Most boards are dismissed by their par or after
a few random plays.
"""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.inputs import MAX_SEED
from engine.jit.random import random_below, stream
from engine.lianliankan.board import Board, Moves
from engine.lianliankan.campaign.plan import PlannedLevel
from engine.lianliankan.difficulty.par import par_seconds
from engine.lianliankan.difficulty.risk import Difficulty, risks_after, usual_plays
from engine.lianliankan.generation.dealing import swap_at_random
from engine.lianliankan.generation.generate import Level, generate
from engine.lianliankan.generation.grading import GradedLevel
from engine.lianliankan.generation.job import Work
from engine.lianliankan.solver.decide import QUICK_BUDGET, Verdict, solve
from engine.work import Progress

RATE_TOLERANCE = 0.02
PAR_TOLERANCE = 0.04
"""A level is on target if its clear rate is within 2 points of it, and its par within 4%."""
MAX_TRIES = 1_500
MAX_EFFORT = 1.5e9
"""The budget of a level: so many boards, or so many plays × tiles², which is about their time."""
PLAYS_FOR_PAR = 40
"""As many random plays take about as long as finding par."""
FRESH_TRIES = 16
FRESH_EVERY, PEELED_EVERY = 3, 4
"""A climb starts with fresh deals alone. Then every third try is one, and the others are swaps.
Every fourth fresh deal is peeled, and the others are shuffled."""
PATIENCE = 60
"""Swaps are tried on a board until so many tries in a row have found no better one."""
GLANCES = (10, 40, 150, 400)
"""The random plays after each of which a board may be dismissed."""
SOLVER_BUDGET = QUICK_BUDGET // 20
"""A board that needs more steps is dropped, since another is sooner dealt."""


def search_board(planned: PlannedLevel, progress: Progress) -> GradedLevel:
    """A solvable board that is on target, or else the nearest that was found within the budget."""
    return _Search(planned, progress).run()


def missed_targets(planned: PlannedLevel, difficulty: Difficulty) -> list[str]:
    """Which of "clear_rate" and "par_seconds" are off target."""
    misses = {
        "clear_rate": _rate_miss(difficulty.random_clear.value, planned.clear_rate),
        "par_seconds": _par_miss(difficulty.par_seconds, planned.par_seconds),
    }
    return [target for target, miss in misses.items() if miss > 1]


def _rate_miss(rate: float, target: float | None) -> float:
    """A *miss* is counted in tolerances, so up to 1 is on target."""
    return 0.0 if target is None else round(abs(rate - target) / RATE_TOLERANCE, 6)


def _par_miss(par: float | None, target: float | None) -> float:
    return 0.0 if target is None or par is None else abs(par / target - 1) / PAR_TOLERANCE


class _Find(NamedTuple):
    board: Board
    solution: Moves | None
    difficulty: Difficulty
    distance: float
    """The sum of both misses beyond their tolerance: 0 if it is on target."""


class _Search:
    def __init__(self, planned: PlannedLevel, progress: Progress) -> None:
        self.planned, self.recipe, self.progress = planned, planned.recipe, progress
        self.random = stream(planned.seed)
        self.par_target = _par_in_reach(planned)
        # A peeled board is safer than a shuffled one, so each way settles on its own kinds.
        self.kinds = dict.fromkeys(("peel", "random"), float(self.recipe.kinds))
        self.tries = self.plays = 0

    @property
    def spent(self) -> float:
        effort = self.plays * (2 * self.recipe.pairs) ** 2
        return min(max(self.tries / MAX_TRIES, effort / MAX_EFFORT), 1.0)

    def run(self) -> GradedLevel:
        started, best = time.thread_time(), self._climb()
        while best.distance and self.spent < 1:
            best = min(best, self._climb(), key=lambda find: find.distance)
        difficulty = best.difficulty
        if difficulty.plays < usual_plays(best.board.tile_count):
            risk = next(self._risks(best.board, glances=()))
            difficulty = replace(risk, par_seconds=difficulty.par_seconds)
        work = Work(self.tries, seconds=time.thread_time() - started)
        level = Level(
            best.board, self.recipe.rules, "campaign", self.planned.seed, best.solution, work
        )
        return GradedLevel(level, difficulty)

    def _climb(self) -> _Find:
        """From a new start, on to ever better boards."""
        best, first_try = self._fresh("peel", math.inf), self.tries
        assert best, "a peeled board comes with its solution"
        last_find = first_try
        while best.distance and self.spent < 1 and self.tries < last_find + PATIENCE:
            if self.tries > first_try + FRESH_TRIES and self.tries % FRESH_EVERY:
                find = self._examined(self._with_a_swap(best.board), None, best.distance)
            else:
                find = self._fresh("random" if self.tries % PEELED_EVERY else "peel", best.distance)
            if find:
                best, last_find = find, self.tries
        return best

    def _fresh(self, method: str, to_beat: float) -> _Find | None:
        kinds = self.planned.kinds or round(self.kinds[method])
        recipe = replace(self.recipe, kinds=kinds, method=method)
        level = generate(recipe, random_below(self.random, MAX_SEED + 1))
        par = par_seconds(level.board, level.rules)
        wanted = self.kinds[method] * math.sqrt((self.par_target or self.planned.usual_par) / par)
        self.kinds[method] = min(max(wanted, min(recipe.pairs, 2)), recipe.pairs)
        return self._examined(level.board, level.solution, to_beat, par)

    def _with_a_swap(self, board: Board) -> Board:
        tiles = board.tiles.copy()
        swap_at_random(tiles, 1, self.random)
        return Board(tiles)

    def _examined(
        self, board: Board, solution: Moves | None, to_beat: float, par: float | None = None
    ) -> _Find | None:
        """The board as a find, if it is solvable and nearer to the targets than `to_beat`."""
        self.progress(self.spent)
        self.tries, self.plays = self.tries + 1, self.plays + PLAYS_FOR_PAR
        par, target = par or par_seconds(board, self.recipe.rules), self.planned.clear_rate
        distance = max(_par_miss(par, self.par_target) - 1, 0)
        if distance >= to_beat:
            return None
        for risk in self._risks(board, GLANCES):
            rate = risk.random_clear
            beyond = max(_rate_miss(rate.value, target) - 1, 0)
            if distance or (beyond and not rate.low <= (target or 0) <= rate.high):
                break
        distance += beyond
        if distance >= to_beat:
            return None
        if solution is None:
            found = solve(board, self.recipe.rules, budget=SOLVER_BUDGET)
            if found.verdict != Verdict.SOLVABLE:
                return None
            solution = found.moves
        return _Find(board, solution, replace(risk, par_seconds=par), distance)

    def _risks(self, board: Board, glances: Sequence[int]) -> Iterator[Difficulty]:
        """The figures after each glance, and at last those that `measure_risk` gives."""
        counts, played = sorted({*glances, usual_plays(board.tile_count)}), 0
        seed, rules = self.planned.seed, self.recipe.rules
        for risk in risks_after(counts, board, rules, seed, lambda _: self.progress(self.spent)):
            self.plays, played = self.plays + risk.plays - played, risk.plays
            yield risk


def _par_in_reach(planned: PlannedLevel) -> float | None:
    """The target for par, unless it is half or twice the usual, which would spoil the risk."""
    if planned.par_seconds is None or planned.clear_rate is None:
        return planned.par_seconds
    return planned.par_seconds if 1 / 2 < planned.par_seconds / planned.usual_par < 2 else None
