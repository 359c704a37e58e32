"""The list of a park's mazes, as cards to choose from."""

from typing import Any

import streamlit as st

from engine.reports.mazes import place_in_words
from engine.text import counted
from pages.shared.components import mount
from pages.shared.feedback import as_text
from pages.shared.maze.drawing import maze_data
from pages.views.workshop import park_fixes
from pages.views.workshop.figures import share_want_out
from pages.views.workshop.projects import Project, Workshop
from pages.views.workshop.ranking import Row, worst_first
from pages.views.workshop.settings import Settings
from pages.views.workshop.state import WORKSHOP

_MOST_TILES_IN_THUMBNAIL = 2_000


def show(workshop: Workshop, settings: Settings) -> None:
    project = workshop.project
    heading, cards = st.container(horizontal=True, vertical_alignment="center"), st.container()
    rows = worst_first(project, settings)
    to_fix = [(row.draft, row.now) for row in rows if row.now and row.needs_a_fix]
    heading.markdown(f"**{as_text(project.name)}**: {_verdict(rows, len(to_fix))}", width="stretch")
    data = {
        "project": project.key,
        "ride": project.ride,
        "answered": WORKSHOP.answered,
        "mazes": [_card(project, row) for row in rows],
    }
    with cards:
        mount("views/workshop/park_list.js", "views/workshop/park_list.css", key="park", data=data)
    if heading.button("Propose fixes for all", type="primary", disabled=not to_fix):
        park_fixes.show(project, to_fix)


def _verdict(rows: list[Row], to_fix: int) -> str:
    used = sum(row.now is not None for row in rows)
    if not used:
        return "guests can’t use any of its mazes."
    if not to_fix:
        return "no maze needs a fix."
    return f"{to_fix} of {counted(used, 'maze')} {'needs' if to_fix == 1 else 'need'} a fix."


def _card(project: Project, row: Row) -> dict[str, Any]:
    maze, capacity = row.draft.maze, row.draft.found.capacity
    share = share_want_out(row.now) if row.now else ""
    if row.as_opened and (before := share_want_out(row.as_opened)) != share:
        share = f"{before} → {share}"
    return {
        "ride": row.draft.found.ride,
        "name": project.name_of(row.draft),
        "place": place_in_words(maze),
        "maze": maze_data(maze) if maze.tile_count <= _MOST_TILES_IN_THUMBNAIL else None,
        "size": counted(maze.tile_count, "tile") + f", holds {capacity}" * bool(capacity),
        "share": share.replace("under ", "<").replace("over ", ">"),
        "needsFix": row.needs_a_fix,
        "traps": row.now is not None and row.now.status == "traps",
        "isScenery": row.as_opened is None,
    }
