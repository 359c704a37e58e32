"""Opening a project: from a file, a link, a pasted drawing or a maze to start from."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.maze import FoundMaze, Maze, comb, read_mazes
from engine.maze.formats.codes import read_code
from engine.maze.formats.design import Design
from engine.maze.formats.files import open_file
from engine.maze.formats.park import Park
from engine.maze.starters import EXAMPLE_NAME, MAX_SIDE, blank_maze, example_maze, generate_maze
from engine.text import counted
from pages.shared import jobs
from pages.shared.controls import take_link
from pages.shared.feedback import as_text
from pages.views.workshop.park import worst_first
from pages.views.workshop.projects import MOST_PROJECTS, File, Source, Workshop, new_project
from pages.views.workshop.settings import Settings
from pages.views.workshop.state import WORKSHOP, upload_key

MOST_MAZES = 255
"""As many rides as an RCT2 park can have."""

_SOURCES: dict[type, Source] = {Park: "park", Design: "design"}
_STARTERS: dict[str, Callable[[int, int, int], Maze]] = {
    "Generated maze": generate_maze,
    "Blank maze": lambda width, height, _: blank_maze(width, height),
    "Impossible maze": lambda *_: comb(10),
    EXAMPLE_NAME: lambda *_: example_maze(),
}


def take_arrivals(settings: Settings) -> None:
    """Open the maze in the URL, or a file that has come in."""
    _open(_linked)
    for box, take in ("upload", _from_file), ("upload_again", _from_later_save):
        if upload := st.session_state.get(upload_key(box)):
            _open(take, File(upload.name, upload.getvalue()), settings)
            WORKSHOP.update(lambda workshop: replace(workshop, uploads=workshop.uploads + 1))


def _open(open_it: Callable[..., Workshop], *arguments: object) -> None:
    """A refusal is kept in the state, where it stays until the user does something else."""
    try:
        WORKSHOP.set(open_it(WORKSHOP.get(), *arguments))
    except InputError as error:
        WORKSHOP.set(replace(WORKSHOP.get(), error=str(error)))


def _linked(workshop: Workshop) -> Workshop:
    name, mazes = take_link("name", str) or "Shared maze", take_link("maze", read_code)
    return workshop.started(name, FoundMaze(0, mazes[0])) if mazes else workshop


def _from_file(workshop: Workshop, file: File, settings: Settings) -> Workshop:
    """A park opens at its worst maze."""
    try:
        mazes, content = jobs.run(
            None, "Opening", lambda _: open_file(file.data, file.name, MOST_MAZES)
        )
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
    if len(mazes) > MOST_MAZES:
        raise InputError(f"The zip has over {MOST_MAZES} mazes. Unzip it, and open one file.")
    source = _SOURCES.get(type(content), "other")
    project = new_project(PurePath(file.name).stem, mazes, source, file)
    if len(mazes) > 1:
        project = replace(project, ride=worst_first(project, settings)[0].copy.found.ride)
    return workshop.opened(project)


def _from_later_save(workshop: Workshop, file: File, settings: Settings) -> Workshop:
    """Open the park again, with the edits. Any save will do that has those mazes as they were."""
    changed, workshop = workshop.project.changed, _from_file(workshop, file, settings)
    for copy in changed:
        saved = workshop.project.copies.get(copy.found.ride)
        if workshop.project.source != "park" or not saved or saved.found.maze != copy.found.maze:
            raise InputError(f"{file.name} is not the park that these mazes came from.")
        workshop = workshop.edited(copy.found.ride, copy.maze)
    return workshop


def upload_control() -> None:
    # No list of endings: files are told apart by their content.
    st.file_uploader(
        "Open your park or design",
        key=upload_key("upload"),
        help="A park from OpenRCT2 (.park), RCT2 (.sv6, .sc6), RCT1 (.sv4, .sc4) or RCT Classic "
        "(.sea), a design (.td6, .td7, .td4), a text drawing, or a zip of these. OpenRCT2 keeps "
        "your parks in the `save` folder of its user folder.",
    )


def other_mazes_menu(workshop: Workshop) -> None:
    """The menu for a maze from no file: a new one, a pasted one, or one opened earlier."""
    with st.popover("Other mazes", key="other_mazes", on_change="rerun"):
        new, paste, earlier = st.tabs(["New", "Paste", "Opened earlier"])
        with new, st.form("new_maze", border=False):
            with st.container(horizontal=True):
                st.number_input("Width in tiles", 1, MAX_SIDE, 7, key="new_width", width=130)
                st.number_input("Height in tiles", 1, MAX_SIDE, 7, key="new_height", width=130)
                st.number_input("Seed", 0, MAX_SEED, 1, key="new_seed", width=130)
            with st.container(horizontal=True):
                for name in _STARTERS:
                    st.form_submit_button(name, on_click=_from_menu, args=(_made, name))
            st.caption("The last two are examples of a fixed size.")
        with paste, st.form("paste", border=False):
            hint = "Dead Ends maze, version 1"
            st.text_area("A text drawing", key="pasted", placeholder=hint, height=200)
            st.form_submit_button("Open the drawing", on_click=_from_menu, args=[_pasted])
        with earlier:
            for project in workshop.earlier:
                changed = counted(len(project.changed), "maze")
                label = as_text(project.name) + f" ({changed} changed)" * bool(project.changed)
                resume = Workshop.opened, project
                st.button(label, f"earlier_{project.key}", on_click=_from_menu, args=resume)
            st.caption(
                f"This browser keeps up to {MOST_PROJECTS} parks and mazes, with your edits."
            )


def _from_menu(open_it: Callable[..., Workshop], *arguments: object) -> None:
    st.session_state["other_mazes"] = False  # shut, so that it covers neither maze nor message
    _open(open_it, *arguments)


def _made(workshop: Workshop, name: str) -> Workshop:
    maze = _STARTERS[name](*(st.session_state[f"new_{k}"] for k in ("width", "height", "seed")))
    return workshop.started(name, FoundMaze(0, maze))


def _pasted(workshop: Workshop) -> Workshop:
    return workshop.started("Pasted maze", read_mazes(st.session_state["pasted"])[0])
