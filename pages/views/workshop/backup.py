"""A reload starts a new session, so the browser's tab keeps the latest maze as a text drawing."""

from contextlib import suppress

import streamlit as st

from engine.inputs import InputError
from engine.maze import read_mazes, write_drawing
from engine.maze.grid import MAX_EDITOR_TILES
from pages.shared.components import mount
from pages.views.workshop.bench import Bench, bench, keep


def restore() -> None:
    kept = st.session_state.get("backup", {}).get("maze")
    if kept and _is_untouched(bench()):
        with suppress(InputError, KeyError, TypeError):  # what the tab kept is damaged
            original, latest = (read_mazes(str(kept[key]))[0].maze for key in ("opened", "latest"))
            keep(bench().opened(original, str(kept["name"])).edited(latest))


def back_up(work: Bench) -> None:
    """Send the maze to the browser or, while the user has done nothing yet, ask for its one."""
    wanted = _is_untouched(work) and not st.session_state.get("backup", {}).get("maze")
    data: dict[str, object] = {"wanted": wanted}
    if not _is_untouched(work) and work.maze.tile_count <= MAX_EDITOR_TILES:
        with suppress(InputError):  # too far spread to draw
            data["maze"] = {
                "name": work.current.name,
                "opened": write_drawing(work.current.original),
                "latest": write_drawing(work.maze),
            }
    mount("views/workshop/backup.js", key="backup", data=data, on_maze_change=lambda: None)


def _is_untouched(work: Bench) -> bool:
    return len(work.versions) == 1
