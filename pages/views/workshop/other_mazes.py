"""The menu for a maze that comes from no file: a new one, a pasted one, or one opened earlier."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from engine.inputs import MAX_SEED
from engine.maze import FoundMaze, Maze, comb, read_mazes
from engine.maze.starters import EXAMPLE_NAME, MAX_SIDE, blank_maze, example_maze, generate_maze
from engine.text import counted
from pages.shared.feedback import as_text
from pages.views.workshop import opening
from pages.views.workshop.projects import MOST_PROJECTS, Workshop
from pages.views.workshop.state import WORKSHOP

_STARTERS: dict[str, Callable[[int, int, int], Maze]] = {
    "Generated maze": generate_maze,
    "Blank maze": lambda width, height, _: blank_maze(width, height),
    "Impossible maze": lambda *_: comb(10),
    EXAMPLE_NAME: lambda *_: example_maze(),
}


def show(workshop: Workshop) -> None:
    with st.popover("Other mazes", key="other_mazes", on_change="rerun"):
        new, paste, earlier = st.tabs(["New", "Paste", "Opened earlier"])
        with new, st.form("new_maze", border=False):
            with st.container(horizontal=True):
                st.number_input("Width in tiles", 1, MAX_SIDE, 7, key="new_width", width=130)
                st.number_input("Height in tiles", 1, MAX_SIDE, 7, key="new_height", width=130)
                st.number_input("Seed", 0, MAX_SEED, 1, key="new_seed", width=130)
            with st.container(horizontal=True):
                for name in _STARTERS:
                    st.form_submit_button(name, on_click=_make, args=(name,))
            st.caption("The last two are examples of a fixed size.")
        with paste, st.form("paste", border=False):
            hint = "Dead Ends maze, version 1"
            st.text_area("A text drawing", key="pasted", placeholder=hint, height=200)
            st.form_submit_button("Open the drawing", on_click=_paste)
        with earlier:
            for project in workshop.earlier:
                changed = counted(len(project.changed), "maze")
                label = as_text(project.name) + f" ({changed} changed)" * bool(project.changed)
                st.button(
                    label, key=f"earlier_{project.key}", on_click=_resume, args=(project.key,)
                )
            st.caption(
                f"This browser keeps up to {MOST_PROJECTS} parks and mazes, with your edits."
            )


@contextmanager
def _from_menu() -> Iterator[None]:
    st.session_state["other_mazes"] = False  # shut, so that it covers neither maze nor message
    with opening.errors_kept():
        yield


def _make(name: str) -> None:
    with _from_menu():
        maze = _STARTERS[name](*(st.session_state[f"new_{k}"] for k in ("width", "height", "seed")))
        opening.start(name, FoundMaze(0, maze))


def _paste() -> None:
    with _from_menu():
        opening.start("Pasted maze", read_mazes(st.session_state["pasted"])[0])


def _resume(key: str) -> None:
    with _from_menu():
        for project in WORKSHOP.get().earlier:
            if project.key == key:
                opening.put_on_show(project)
