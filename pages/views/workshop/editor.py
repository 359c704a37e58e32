"""The maze that the user clicks on.

The browser paints a guess at each click's result and sends every click that has not been
acknowledged. Here the engine makes the real edits, each once and in order. The editor is shown
before any solving, and the *overlay* (heat, traps and advice) follows when it is ready.
"""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from engine.inputs import InputError
from engine.maze import Analysis, editing
from engine.maze.grid import MAX_EDITOR_TILES, Gate
from engine.maze.optimise.advice import Change
from pages.shared.components import mount
from pages.shared.maze.drawing import maze_data, overlay_data
from pages.views.workshop.bench import Bench, bench, keep

_FILES = (
    "views/workshop/editor.js",
    "views/workshop/editor.css",
)
_PALER = 130  # hedges must stand out from the heat, or they are hard to aim at


def take_clicks() -> None:
    """Not a callback: one that Streamlit interrupts is never called again."""
    sent = st.session_state.get("editor", {}).get("clicks")
    if sent:
        keep(after_clicks(bench(), sent["editor"], sent["first"], sent["list"]))


def after_clicks(
    work: Bench, editor: str, first: int, clicks: Sequence[tuple[str, int, int, int]]
) -> Bench:
    """`clicks` are numbered from `first`. Each is a tool, and where it was used."""
    seen = work.clicks_seen[1] if work.clicks_seen[0] == editor else first
    for click in clicks[max(0, seen - first) :]:
        try:
            work = _after_click(work, *click)
        except InputError as error:
            work = replace(work, refusal=str(error))
    return replace(work, clicks_seen=(editor, max(seen, first + len(clicks))))


def _after_click(work: Bench, tool: str, x: int, y: int, direction: int) -> Bench:
    match tool:
        case "hedge":
            return work.edited(editing.toggle_hedge(work.maze, editing.Side(x, y, direction)))
        case "tile":
            return work.edited(editing.toggle_tile(work.maze, x, y))
        case "entrance":
            return work.edited(editing.move_entrance(work.maze, Gate(x, y, direction)))
        case "exit":
            return work.edited(editing.move_exit(work.maze, Gate(x, y, direction)))
    return work.moved(-1 if tool == "undo" else 1)


def show_editor(work: Bench) -> None:
    data = {
        "id": str(hash(work.maze)),
        "opened": str(hash(work.current.original)),
        "maze": maze_data(work.maze),
        "seen": work.clicks_seen,
        "refusal": work.refusal,
        "canUndo": work.index > 0,
        "canRedo": work.index < len(work.versions) - 1,
    }
    mount(*_FILES, key="editor", data=data, on_clicks_change=lambda: None)


def show_too_large() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"The editor holds {MAX_EDITOR_TILES:,} tiles, so this maze can't be changed.")
        st.button("Back to the last maze", on_click=lambda: keep(bench().moved(-1)))


def lay_over_editor(analysis: Analysis, changes: Sequence[Change]) -> None:
    data = overlay_data(analysis)
    data |= {
        "heat": [level**2 // _PALER for level in data["heat"]],
        "id": str(hash(analysis.maze)),
        "route": [],
        "marks": [change.side for change in changes],
    }
    traps = " From a cross they never get out." if analysis.status == "traps" else ""
    with st.container(gap=None):
        st.caption(f"The stronger the colour, the more time guests spend there.{traps}")
        mount("views/workshop/overlay.js", key="overlay", data=data)
