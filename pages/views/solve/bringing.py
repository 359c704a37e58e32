"""Bringing a board: a screenshot, a file or typed rows, which are dropped, pasted or chosen."""

from base64 import b64decode
from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from engine.inputs import MAX_FILE_BYTES, MEGABYTE, InputError
from engine.lianliankan.campaign.plan import MAX_PLANNED
from engine.lianliankan.formats.packs import played_by
from engine.lianliankan.formats.plans import is_plan
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile
from engine.text import counted, numbered
from pages.shared import jobs
from pages.shared.board.open_board import OpenFile, open_board, shapes_in
from pages.shared.board.opening import import_dialog
from pages.shared.components import hidden_key, mount_hidden
from pages.shared.feedback import as_text, warn
from pages.shared.handover import pass_button, play_button
from pages.views.solve.state import SOLVING, Solving, with_reading

EXAMPLE = Path(__file__).with_name("example.webp")
_EXAMPLE_ROWS = "cat owl dog fox\ndog  .   .  owl\nfox cat bee bee"
_HOW_TO_TYPE = (
    "One row on a line, or an array from your code. Tiles are numbers, letters, words or emoji, "
    "and 0 or . is an empty cell."
)


def show_start(solving: Solving) -> None:
    """The one large place for whatever the user has."""
    st.markdown("Stuck in an Onet game? See whether your board can still be cleared, and how.")
    with st.container(border=True, key="solve_start"):
        key = f"solve_upload_{solving.uploads}"
        label = "**Drop a screenshot or a file here**, or paste it with Ctrl+V"
        st.file_uploader(label, key=key, on_change=_take_upload, args=[key])
        st.caption(
            "A picture of any flat game, or text, CSV or JSON. A picture stays in your own session."
        )
        with st.form("solve_rows", border=False):
            st.text_area(
                "Or type the rows",
                placeholder=_EXAMPLE_ROWS,
                help=_HOW_TO_TYPE,
                key="solve_text",
                persist_state="session",
            )
            st.form_submit_button("Solve these rows", **SOLVING.on_click(_with_rows))
    with st.container(horizontal=True):
        example = SOLVING.on_click(lambda now: now.opening("an example", EXAMPLE.read_bytes()))
        st.button("Try an example", type="primary", icon=":material/image:", **example)
        if solving.board:
            back = SOLVING.on_click(partial(replace, is_choosing=False, error="", to_open=None))
            st.button("Back to the board before", icon=":material/undo:", **back)
        for board, file, index, key in solving.earlier:
            label = as_text(board.source) + ", edited" * board.is_edited
            again = SOLVING.on_click(partial(Solving.showing, board=board, file=file, index=index))
            st.button(label, f"solve_earlier_{key}", icon=":material/history:", **again)


def listen_for_pastes() -> None:
    """Take what is pasted or dropped anywhere on the page."""

    def take() -> None:
        file = st.session_state[hidden_key("solve_paste")].file
        if file["base64"] is None:
            warn(f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")
        else:
            SOLVING.update(lambda now: now.opening(file["name"], b64decode(file["base64"])))

    data = {"mostBytes": MAX_FILE_BYTES}
    mount_hidden("views/solve/paste.js", "solve_paste", data, on_file_change=take)


def read_picture(solving: Solving) -> Solving:
    """The state once any picture that waits is read. One that can't be leaves the board alone."""
    if not (asked := solving.to_read):
        return solving
    try:
        with st.spinner("Reading the picture"):
            return jobs.result(None, lambda _: with_reading(solving, asked))  # no key: not shared
    except InputError as error:
        return replace(solving, to_read=None, error=str(error), is_choosing=bool(asked.file))


def show_file(solving: Solving, file: OpenFile) -> bool:
    """Ask the file's questions, and offer its boards. Whether one of them can now be shown."""
    index = 0 if solving.to_open else solving.index
    if solving.to_open and is_plan(file.data):
        st.info("That is the plan of a campaign.", icon=":material/info:")
        pass_button("Open as a campaign", "studio", file, type="primary")
        return False
    try:
        opened = import_dialog(file.key, file.data, file.options, index)
        match opened and opened.file.entries:
            case [BadBoard(sketch=None) as bad]:  # it is not worth the board on show
                raise InputError(bad.error)
    except InputError as error:
        left = solving.file if solving.to_open else None
        refused = replace(solving, file=left, to_open=None, error=str(error), is_choosing=True)
        SOLVING.rerun_with(refused)
    if opened is None:
        return False
    index = min(index, len(opened.file.entries) - 1)
    if (file.options, solving.index) != (opened.options, index):
        SOLVING.rerun_with(
            _showing(solving, replace(file, options=opened.options), opened.file, index)
        )
    if len(opened.file.entries) > 1:
        _choice_of_board(solving, file, opened.file)
    if isinstance(entry := opened.file.entries[index], BadBoard) and not entry.sketch:
        st.error(as_text(entry.error), icon=":material/error:")
        return False
    return True


def _showing(solving: Solving, file: OpenFile, boards: BoardFile, index: int) -> Solving:
    source = file.name if len(boards.entries) == 1 else f"board {index + 1:,} of {file.name}"
    return solving.showing(open_board(boards.entries[index], source, solving.rules), file, index)


def _choice_of_board(solving: Solving, file: OpenFile, boards: BoardFile) -> None:
    def change(solving: Solving, number: int) -> Solving:
        return _showing(solving, file, boards, number - 1)

    entries, puzzles, shapes = boards.entries, boards.puzzles, shapes_in(boards)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = SOLVING.bound(f"{file.key}_number", solving.index + 1, change)
        st.number_input(f"Board, of {len(entries):,}", 1, len(entries), width=150, **number)
        deal = f"Deal a campaign on these {counted(len(entries), 'shape')}"
        label = deal if shapes else "Open as a campaign"
        pass_button(label, "studio", replace(file, rules=solving.rules))
        if not shapes and 1 < len(puzzles) <= MAX_PLANNED:
            play_button([played_by(each, solving.rules) for each in puzzles], key="solve_play_file")
    bad = [number for number, entry in enumerate(entries, 1) if isinstance(entry, BadBoard)]
    if bad and not shapes:
        st.warning(
            f"{numbered('Board', bad)} can’t be played as written. Choose a board to see why.",
            icon=":material/warning:",
        )


def _take_upload(key: str) -> None:
    if upload := st.session_state[key]:
        SOLVING.update(lambda now: now.opening(upload.name, upload.getvalue()))


def _with_rows(solving: Solving) -> Solving:
    """An empty box stands for the example that it shows."""
    text = st.session_state["solve_text"]
    return solving.opening("your rows", (text if text.strip() else _EXAMPLE_ROWS).encode())
