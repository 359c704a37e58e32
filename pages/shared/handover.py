"""Handing a board, or a pack of levels, from another page to the game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st

from engine.lianliankan.formats import Puzzle
from pages.shared.components import PAGES
from pages.shared.state import PageState


@dataclass(frozen=True)
class Handover:
    """One board, with any pictures of its tiles by kind, or the levels of a pack."""

    puzzles: Sequence[Puzzle]
    faces: Mapping[int, str]


HANDOVER = PageState[Handover | None]("handover", lambda: None)
"""What waits to be played. The game empties it."""


def play_button(
    puzzles: Puzzle | Sequence[Puzzle], key: str, faces: Mapping[int, str] | None = None
) -> None:
    """Take the user to the game. A puzzle brings its names, rules, solution and time limits."""
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    label = "Play this board" if len(puzzles) == 1 else "Play these levels"
    if st.button(label, key=key, type="primary", icon=":material/play_circle:"):
        HANDOVER.set(Handover(puzzles, faces or {}))
        st.switch_page(PAGES / "play.py")
