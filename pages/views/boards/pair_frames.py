"""Frames of the methods that work pair by pair: growing, peeling, and painting the pairs."""

import math
from collections.abc import Iterator

import numpy as np

from engine.lianliankan.board import EMPTY, Board, Move, Rules, Tiles
from engine.lianliankan.core.replay import moves_of
from engine.lianliankan.generation.growing import Growth
from engine.lianliankan.generation.history import Painted
from engine.lianliankan.generation.peeling import Peeled
from engine.lianliankan.moves import link_path, replay
from engine.text import counted
from pages.shared.board.drawing import BLANK, Frame, frames_of_moves

READING, QUICK = 4.0, 0.5
"""How long a frame stays, in moves: with something new to read, and with more of the same."""
MOST_PAIRS = 72
"""With more pairs than these, a frame covers several."""
MOST_BACKTRACKS = 6
"""A growth shows so many of the pairs that it takes back."""
PAINTING_FRAMES = 16
"""Painting is the same for every pair, so it gets only so many frames."""


def growth_frames(growth: Growth, blank: Tiles, rules: Rules, number: int) -> Iterator[Frame]:
    """Pairs laid and taken back. After a few backtracks it skips to the last."""
    tiles, stride = np.minimum(blank, EMPTY), _stride(len(growth.order) // 2, MOST_PAIRS)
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
                yield {"kinds": _blanks(tiles), "say": say, "beats": READING}
        else:
            tiles.flat[cells], laid = 1, laid + 1
            is_skipped = MOST_BACKTRACKS <= backtracks < growth.backtracks
            if not is_skipped and (laid - 1) % stride == 0:
                say = f"Try {number:,}. " * (number > 1)
                say += f"Pair {laid:,}: the innermost free cell links to a partner."
                yield _pair_frame(tiles, cells, rules, say + _thinned(stride), laid == 1)
    if growth.pairs is None:
        say = f"After {counted(growth.backtracks, 'pair')} taken back, it starts afresh."
        yield {"kinds": _blanks(tiles), "say": say, "beats": READING}


def peeling_frames(peeled: Peeled, blank: Tiles, rules: Rules) -> Iterator[Frame]:
    """The blank board, played to its end."""
    say = "The board is filled with blank tiles, so any two that link can go."
    yield {"kinds": _blanks(blank), "say": say, "beats": READING}
    board, moves = Board(blank), moves_of(peeled.solution)
    stride = _stride(len(moves), MOST_PAIRS)
    say = "two tiles that link are noted as a pair. Neighbours are the last resort."
    if stride == 1:
        *frames, end = frames_of_moves(board, rules, moves)
        for number, frame in enumerate(frames, 1):
            yield frame | {"say": f"Move {number}: {say}", "beats": _beats(number == 1)}
    else:
        for first in range(0, len(moves), stride):
            row, col, other_row, other_col = moves[first]
            cells = [row * board.cols + col, other_row * board.cols + other_col]
            text = f"Move {first + 1:,}: {say}{_thinned(stride)}"
            yield _pair_frame(board.tiles, cells, rules, text, first == 0)
            board = replay(board, moves[first : first + stride], rules)
        end = Frame(kinds=_blanks(board.tiles))
    yield end | {
        "say": "The board is clear, and these moves will be its solution.",
        "beats": READING,
    }


def painting_frames(painted: Painted, blank: Tiles) -> Iterator[Frame]:
    say = "Every tile now has a partner, but no picture."
    yield {"kinds": _blanks(blank), "say": say, "beats": READING}
    stride = _stride(len(painted.pairs), PAINTING_FRAMES)
    say = "Both tiles of each pair get the same picture, drawn at random."
    for first in range(0, len(painted.pairs), stride):
        cells = painted.pairs[first : first + stride].ravel().tolist()
        put = [(cell, int(painted.tiles.flat[cell])) for cell in cells]
        yield {"put": put, "chosen": cells, "say": say + f" {stride} pairs a step." * (stride > 1)}


def _backtrack(tiles: Tiles, growth: Growth, cells: list[int]) -> Frame:
    innermost = next(cell for cell in growth.order.tolist() if not tiles.flat[cell])
    say = "The ringed cell has no partner left to try, so the last pair is taken back."
    frame: Frame = {"kinds": _blanks(tiles), "stuck": cells, "ringed": [innermost]}
    return frame | {"say": say, "beats": READING}


def _pair_frame(tiles: Tiles, cells: list[int], rules: Rules, say: str, is_first: bool) -> Frame:
    cols = tiles.shape[1]
    path = link_path(Board(tiles), Move(*divmod(cells[0], cols), *divmod(cells[1], cols)), rules)
    assert path, "the pair was chosen because it links"
    frame: Frame = {"kinds": _blanks(tiles), "path": path, "chosen": cells}
    return frame | {"say": say, "beats": _beats(is_first)}


def _blanks(tiles: Tiles) -> list[int]:
    return list(np.where(tiles > 0, BLANK, tiles).ravel().tolist())


def _stride(count: int, most_frames: int) -> int:
    return math.ceil(count / most_frames)


def _beats(is_first: bool) -> float:
    return READING if is_first else QUICK


def _thinned(stride: int) -> str:
    return f" One in {stride} is shown." if stride > 1 else ""
