"""A board's history as frames to play back, each with a line of explanation.

A *try* is one shuffle, swap, growth or measured deal, with what came of it. Of a long run only the
first and the last tries are shown, and a frame says how many were left out.
"""

from collections.abc import Iterator

import numpy as np

from engine.lianliankan.board import EMPTY, Board, Rules, Tiles
from engine.lianliankan.generation.growing import Growth
from engine.lianliankan.generation.history import (
    Checked,
    Event,
    History,
    Measured,
    Painted,
    Shuffled,
    Swapped,
)
from engine.lianliankan.generation.peeling import Peeled
from engine.lianliankan.generation.recipe import Level
from engine.lianliankan.moves import origins_after
from engine.lianliankan.solver.decide import QUICK_BUDGET, Solution, Verdict, solve
from engine.text import counted
from engine.work import Progress, silent
from pages.shared.board.drawing import Frame
from pages.shared.board.words import percent
from pages.views.boards.pair_frames import READING, growth_frames, painting_frames, peeling_frames

FIRST_TRIES, LAST_TRIES = 3, 2
"""Those that are shown. A growth has many steps of its own, so there it is one of each."""


def frames_of_making(
    level: Level, history: History, solution: Solution, progress: Progress = silent
) -> list[Frame]:
    tries, blank = _tries(history), np.minimum(level.board.tiles, 1)
    first, last = (1, 1) if isinstance(history[0], Growth) else (FIRST_TRIES, LAST_TRIES)
    left_out = range(first, len(tries) - last)
    frames = [_opening(level.board)]
    for index, events in enumerate(tries):
        progress(index / len(tries))
        if index not in left_out:
            for event in events:
                frames += _frames_of(event, index + 1, blank, level.rules)
        elif index == left_out.start:
            say = f"Left out here: {len(left_out):,} more of the {len(tries):,} tries."
            frames.append({"kinds": _kinds(np.minimum(blank, EMPTY)), "say": say, "beats": READING})
    return [*frames, _ending(level, tries[-1][-1], solution)]


def _tries(history: History) -> list[History]:
    if measured := [event for event in history if isinstance(event, Measured)]:
        return [[event] for event in measured]
    tries: list[History] = []
    for event in history:
        if not isinstance(event, Checked | Painted):
            tries.append([])
        tries[-1].append(event)
    return tries


def _frames_of(event: Event, number: int, blank: Tiles, rules: Rules) -> Iterator[Frame]:
    match event:
        case Shuffled(tiles):
            again = f"That board is thrown away. Try {number:,}: " * (number > 1)
            say = f"{again}All the tiles are dealt at random."
            yield {"kinds": _kinds(tiles), "say": say, "beats": READING}
        case Checked(tiles, verdict):
            yield _check(Board(tiles), verdict, rules)
        case Swapped():
            yield from _swap(event, rules)
        case Growth():
            yield from growth_frames(event, blank, rules, number)
        case Peeled():
            yield from peeling_frames(event, blank, rules)
        case Painted():
            yield from painting_frames(event, blank)
        case Measured():
            say = f"Deal {number:,}: {_measurement(event)}"
            yield {"kinds": _kinds(event.tiles), "say": say, "beats": READING}


def _opening(board: Board) -> Frame:
    stones = f", around {counted(board.stone_count, 'stone')}" * bool(board.stone_count)
    say = f"{board.tile_count:,} cells are to be filled{stones}. These are the steps that it took."
    return {"kinds": _kinds(np.minimum(board.tiles, EMPTY)), "say": say, "beats": READING / 2}


def _check(board: Board, verdict: Verdict, rules: Rules) -> Frame:
    """A board that is not solvable goes to the dead end of the solver's best play."""
    if verdict == Verdict.SOLVABLE:
        say = "The solver checks the board, and finds a way to clear it."
        return {"say": say, "beats": READING}
    origins = _dead_end(board, rules)
    stuck = np.flatnonzero(origins >= 0).tolist()
    found = (
        "proves that it can’t be" if verdict == Verdict.UNSOLVABLE else "can’t tell if it can be"
    )
    return {
        "take": np.setdiff1d(np.flatnonzero(board.tiles > 0), origins).tolist(),
        "slides": [(int(origins[cell]), cell) for cell in stuck if origins[cell] != cell],
        "stuck": stuck,
        "say": f"The solver {found} cleared. Its best play ends here, with {len(stuck):,} tiles.",
        "beats": READING,
    }


def _swap(swap: Swapped, rules: Rules) -> Iterator[Frame]:
    """Two tiles are picked at the dead end, and change places on the board as it was dealt."""
    one, other = (int(row * swap.tiles.shape[1] + col) for row, col in (swap.one, swap.other))
    before = swap.tiles.copy()
    before.flat[[one, other]] = before.flat[[other, one]]
    origins, stones = _dead_end(Board(before), rules), np.minimum(before, EMPTY).ravel()
    picked = np.flatnonzero(np.isin(origins, [one, other])).tolist()
    yield {
        "kinds": _kinds(np.where(origins >= 0, before.flat[origins], stones)),
        "chosen": picked,
        "ringed": picked,
        "say": "Two of the stuck tiles are picked at random.",
        "beats": READING,
    }
    yield {
        "kinds": _kinds(before),
        "slides": [(one, other), (other, one)],
        "chosen": [one, other],
        "ringed": [one, other],
        "say": "They change places on the starting board, and the solver tries again.",
        "beats": READING,
    }


def _dead_end(board: Board, rules: Rules) -> Tiles:
    """For each cell after the solver's best play, the one on which its tile was dealt, or -1."""
    return origins_after(board, solve(board, rules, budget=QUICK_BUDGET).moves, rules).ravel()


def _measurement(deal: Measured) -> str:
    if deal.clear_rate is None:
        return "no solution is found, which calls for less mixing."
    rate = f"random play clears {percent(deal.clear_rate)}"
    if deal.is_climbed:
        return f"no mixing gave that risk, so tiles of the nearest deal are swapped. Now {rate}."
    if deal.miss:
        fault, cure = ("safe", "more") if deal.miss > 0 else ("risky", "less")
        return f"{rate}. That may be too {fault}, which calls for {cure} mixing."
    if deal.extra_neighbours:
        return f"{rate}, but too many pairs lie side by side."
    return f"{rate}, which is the risk that was asked for."


def _ending(level: Level, last: Event, solution: Solution) -> Frame:
    if isinstance(last, Measured) and (
        last.clear_rate is None or last.miss or last.extra_neighbours
    ):
        say = "The budget is spent, so the nearest deal is kept. This is the one."
    elif level.solution is not None:
        say = "The board is done. Its solution is played through once more, to be sure."
    elif solution.verdict == Verdict.SOLVABLE:
        say = "That is all: nothing checks the board. This one happens to be solvable."
    else:
        say = "That is all: nothing checks the board. Our solver finds no way to clear this one."
    return {"kinds": _kinds(level.board.tiles), "say": say}


def _kinds(tiles: Tiles) -> list[int]:
    return list(tiles.ravel().tolist())
