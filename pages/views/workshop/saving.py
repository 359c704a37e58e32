"""Taking a maze away: as a design for the game, or as text."""

import re

import streamlit as st

from engine.inputs import InputError
from engine.maze import write_design, write_drawing
from engine.maze.editing import with_clear_gates
from engine.maze.grid import MAX_EDITOR_TILES
from pages.shared.controls import download
from pages.shared.feedback import as_text, input_errors
from pages.views.workshop.bench import Version


def save_control(version: Version) -> None:
    maze, stem = version.maze, file_stem(version.name)
    with st.popover("Save", icon=":material/download:", type="primary"):
        try:
            design = write_design(maze)
        except InputError as error:
            st.warning(f"This maze can't be saved as a design. {as_text(str(error))}")
        else:
            download("Design for OpenRCT2 (.td6)", f"{stem}.td6", lambda: design)
            st.caption("Put it in OpenRCT2's `track` folder, and pick it when you build a maze.")
            if with_clear_gates(maze) != maze:
                st.warning("Building it clears the hedges at the gates, which changes the figures.")
        with input_errors():
            drawing = write_drawing(maze)
            download("Text drawing (.txt)", f"{stem}.txt", lambda: drawing)
            if maze.tile_count <= MAX_EDITOR_TILES and len(drawing) < 50_000:
                st.code(drawing, language=None, height=200)


def file_stem(name: str) -> str:
    """The name, as far as any system takes it for a file."""
    return re.sub(r"\W+", "-", name).strip("-").lower() or "maze"
