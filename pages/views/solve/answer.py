"""The answer on one board: its reading, then any question, or else its verdict and solution."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from engine.lianliankan.board import EMPTY, MAX_SIDE, SHIFT_TABLE, STONE
from engine.lianliankan.doubts import Doubt
from engine.lianliankan.screenshot.reading import Grid
from engine.reports.boards import describe_rules
from pages.shared.board.drawing import Showing, board_data, playback, show_board
from pages.shared.board.gravity import rules_controls
from pages.shared.board.open_board import OpenBoard, show_notes
from pages.shared.board.verdict import (
    OPEN_QUESTION,
    doubt_of,
    solution_of,
    verdict_line,
    with_solution,
)
from pages.shared.components import mount
from pages.shared.feedback import as_text
from pages.shared.handover import pass_button, play_button
from pages.views.solve.state import SOLVING, Screenshot, Solving, ToRead

HEIGHT_SHARE = 0.5
"""Of the window, so that the buttons under the board are on the first screen."""
_FOLLOWING: Showing = {"height_share": HEIGHT_SHARE, "script": "views/solve/following.js"}
_FACE_PIXELS = 72
_NO_TILES = {EMPTY: "An empty cell", STONE: "A stone"}


def rules_button(solving: Solving) -> None:
    gravity = SHIFT_TABLE[solving.rules.shift].label.split()[0]
    with st.popover(f"Gravity: {gravity}", key="solve_rules"):
        st.caption("Set the rules as your game has them. The verdict depends on them.")
        rules_controls(SOLVING, solving.rules, Solving.with_rules)


def show_answer(solving: Solving, board: OpenBoard) -> None:
    """Fill the page from the quickest part to the slowest, each in a place that stays put."""
    verdict = st.container(key="solve_verdict")
    left, right = st.columns([3, 2], gap="medium")
    reading, uses = right.container(gap="xsmall"), right.container()
    if solving.screenshot and solving.grid:
        with reading:
            _show_reading(solving, solving.screenshot, board, solving.grid)
    with uses:
        show_notes(board.notes)
        st.caption(describe_rules(board.draft.rules))
        buttons = st.container(horizontal=True, gap="xsmall")
    if puzzle := board.puzzle:
        with verdict:
            solution = solution_of(puzzle)
            doubt = doubt_of(board, solution)
    with left:
        if puzzle is None:
            verdict.markdown(_what_is_missing(board, has_picture=solving.grid is not None))
            _show_as_read(board, board.draft.odd_cells)
        elif doubt:
            verdict.markdown(OPEN_QUESTION)
            _ask(solving, board, doubt)
        else:
            verdict.markdown(f"{verdict_line(puzzle.board, solution)} {as_text(board.caveat)}")
            showing = _FOLLOWING | {"has_reading": solving.screenshot is not None}
            playback("solve_solution", puzzle, solution, board.faces, **showing)
            with buttons:
                play_button(with_solution(puzzle, solution), key="solve_play", faces=board.faces)
    with buttons:
        pass_button("Edit in the studio", "studio", board, icon=":material/draw:")


def _ask(solving: Solving, board: OpenBoard, doubt: Doubt) -> None:
    """Ask about the cells in doubt, with what the picture has there beside the two readings."""
    other, cols = doubt.alternative, board.draft.cells.shape[1]
    with st.container(border=True):
        st.markdown(as_text(doubt.question))
        for (row, col), kind in zip(other.cells, other.kinds, strict=True):
            with st.container(horizontal=True):
                if solving.screenshot and solving.grid:
                    face = solving.screenshot.picture.face(solving.grid, row, col)
                    st.image(face, f"Row {row + 1}, column {col + 1}", width=_FACE_PIXELS)
                _show_kind("As read", board.draft.cells.item(row, col), board)
                _show_kind("Or else", kind, board)
        with st.container(horizontal=True):
            for label, is_other in ("It is as read", False), ("It is the other", True):
                answer = partial(Solving.answered, doubt=other, is_other=is_other)
                st.button(label, type="primary", **SOLVING.on_click(answer))
    if not solving.screenshot:  # which would show where the cells are
        _show_as_read(board, [row * cols + col for row, col in other.cells])


def _show_kind(label: str, kind: int, board: OpenBoard) -> None:
    if face := board.faces.get(kind):
        st.image(face, label, width=_FACE_PIXELS)
    else:
        st.metric(label, _NO_TILES.get(kind, "A new kind"), width="content")


def _show_as_read(board: OpenBoard, red: list[int]) -> None:
    if (cells := board.draft.cells).any():
        data = board_data(cells, board.names, faces=board.faces)
        show_board("solve_as_read", data, [{"stuck": red}], height_share=HEIGHT_SHARE)


def _what_is_missing(board: OpenBoard, *, has_picture: bool) -> str:
    """What to say in place of a verdict, while there is no board to solve."""
    draft, badge = board.draft, ":orange-badge[:material/rule: No verdict]"
    if draft.odd_cells and has_picture:
        advice = "One may be misread, or they may be stones."
    elif draft.is_only_a_shape:
        cells = np.count_nonzero(draft.cells > 0)
        return f"{badge} **This is a shape of {cells:,} cells.** Fill it in the studio."
    elif draft.odd_cells:
        advice = "Check them, or change them in the studio."
    elif has_picture:
        advice = "If it has one, drag the box around the tiles, and set the rows and columns."
        return f"{badge} **No board was found in the picture.** {advice}"
    else:
        return f"{badge} **The board has no tiles.**"
    return f"{badge} **The tiles marked red don’t pair up.** {advice}"


def _show_reading(solving: Solving, shot: Screenshot, board: OpenBoard, grid: Grid) -> None:
    """The reading over the picture, and the controls for its grid."""

    def with_side(side: str, solving: Solving, length: int) -> Solving:
        size = (length, grid.cols) if side == "Rows" else (grid.rows, length)
        return replace(solving, to_read=ToRead(None, grid.box, size, is_size_given=True))

    data = {
        "picture": {"src": shot.preview, "size": shot.picture.box[2:]},
        "grid": grid._asdict(),
        "kinds": board.draft.cells.ravel().tolist(),
        "faces": dict(board.faces),
        "doubtful": [row * grid.cols + col for row, col in board.doubtful],
        "canUndo": bool(solving.steps and solving.steps.can_undo),
        "answered": SOLVING.answered,
    }
    mount("views/solve/reading.js", "views/solve/reading.css", key="solve_reading", data=data)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for side, length in ("Rows", grid.rows), ("Columns", grid.cols):
            control = SOLVING.bound(f"solve_{side}", length, partial(with_side, side))
            st.number_input(side, 1, MAX_SIDE, width=130, **control)
        anew = SOLVING.on_click(lambda solving: replace(solving, to_read=ToRead()))
        st.button("Reset", help="Find the board again, without your changes.", **anew)
