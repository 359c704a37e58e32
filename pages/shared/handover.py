"""Handing a board, a file or a pack of levels from one page to another, in one click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from engine.lianliankan.board import Rules
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.records import read_code
from pages.shared.board.open_board import OpenBoard, OpenFile, open_board
from pages.shared.components import PAGES
from pages.shared.controls import take_link
from pages.shared.state import PageState


@dataclass(frozen=True)
class Handover:
    """One board, with any pictures of its tiles by kind, or the levels of a pack."""

    puzzles: Sequence[Puzzle]
    faces: Mapping[int, str]


HANDOVER = PageState[Handover | None]("handover", lambda: None)
"""What waits to be played. The game empties it."""
_PASSED = PageState[OpenBoard | OpenFile | None]("passed", lambda: None)


def pass_button(label: str, page: str, work: OpenBoard | OpenFile, **options: Any) -> None:
    """Take the user to "studio" or "solve", which gets their `work` from `take_passed`."""
    if st.button(label, **options):
        _PASSED.set(work)
        st.switch_page(PAGES / f"{page}.py")


def take_passed() -> OpenBoard | OpenFile | None:
    """What another page has passed to this one, or else the board in the link."""
    work = _PASSED.get()
    _PASSED.set(None)
    linked = take_link("board", read_code)
    return open_board(linked, "the board in the link", Rules()) if linked else work


def play_button(
    puzzles: Puzzle | Sequence[Puzzle], key: str, faces: Mapping[int, str] | None = None
) -> None:
    """Take the user to the game. A puzzle brings its names, rules, solution and time limits."""
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    label = "Play this board" if len(puzzles) == 1 else "Play these levels"
    if st.button(label, key=key, type="primary", icon=":material/play_circle:"):
        HANDOVER.set(Handover(puzzles, faces or {}))
        st.switch_page(PAGES / "play.py")
