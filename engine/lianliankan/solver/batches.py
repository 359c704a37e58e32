"""Solving many boards on all cores, with the answers in their order.

A small board is decided in less time than Python needs to hand it over. So boards that follow one
another, with the same size and rules, go to a kernel together as a *batch*.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import kernel
from engine.lianliankan.board import Board, Rules
from engine.lianliankan.core.position import MAX_TILES, PIECE, MoveArray, trace_moves
from engine.lianliankan.solver.cdcl import search_pairings
from engine.lianliankan.solver.decide import (
    DEFAULT_BUDGET,
    VERDICTS,
    Solution,
    Solver,
    Verdict,
    check_seconds,
    solve,
)
from engine.lianliankan.solver.search import (
    UNKNOWN,
    UNSOLVABLE,
    Search,
    begin,
    play_best_attempt,
)
from engine.work import CORES, Progress, map_in_order, part_of, silent

_BATCHES_A_WORKER = 16  # so that the workers finish at about the same time
_MOST_IN_A_BATCH = 500  # so that the first answers come soon


class Outcome(NamedTuple):
    """A `Solution` with its moves in an array, which is far quicker to make and to print."""

    verdict: Verdict
    moves: MoveArray

    @classmethod
    def of(cls, solution: Solution) -> "Outcome":
        return cls(solution.verdict, np.array(solution.moves, np.int64).reshape(-1, 4))


def solve_all(
    games: Sequence[tuple[Board, Rules]],
    *,
    seconds: float | None = None,
    progress: Progress = silent,
    workers: int = CORES,
) -> Iterator[Outcome]:
    """What `solve` gives for each board under its rules.

    Args:
        games: The boards, each with its rules.
        seconds: A limit on the time for each board, beside the default budget.
        progress: Told the share of the boards that is done, from any thread.
        workers: The number of threads.

    Raises:
        InputError: `seconds` is not above 0.
    """
    check_seconds(seconds)
    furthest = 0.0

    def advance(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(furthest)

    def solve_batch(batch: range) -> list[Outcome]:
        boards, rules = [games[at][0] for at in batch], games[batch.start][1]
        if len(batch) == 1:
            share = part_of(advance, batch.start, len(games))
            outcomes = [Outcome.of(solve(boards[0], rules, seconds=seconds, progress=share))]
        else:
            outcomes = _solve_together(boards, rules, seconds or math.inf)
        advance(batch.stop / len(games))
        return outcomes

    size = min(len(games) // (_BATCHES_A_WORKER * workers) + 1, _MOST_IN_A_BATCH)
    return chain.from_iterable(map_in_order(solve_batch, _batches(games, size), workers))


def _batches(games: Sequence[tuple[Board, Rules]], size: int) -> Iterator[range]:
    """Under a shift one board can take seconds, so each is a batch by itself."""
    end = 0
    for (_, rules), alike in groupby(games, lambda game: (game[0].tiles.shape, game[1])):
        start, end = end, end + len(list(alike))
        step = size if rules.shift == "none" else 1
        yield from (range(first, min(first + step, end)) for first in range(start, end, step))


def _solve_together(boards: Sequence[Board], rules: Rules, seconds: float) -> list[Outcome]:
    tiles = np.array([board.tiles for board in boards])
    if tiles.max() > MAX_TILES:
        tiles = np.array([board.ranks for board in boards])
    moves = np.empty((len(boards), tiles[0].size // 2, 4), np.int64)
    codes = np.empty((len(boards), 2), np.int64)
    solver, outcomes = Solver(rules), list[Outcome]()
    while (first := len(outcomes)) < len(boards):
        done = _solve_easy_boards(solver.search, tiles[first:], moves[first:], codes[first:])
        for at, (verdict, length) in enumerate(codes[first : first + done].tolist(), first):
            outcomes.append(Outcome(VERDICTS[verdict], moves[at, :length]))
        if len(outcomes) < len(boards):
            hard = solver.solution(solver.resume(DEFAULT_BUDGET, silent, seconds))
            outcomes.append(Outcome.of(hard))
    return outcomes


@kernel
def _solve_easy_boards(
    search: Search, boards: NDArray[np.int32], moves: MoveArray, codes: NDArray[np.int64]
) -> int:
    """Fill in each board's moves, and its two codes: the verdict and the number of moves.

    It stops at a board that needs more than one piece of work, and leaves that search to be
    resumed. It returns the number of boards before that one.
    """
    position = search.position
    for at in range(len(boards)):
        begin(search, boards[at])
        verdict = search_pairings(search, PIECE)
        if verdict == UNKNOWN:
            return at
        is_refuted = verdict == UNSOLVABLE
        if is_refuted:
            play_best_attempt(search, is_refuted)
        codes[at, 0], codes[at, 1] = verdict, trace_moves(position, moves[at])
    return len(boards)
