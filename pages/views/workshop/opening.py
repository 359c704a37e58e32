"""Putting a maze on the bench: from a file, from pasted text, or a new one."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.inputs import MAX_SEED, InputError
from engine.maze import Maze, comb, read_mazes
from engine.maze.formats import FoundMaze
from engine.maze.starters import EXAMPLE_NAME, MAX_SIDE, blank_maze, example_maze, generate_maze
from engine.reports.mazes import place_in_words, size_in_words
from pages.shared.components import mount
from pages.shared.feedback import as_text, input_errors
from pages.shared.maze.drawing import maze_data
from pages.views.workshop.bench import Version, bench, keep

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Park:
    """The mazes of one file. Those that guests can enter come first, the largest ahead."""

    name: str
    mazes: tuple[FoundMaze, ...]

    def entry(self, index: int) -> tuple[Maze, str, tuple[str, ...]]:
        """A maze with its name and warnings, as the bench takes it."""
        found = self.mazes[index]
        name = self.name if len(self.mazes) == 1 else f"{self.name}, ride {found.ride}"
        return found.maze, name, found.warnings

    @cached_property
    def thumbnails(self) -> list[dict[str, Any]]:
        return [
            {
                "maze": maze_data(found.maze),
                "title": f"Ride {found.ride}",
                "lines": [
                    size_in_words(found.maze),
                    place_in_words(found.maze),
                    "" if found.maze.is_complete else "incomplete",
                ],
            }
            for found in self.mazes
        ]


@dataclass(frozen=True)
class _Upload:
    file_id: str = ""
    refusal: str = ""


def show_heading(version: Version) -> DeltaGenerator:
    """The maze's name and warnings. Returns the place for the answer, which comes later."""
    with st.container(gap="xsmall"):
        size = f":gray[:small[{size_in_words(version.maze)}]]"
        st.subheader(f"{as_text(version.name)} {size}", anchor=False)
        answer = st.container()
        for warning in version.warnings:
            st.warning(as_text(warning), icon=":material/warning:")
    return answer


def upload_control() -> None:
    # No list of endings: files are told apart by their content.
    file = st.file_uploader(
        "Open a saved park (.park, .sv6, .sc6), a design (.td6, .td7, .td4) or a text drawing"
    )
    if file is None:
        return
    upload: _Upload = st.session_state.get("upload", _Upload())
    if upload.file_id != file.file_id:
        upload = _Upload(file.file_id)
        try:
            _open(file.getvalue(), PurePath(file.name).stem[:_LONGEST_NAME])
        except InputError as error:
            upload = replace(upload, refusal=str(error))
        st.session_state["upload"] = upload
    if upload.refusal:
        st.error(as_text(upload.refusal), icon=":material/error:")


def paste_control() -> None:
    with st.popover("Paste", icon=":material/content_paste:"):
        with st.form("paste", border=False):
            text = st.text_area(
                "A text drawing", placeholder="Dead Ends maze, version 1", height=200
            )
            pasted = st.form_submit_button("Open the drawing")
        if pasted:
            with input_errors():
                _open(text, "Pasted maze")


def new_maze_control() -> None:
    with st.popover("New", icon=":material/add:"):
        with st.container(horizontal=True):
            width = st.number_input("Width in tiles", 1, MAX_SIDE, 7, width=130)
            height = st.number_input("Height in tiles", 1, MAX_SIDE, 7, width=130)
            seed = st.number_input("Seed", 0, MAX_SEED, 1, width=130)
        starters = {
            "Generated maze": lambda: generate_maze(width, height, seed),
            "Blank maze": lambda: blank_maze(width, height),
            "Impossible maze": lambda: comb(10),
            EXAMPLE_NAME: example_maze,
        }
        with st.container(horizontal=True):
            chosen = [name for name in starters if st.button(name)]
        st.caption("The last two are examples of a fixed size. Undo brings back what you had.")
        for name in chosen:
            with input_errors():
                keep(bench().opened(starters[name](), name))


def park_picker() -> None:
    """The mazes of the last file, if it had several."""
    park: Park | None = st.session_state.get("park")
    if park is None:
        return
    if (picked := st.session_state.get("picker", {}).get("picked")) in range(len(park.mazes)):
        keep(bench().resumed(*park.entry(picked)))
    originals, current = [found.maze for found in park.mazes], bench().current.original
    data = {
        "id": str(hash(park)),
        "mazes": park.thumbnails,
        "chosen": originals.index(current) if current in originals else None,
    }
    with st.expander(f"{len(park.mazes):,} mazes in {as_text(park.name)}", expanded=True):
        files = "views/workshop/picker.js", "views/workshop/picker.css"
        mount(*files, key="picker", data=data, on_picked_change=lambda: None)


def _open(data: bytes | str, name: str) -> None:
    mazes = sorted(read_mazes(data), key=lambda f: (not f.maze.is_complete, -f.maze.tile_count))
    park = Park(name, tuple(mazes))
    keep(bench().opened(*park.entry(0)))
    st.session_state["park"] = park if len(mazes) > 1 else None
