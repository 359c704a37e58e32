"""A board's history as frames to play back, each with a line of explanation.

A *try* is one shuffle, swap, growth or measured deal, with what came of it. Of a long run only the
first and the last tries are shown, and a frame says how many were left out.
"""

import math
from collections.abc import Iterator

import numpy as np

from engine.lianliankan.board import EMPTY, Board, Move, Rules, Tiles
from engine.lianliankan.core.position import moves_of
from engine.lianliankan.editing.draft import BLANK
from engine.lianliankan.generation.generate import Level
from engine.lianliankan.generation.growing import Growth
from engine.lianliankan.generation.job import (
    Checked,
    Event,
    Events,
    Measured,
    Painted,
    Shuffled,
    Swapped,
)
from engine.lianliankan.generation.peeling import Peeled
from engine.lianliankan.moves import link_path, origins_after, replay
from engine.lianliankan.solver.decide import QUICK_BUDGET, Solution, Verdict, solve
from engine.reports.words import percent
from engine.text import counted
from engine.work import Progress, silent
from pages.shared.board.drawing import Frame, frames_of_moves

FIRST_TRIES, LAST_TRIES = 3, 2
"""Those that are shown. A growth has many steps of its own, so there it is one of each."""
SLOW, QUICK = 4.0, 0.5
"""How long a frame stays, in moves: with something new to read, and with more of the same."""
MOST_PAIRS = 72
"""With more pairs than these, a frame covers several."""
MOST_BACKTRACKS = 6
"""A growth shows so many of the pairs that it takes back."""
PAINTING_FRAMES = 16
"""Painting is the same for every pair, so it gets only so many frames."""


def frames_of_making(
    level: Level, history: Events, solution: Solution, progress: Progress = silent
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
            frames.append(_picture(np.minimum(blank, EMPTY), say))
    return [*frames, _ending(level, tries[-1][-1], solution)]


def _tries(history: Events) -> list[Events]:
    if measured := [event for event in history if isinstance(event, Measured)]:
        return [[event] for event in measured]
    tries: list[Events] = []
    for event in history:
        if not isinstance(event, Checked | Painted):
            tries.append([])
        tries[-1].append(event)
    return tries


def _frames_of(event: Event, number: int, blank: Tiles, rules: Rules) -> Iterator[Frame]:
    match event:
        case Shuffled(tiles):
            again = f"That board is thrown away. Try {number:,}: " * (number > 1)
            yield _picture(tiles, f"{again}All the tiles are dealt at random.")
        case Checked(tiles, verdict):
            yield _check(Board(tiles), verdict, rules)
        case Swapped():
            yield from _swap(event, rules)
        case Growth():
            yield from _growth_frames(event, blank, rules, number)
        case Peeled():
            yield from _peeling_frames(event, blank, rules)
        case Painted():
            yield from _painting_frames(event, blank)
        case Measured():
            yield _picture(event.tiles, f"Deal {number:,}: {_measurement(event)}")


def _opening(board: Board) -> Frame:
    stones = f", around {counted(board.stone_count, 'stone')}" * bool(board.stone_count)
    say = f"{board.tile_count:,} cells are to be filled{stones}. These are the steps that it took."
    return _picture(np.minimum(board.tiles, EMPTY), say) | {"beats": SLOW / 2}


def _check(board: Board, verdict: Verdict, rules: Rules) -> Frame:
    """A board that is not solvable goes to the dead end of the solver's best play."""
    if verdict == Verdict.SOLVABLE:
        say = "The solver checks the board, and finds a way to clear it."
        return {"say": say, "beats": SLOW}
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
        "beats": SLOW,
    }


def _swap(swap: Swapped, rules: Rules) -> Iterator[Frame]:
    """Two tiles are picked at the dead end, and change places on the board as it was dealt."""
    one, other = (int(row * swap.tiles.shape[1] + col) for row, col in (swap.one, swap.other))
    before = swap.tiles.copy()
    before.flat[[one, other]] = before.flat[[other, one]]
    origins, stones = _dead_end(Board(before), rules), np.minimum(before, EMPTY).ravel()
    picked = np.flatnonzero(np.isin(origins, [one, other])).tolist()
    left = np.where(origins >= 0, before.flat[origins], stones)
    say = "Two of the stuck tiles are picked at random."
    yield _picture(left, say) | {"chosen": picked, "ringed": picked}
    say = "They change places on the starting board, and the solver tries again."
    both, slides = [one, other], [(one, other), (other, one)]
    yield _picture(before, say) | {"slides": slides, "chosen": both, "ringed": both}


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
    return _picture(level.board.tiles, say)


