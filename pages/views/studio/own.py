"""The tab for a board of one's own. What is pasted or opened outlasts a change of tab or page."""

import streamlit as st

from engine.inputs import InputError
from engine.lianliankan.board import Rules, check_has_tiles
from engine.lianliankan.formats import Puzzle, read_boards
from pages.shared.board.verdict import show_verdict
from pages.shared.feedback import as_text, progress_bar

_EXAMPLE = """\
cat owl dog fox
dog  .   .  owl
fox cat bee bee"""
_HOW = (
    "One row on a line. Tiles are numbers, letters, words or emoji, with spaces, tabs, commas or "
    "semicolons between them, or one character each. 0 or . is an empty cell."
)


def own_board(rules: Rules) -> None:
    """A level pack or a saved game brings its own rules. Any other board is played by `rules`."""
    st.session_state.setdefault("own_text", _EXAMPLE)
    if "own_boards" not in st.session_state:
        st.session_state.setdefault("own_unread", (_EXAMPLE, "the text above"))
    paste, upload = st.columns(2, gap="medium")
    with paste:
        st.text_area(
            "Paste a board",
            key="own_text",
            on_change=_read_text,
            height=140,
            help=_HOW,
            persist_state="session",
        )
        st.button("Solve", on_click=_read_text)
    with upload:
        st.file_uploader("Or open a file", key="own_file", on_change=_read_file)
        st.caption("Text, CSV or JSON, with one board or many. Level packs and saved games too.")
    with st.container():
        if "own_unread" in st.session_state:  # not in a callback, where it couldn't be dropped
            _read(*st.session_state["own_unread"])
            del st.session_state["own_unread"]
        if error := st.session_state.get("own_error"):
            raise InputError(error)
        puzzle = _chosen(st.session_state["own_boards"])
        check_has_tiles(puzzle.board)
        for note in puzzle.notes:
            st.info(as_text(note), icon=":material/info:")
    origin = f"From {as_text(st.session_state['own_source'])}."
    show_verdict("own", puzzle, puzzle.rules or rules, origin)


def _chosen(puzzles: list[Puzzle]) -> Puzzle:
    if len(puzzles) == 1:
        return puzzles[0]
    label = f"Board, of {len(puzzles):,}"
    number = st.number_input(
        label, 1, len(puzzles), key="own_number", persist_state="session", width=200
    )
    return puzzles[number - 1]


def _read_text() -> None:
    st.session_state["own_unread"] = st.session_state["own_text"], "the text above"


def _read_file() -> None:
    if file := st.session_state["own_file"]:
        st.session_state["own_unread"] = file.getvalue(), file.name


def _read(data: bytes | str, source: str) -> None:
    try:
        with progress_bar("Reading the boards") as progress:
            puzzles = read_boards(data, progress=progress)
    except InputError as error:
        st.session_state["own_error"] = str(error)
    else:
        st.session_state.update(own_boards=puzzles, own_source=source, own_number=1, own_error=None)
