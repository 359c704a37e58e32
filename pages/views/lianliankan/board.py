"""The board in the browser, and the playback of moves on it."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from engine.lianliankan.board import Board, Move, Rules
from engine.lianliankan.moves import link_path, play_move, slides
from pages.views.components import mount

BOARD_FILES = ("lianliankan/faces.js", "lianliankan/board.js", "lianliankan/board.css")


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
    data = {
        "id": str(hash((board, rules, tuple(moves), stuck, *dealt["names"].items()))),
        "board": dealt,
        "steps": _steps(board, rules, tuple(moves)),
        "stuck": stuck,
    }
    mount(*BOARD_FILES, "lianliankan/playback.js", key=key, data=data)


@st.cache_data(max_entries=16, show_spinner=False, hash_funcs={Board: lambda board: board.tiles})
def _steps(board: Board, rules: Rules, moves: tuple[Move, ...]) -> list[dict[str, Any]]:
    def cells(row: int, col: int, other_row: int, other_col: int) -> tuple[int, int]:
        return row * board.cols + col, other_row * board.cols + other_col

    steps = []
    for move in moves:
        moved = [cells(*slide) for slide in slides(board, move, rules)]
        steps.append({"ends": cells(*move), "path": link_path(board, move, rules), "slides": moved})
        board = play_move(board, move, rules)
    return steps
