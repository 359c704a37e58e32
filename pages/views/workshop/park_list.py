"""The mazes of a park, worst first."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from engine.maze import Analysis
from engine.reports.mazes import place_in_words
from engine.text import counted
from engine.work import part_of
from pages.shared.components import mount
from pages.shared.feedback import as_text, progress_bar
from pages.shared.maze.drawing import maze_data
from pages.views.workshop.figures import share_want_out
from pages.views.workshop.settings import Settings
from pages.views.workshop.state import WORKSHOP
from pages.views.workshop.work import Draft, Project, Workshop

_MOST_TILES_IN_THUMBNAIL = 2_000


@dataclass(frozen=True)
class Row:
    """A maze that guests can't use has no analysis."""

    draft: Draft
    as_opened: Analysis | None
    now: Analysis | None

    @property
    def needs_a_fix(self) -> bool:
        if self.now is None:
            return False
        return self.now.status == "traps" or self.now.share_want_out > 0.05


def worst_first(project: Project, settings: Settings) -> list[Row]:
    """In the order of the mazes as they were opened, so that an edit doesn't move them."""
    rows = []
    with progress_bar("Solving the park’s mazes") as progress:
        for index, draft in enumerate(project.drafts.values()):
            part = part_of(progress, index, len(project.drafts))
            mazes = draft.found.maze, draft.maze
            analyses = [
                settings.analyse(maze, part) if maze.is_complete else None for maze in mazes
            ]
            rows.append(Row(draft, *analyses))
    return sorted(rows, key=lambda row: -row.as_opened.share_want_out if row.as_opened else 1)


def show(workshop: Workshop, settings: Settings) -> None:
    project = workshop.project
    heading, cards = (
        st.container(horizontal=True, vertical_alignment="center"),
        st.container(gap=None),
    )
    with heading:
        rows = worst_first(project, settings)
    to_fix = [row for row in rows if row.needs_a_fix]
    heading.markdown(f"**{as_text(project.name)}**: {_verdict(rows, to_fix)}", width="stretch")
    with cards:
        data = {
            "project": project.key,
            "ride": project.ride,
            "answered": WORKSHOP.answered,
            "mazes": [_card(project, row) for row in rows],
        }
        mount("views/workshop/park_list.js", "views/workshop/park_list.css", key="park", data=data)


def _verdict(rows: list[Row], to_fix: list[Row]) -> str:
    used = sum(row.now is not None for row in rows)
    if not used:
        return "guests can’t use any of its mazes."
    if not to_fix:
        return "no maze needs a fix."
    return (
        f"{len(to_fix)} of {counted(used, 'maze')} {'needs' if len(to_fix) == 1 else 'need'} a fix."
    )


def _card(project: Project, row: Row) -> dict[str, Any]:
    maze, capacity = row.draft.maze, row.draft.found.capacity
    share = share_want_out(row.now) if row.now else ""
    if row.now and row.as_opened and row.draft.is_changed:
        share = f"{share_want_out(row.as_opened)} → {share}"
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