def _picture(tiles: Tiles, say: str) -> Frame:
    return {"kinds": tiles.ravel().tolist(), "say": say, "beats": SLOW}


# The methods that work pair by pair


def _growth_frames(growth: Growth, blank: Tiles, rules: Rules, number: int) -> Iterator[Frame]:
    """Pairs laid and taken back. After a few backtracks it skips to the last."""
    tiles, stride = np.minimum(blank, EMPTY), math.ceil(len(growth.order) // 2 / MOST_PAIRS)
    laid = backtracks = 0
    for cells in growth.order[growth.steps].tolist():
        if tiles.flat[cells[0]]:
            backtracks, laid = backtracks + 1, laid - 1
            if backtracks <= MOST_BACKTRACKS:
                yield _backtrack(tiles, growth, cells)
            tiles.flat[cells] = EMPTY
            if MOST_BACKTRACKS < backtracks == growth.backtracks:
                skipped = counted(backtracks - MOST_BACKTRACKS, "more pair")
                say = f"Left out here: {skipped} taken back, and the pairs tried in their place."
                yield _blanks(tiles, say)
        else:
            tiles.flat[cells], laid = 1, laid + 1
            is_skipped = MOST_BACKTRACKS <= backtracks < growth.backtracks
            if not is_skipped and (laid - 1) % stride == 0:
                say = f"Try {number:,}. " * (number > 1)
                say += f"Pair {laid:,}: the innermost free cell links to a partner."
                yield _pair_frame(tiles, cells, rules, say + _thinned(stride), laid == 1)
    if growth.pairs is None:
        taken = counted(growth.backtracks, "pair")
        yield _blanks(tiles, f"After {taken} taken back, it starts afresh.")


def _peeling_frames(peeled: Peeled, blank: Tiles, rules: Rules) -> Iterator[Frame]:
    """The blank board, played to its end."""
    yield _blanks(blank, "The board is filled with blank tiles, so any two that link can go.")
    board, moves = Board(blank), moves_of(peeled.solution)
    stride = math.ceil(len(moves) / MOST_PAIRS)
    say = "two tiles that link are noted as a pair. Neighbours are the last resort."
    if stride == 1:
        for number, frame in enumerate(frames_of_moves(board, rules, moves)[:-1], 1):
            yield frame | {"say": f"Move {number}: {say}", "beats": _beats(number == 1)}
    else:
        for first in range(0, len(moves), stride):
            row, col, other_row, other_col = moves[first]
            cells = [row * board.cols + col, other_row * board.cols + other_col]
            text = f"Move {first + 1:,}: {say}{_thinned(stride)}"
            yield _pair_frame(board.tiles, cells, rules, text, first == 0)
            board = replay(board, moves[first : first + stride], rules)
    cleared = np.minimum(blank, EMPTY)
    yield _picture(cleared, "The board is clear, and these moves will be its solution.")


def _painting_frames(painted: Painted, blank: Tiles) -> Iterator[Frame]:
    yield _blanks(blank, "Every tile now has a partner, but no picture.")
    stride = math.ceil(len(painted.pairs) / PAINTING_FRAMES)
    say = "Both tiles of each pair get the same picture, drawn at random."
    for first in range(0, len(painted.pairs), stride):
        cells = painted.pairs[first : first + stride].ravel().tolist()
        put = [(cell, int(painted.tiles.flat[cell])) for cell in cells]
        yield {"put": put, "chosen": cells, "say": say + f" {stride} pairs a step." * (stride > 1)}


def _backtrack(tiles: Tiles, growth: Growth, cells: list[int]) -> Frame:
    innermost = next(cell for cell in growth.order.tolist() if not tiles.flat[cell])
    say = "The ringed cell has no partner left to try, so the last pair is taken back."
    return {**_blanks(tiles, say), "stuck": cells, "ringed": [innermost]}


def _pair_frame(tiles: Tiles, cells: list[int], rules: Rules, say: str, is_first: bool) -> Frame:
    cols = tiles.shape[1]
    path = link_path(Board(tiles), Move(*divmod(cells[0], cols), *divmod(cells[1], cols)), rules)
    assert path, "the pair was chosen because it links"
    return _blanks(tiles, say) | {"path": path, "chosen": cells, "beats": _beats(is_first)}


def _blanks(tiles: Tiles, say: str) -> Frame:
    return _picture(np.where(tiles > 0, BLANK, tiles), say)


def _beats(is_first: bool) -> float:
    return SLOW if is_first else QUICK


def _thinned(stride: int) -> str:
    return f" One in {stride} is shown." if stride > 1 else ""
