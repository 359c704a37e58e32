"""The board in the browser, and the playback of moves on it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from engine.lianliankan.board import Board, Move, Rules
from engine.lianliankan.moves import link_path, play_move, slides
from engine.work import Progress
from pages.shared import jobs
from pages.shared.components import mount

BOARD_STYLES = "shared/board/board.css"

Step = dict[str, Any]


def board_data(board: Board, names: Mapping[int, str]) -> dict[str, Any]:
    """A board as board.js deals it."""
    # Faces go by rank only where the kinds' own numbers are too large to have one each.
    kinds = board.tiles if board.tiles.max() <= board.tiles.size else board.ranks
    shown = dict(zip(board.tiles.ravel().tolist(), kinds.ravel().tolist(), strict=True))
    return {
        "rows": board.rows,
        "cols": board.cols,
        "kinds": kinds.ravel().tolist(),
        "names": {shown[kind]: name for kind, name in names.items() if kind in shown},
    }


def playback(
    key: str,
    board: Board,
    rules: Rules,
    moves: Sequence[Move],
    names: Mapping[int, str] | None = None,
    stuck: bool = False,
) -> None:
    """Show a board and play back its moves. With `stuck`, the tiles that they leave are marked."""
    dealt = board_data(board, names or {})
    play = board, rules, tuple(moves)
    data = {
        "id": str(hash((play, stuck, *dealt["names"].items()))),
        "board": dealt,
        "steps": jobs.run(("traces", play), "Tracing the links", partial(_steps, *play)),
        "stuck": stuck,
    }
    mount("shared/board/playback.js", BOARD_STYLES, key=key, data=data)


def _steps(board: Board, rules: Rules, moves: Sequence[Move], progress: Progress) -> list[Step]:
    def cells(row: int, col: int, other_row: int, other_col: int) -> tuple[int, int]:
        return row * board.cols + col, other_row * board.cols + other_col

    steps: list[Step] = []
    for move in moves:
        progress(len(steps) / len(moves))
        moved = [cells(*slide) for slide in slides(board, move, rules)]
        steps.append({"ends": cells(*move), "path": link_path(board, move, rules), "slides": moved})
        board = play_move(board, move, rules)
    return steps
