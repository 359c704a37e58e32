"""Mazes drawn in the browser, with their heat and with guests walking through them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from engine.maze import Analysis, Maze
from engine.maze.grid import neighbours, open_sides
from engine.maze.markov.chain import nowhere_sides, start_states
from engine.maze.rules import rule_name, step_table
from engine.reports import words
from pages.shared.components import mount
from pages.shared.controls import linked_choice
from pages.shared.style import rule_colour

_VIEWS = {"guests": "Guests", "heat": "Heat", "route": "Shortest route"}


def maze_data(maze: Maze) -> dict[str, Any]:
    """A maze for `MazePicture` in drawing.js. A cell is its x, its y and its open sides."""
    return {
        "cells": np.column_stack([maze.cells, open_sides(maze)]).tolist(),
        "entrance": maze.entrance,
        "exits": maze.exits,
    }


def overlay_data(analysis: Analysis) -> dict[str, Any]:
    """What `MazePicture.draw` can lay over a maze. Heat runs from 0 to 99."""
    paths = np.flatnonzero(open_sides(analysis.maze))
    return {
        "colour": rule_colour(analysis.rule),
        "heat": np.round(99 * np.sqrt(analysis.heat / analysis.heat.max())).astype(int).tolist(),
        "trapped": analysis.trapped_cells.tolist(),
        "unreached": np.setdiff1d(paths, analysis.reachable_cells).tolist(),
        "route": analysis.route.tolist(),
    }


def show_guests(
    analyses: Sequence[Analysis], key: str, view: str = "guests", parameter: str = "view"
) -> None:
    """One maze under each of its rules, side by side. The URL's `parameter` holds the view."""
    chosen = f"{key}_view"  # the component has the buttons, so the linked control shows nothing
    linked_choice(
        lambda *_, **__: st.session_state[chosen], "View", chosen, _VIEWS, view, parameter=parameter
    )
    maze = analyses[0].maze
    # Cells with the same open sides, and the same sides that lead nowhere, share their odds.
    shapes = 16 * open_sides(maze) + nowhere_sides(neighbours(maze))
    shapes, shape_of_cell = np.unique(shapes, return_inverse=True)
    panels = [
        overlay_data(analysis)
        | {
            "name": rule_name(analysis.rule),
            "odds": step_table(analysis.rule).odds[np.divmod(shapes, 16)].ravel().tolist(),
            "hottest": words.percent(float(analysis.heat.max())),
        }
        for analysis in analyses
    ]
    data = {
        "id": f"{hash(maze)} {[analysis.rule for analysis in analyses]}",
        "maze": maze_data(maze),
        "shapes": shape_of_cell.tolist(),
        "starts": start_states(maze).tolist(),
        "panels": panels,
        "views": _VIEWS,
        "view": st.session_state[chosen],
    }

    def choose() -> None:
        st.session_state[chosen] = st.session_state[key]["view"]

    mount(
        "shared/maze/guests.js", "shared/maze/guests.css", key=key, data=data, on_view_change=choose
    )
