"""Which game is on the session's table.

A game is *seated* from a deal, a link, a file, the other page, or the browser's own storage. An
unfinished game that has to make room is *set aside*, and one click brings it back.
"""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.lianliankan.board import STANDARD_RULES, Rules, check_has_tiles
from engine.lianliankan.formats import Puzzle, read_boards, read_code, read_game, write_game
from engine.lianliankan.game.attempt import MAX_SECONDS
from engine.lianliankan.game.game import new_game
from engine.lianliankan.generation.grading import generate_graded
from engine.reports.levels import missed_band
from pages.shared.components import mount
from pages.shared.feedback import progress_bar
from pages.shared.handover import HANDOVER
from pages.views.play.table import Table

_PLAY_PAGE = Path(__file__).parents[2] / "play.py"
_NOTHING_KEPT = InputError, KeyError, TypeError, AttributeError  # or what was kept is damaged


def seated() -> Table | None:
    return st.session_state.get("table")


def follow_link() -> None:
    """Seat the board in the URL, once."""
    if handed := HANDOVER.get():
        _seat(_table_of(handed.puzzles[0]))
        HANDOVER.set(None)
    code = st.query_params.get("board")
    if code and code != st.session_state.get("followed_link"):
        table = _table_of(read_code(code))
        _seat(table)
        st.query_params["board"] = st.session_state["followed_link"] = code


def greet_browser() -> bool:
    """Ask the browser for the game that it kept. Says whether it has answered."""
    if "greeted" not in st.session_state:
        greeting = st.session_state.get("browser", {}).get("greeting")
        if greeting is None:
            mount(
                "views/play/greeting.js", key="browser", data=None, on_greeting_change=lambda: None
            )
            return False
        _take_up(greeting)
        st.session_state["greeted"] = True
    return True


def ask_for_deal() -> None:
    """Have the page deal a new game when it next runs."""
    st.session_state["wants_deal"] = True


def wants_deal() -> bool:
    return "wants_deal" in st.session_state or seated() is None


def deal(size: tuple[int, int], band: str, rules: Rules) -> None:
    with progress_bar("Making a board") as progress:
        seed = secrets.randbelow(MAX_SEED)
        graded = generate_graded(*size, band, seed, rules=rules, progress=progress)
    game = new_game(graded.level.board, rules, graded.level.solution, seed)
    _seat(Table(game, message=missed_band(graded, band)))


def open_file(data: bytes) -> None:
    """Seat a saved game, or else the first board in the file."""
    if b'"deadends-game"' in data:
        saved = read_game(data)
        _seat(Table(saved.game, saved.names, saved.seconds))
        return
    with progress_bar("Reading the boards") as progress:
        first, *others = read_boards(data, progress=progress)
    notes = [f"This is the first of the file’s {len(others) + 1:,} boards."] if others else []
    _seat(replace(_table_of(first), message=" ".join([*notes, *first.notes])))


def has_game_aside() -> bool:
    return "table_aside" in st.session_state


def aside_to_keep() -> dict[str, object] | None:
    """The game that is set aside, for the browser's storage."""
    aside: Table | None = st.session_state.get("table_aside")
    return {"saved": write_game(aside.saved), "seconds": aside.seconds} if aside else None


def bring_back() -> None:
    aside: Table = st.session_state.pop("table_aside")
    _seat(Table(aside.game, aside.names, aside.seconds))


def _seat(table: Table) -> None:
    if earlier := seated():
        _set_aside(earlier)
    st.session_state["table"] = table
    for stale in ("wants_deal", "followed_link"):
        st.session_state.pop(stale, None)
    st.query_params.pop("board", None)


def _set_aside(table: Table) -> None:
    if table.game.moves and not table.game.won:
        st.session_state["table_aside"] = table


def _take_up(greeting: Mapping[str, Any]) -> None:
    """Resume the game that the browser kept, unless the player came for another."""
    with suppress(*_NOTHING_KEPT):
        _set_aside(_kept_table(greeting["kept"]["aside"]))
    with suppress(*_NOTHING_KEPT):
        kept, asked = _kept_table(greeting["kept"]), seated()
        if _continues(kept, asked) if asked else not greeting["linked"]:
            st.session_state["table"] = kept
        else:
            _set_aside(kept)


def _kept_table(kept: Mapping[str, Any]) -> Table:
    saved = read_game(kept["saved"])
    return Table(saved.game, saved.names, int(min(max(kept["seconds"], 0), MAX_SECONDS)))


def _continues(kept: Table, asked: Table) -> bool:
    same = (kept.game.dealt, kept.game.rules) == (asked.game.dealt, asked.game.rules)
    return same and not kept.game.won


def _table_of(puzzle: Puzzle) -> Table:
    check_has_tiles(puzzle.board)
    game = new_game(puzzle.board, puzzle.rules or STANDARD_RULES, puzzle.solution)
    return Table(game, puzzle.names)
