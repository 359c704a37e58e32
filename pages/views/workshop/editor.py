"""The maze that the user draws on, and pictures of changes to it.

The editor is shown before any solving, so that an edit never waits. The heat follows.
"""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from engine.maze import Analysis, Maze
from engine.maze.editing import changed_sides
from engine.maze.grid import MAX_EDITOR_TILES
from pages.shared.components import mount, mount_hidden
from pages.shared.maze.drawing import maze_data, overlay_data
from pages.views.workshop.projects import Project, Workshop
from pages.views.workshop.state import WORKSHOP

_MOST_TINT = 75  # percent; hedges must stand out, or they are hard to aim at


def addressed(project: Project) -> dict[str, Any]:
    """What a component needs to send actions, and to know which of them are answered."""
    return {"project": project.key, "ride": project.ride, "answered": WORKSHOP.answered}


def show(workshop: Workshop) -> None:
    copy = workshop.project.copy
    data = addressed(workshop.project) | {
        "id": str(hash(copy.maze)),
        "maze": maze_data(copy.maze),
        "mostTiles": MAX_EDITOR_TILES,
        "refusal": workshop.refusal,
        "canUndo": copy.history.can_undo,
        "canRedo": copy.history.can_redo,
    }
    mount("views/workshop/editor.js", "views/workshop/editor.css", key="editor", data=data)


def show_heat(analysis: Analysis, shut_in: Sequence[int]) -> None:
    """Colour the editor's maze by where guests spend their steps, and say what the marks mean."""
    overlay = overlay_data(analysis)
    heat = (_MOST_TINT * analysis.heat // analysis.heat.max()).tolist()
    key = []
    if overlay["route"]:
        key.append("The stronger the colour, the more time guests spend there.")
    if overlay["trapped"]:
        key.append("A guest on a cross never gets out.")
    if shut_in := sorted(set(shut_in) - set(overlay["trapped"])):
        key.append(":red[**Red rings: a guest who stands there in your park is shut in.**]")
    if set(overlay["unreached"]) - set(shut_in):
        key.append("No guest can reach the grey paths.")
    st.caption(" ".join(key))
    overlay |= {"heat": heat, "route": [], "shutIn": shut_in, "id": str(hash(analysis.maze))}
    mount_hidden("views/workshop/editor.js", "heat", overlay)


def show_changes(before: Maze, after: Maze, key: str, **sheet: object) -> None:
    """A maze with the hedges to cut and to grow. A sheet to save has a `title` and `fileName`."""
    cut, grown = changed_sides(before, after)
    data = {"maze": maze_data(after if sheet else before), "cut": cut, "grown": grown, **sheet}
    mount("views/workshop/changes.js", "views/workshop/changes.css", key=key, data=data)
