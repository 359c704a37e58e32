"""The mazes of a park: cards to choose from, the worst first, and a fix for all of them at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from engine.maze import Analysis, Proposal
from engine.reports.fixes import goal_in_words
from engine.reports.mazes import place_in_words
from engine.text import counted
from engine.work import part_of
from pages.shared.components import mount
from pages.shared.feedback import as_text, input_errors, progress_bar
from pages.shared.maze.drawing import maze_data
from pages.views.workshop import saving
from pages.views.workshop.figures import share_want_out
from pages.views.workshop.fixing import show_change
from pages.views.workshop.projects import Project, WorkingCopy, Workshop
from pages.views.workshop.settings import Settings, goal, goal_for, proposals_for
from pages.views.workshop.state import addressed, apply

_MOST_TILES_IN_THUMBNAIL = 2_000


class Row(NamedTuple):
    """One maze of a park. If guests can't use it, it has no analysis."""

    copy: WorkingCopy
    as_opened: Analysis | None
    now: Analysis | None

    @property
    def needs_a_fix(self) -> bool:
        return self.now is not None and not goal().is_met_by(self.now)


def show(workshop: Workshop, settings: Settings) -> None:
    project = workshop.project
    heading = st.container(horizontal=True, vertical_alignment="center")
    cards = st.container(gap="xsmall")
    rows = worst_first(project, settings)
    to_fix = [(row.copy, row.now) for row in rows if row.now and row.needs_a_fix]
    heading.markdown(f"**{as_text(project.name)}**: {_verdict(rows, len(to_fix))}", width="stretch")
    rides = [row for row in rows if row.as_opened]
    with cards:
        _show_cards(project, rides, "park")
        if scenery := [row for row in rows if not row.as_opened]:
            label = f"Scenery: {len(scenery)} with no entrance or exit"
            with st.expander(label, expanded=not rides, type="compact"):
                _show_cards(project, scenery, "scenery")
    if heading.button("Propose fixes for all", type="primary", disabled=not to_fix):
        _fixes_for_all(project, to_fix)


def _verdict(rows: list[Row], to_fix: int) -> str:
    used = sum(row.now is not None for row in rows)
    if not used:
        return "guests can’t use any of its mazes."
    if not to_fix:
        return "no maze needs a fix."
    return f"{to_fix} of {counted(used, 'maze')} {'needs' if to_fix == 1 else 'need'} a fix."


def _show_cards(project: Project, rows: list[Row], key: str) -> None:
    data = addressed(project) | {"mazes": [_card(project, row) for row in rows]}
    mount("views/workshop/park.js", "views/workshop/park.css", key=key, data=data)


def _card(project: Project, row: Row) -> dict[str, Any]:
    maze, capacity = row.copy.maze, row.copy.found.capacity
    share = share_want_out(row.now) if row.now else ""
    if row.as_opened and (before := share_want_out(row.as_opened)) != share:
        share = f"{before} → {share}"
    return {
        "ride": row.copy.found.ride,
        "name": project.name_of(row.copy),
        "place": place_in_words(maze),
        "maze": maze_data(maze) if maze.tile_count <= _MOST_TILES_IN_THUMBNAIL else None,
        "size": counted(maze.tile_count, "tile") + f", holds {capacity}" * bool(capacity),
        "share": share.replace("under ", "<").replace("over ", ">"),
        "needsFix": row.needs_a_fix,
        "traps": row.now is not None and row.now.status == "traps",
    }


def worst_first(project: Project, settings: Settings) -> list[Row]:
    """The mazes by their figures as they were opened, so that an edit doesn't move them."""
    rows, copies = [], project.copies.values()
    with progress_bar("Solving the park’s mazes") as progress:
        for index, copy in enumerate(copies):
            solve = partial(settings.analyse, progress=part_of(progress, index, len(copies)))
            mazes = copy.found.maze, copy.maze
            rows.append(Row(copy, *(solve(maze) if maze.is_complete else None for maze in mazes)))
    return sorted(rows, key=_badness, reverse=True)


def _badness(row: Row) -> tuple[float, ...]:
    """A sort key: traps first and scenery last. Between equal shares, more steps are worse."""
    if (opened := row.as_opened) is None:
        return ()
    share = round(opened.share_want_out, 4)  # as finely as it is ever shown
    return opened.status == "traps", share, opened.log10_steps_inside


@st.dialog("Fixes for the whole park", width="large", on_dismiss="rerun")
def _fixes_for_all(project: Project, mazes: Sequence[tuple[WorkingCopy, Analysis]]) -> None:
    """Propose the most thorough fix for each maze, and show it as soon as it is found."""
    st.markdown(f"**The goal:** {goal_in_words(goal())}. A fix costs no excitement.")
    top, cards = st.container(), st.container(key="park_fixes")
    fixes: list[tuple[WorkingCopy, Proposal]] = []
    with top, progress_bar(f"Looking for fixes for {counted(len(mazes), 'maze')}") as progress:
        for index, (copy, now) in enumerate(mazes):
            with cards.container(border=True, gap="xsmall", height="stretch"), input_errors():
                st.markdown(f"**{as_text(project.name_of(copy))}**")
                part = part_of(progress, index, len(mazes))
                proposal = proposals_for(now, goal_for(copy, now), part)[-1]
                if proposal.changes:
                    show_change(now, proposal, f"fix of ride {copy.found.ride}", is_best=True)
                    fixes.append((copy, proposal))
                else:
                    st.warning("No change was found that helps.")
    if fixes:
        label = "Apply the fix" if len(fixes) == 1 else f"Apply all {len(fixes)} fixes"
        if top.button(label, type="primary", on_click=_apply, args=(project, fixes)):
            st.rerun()


def _apply(project: Project, fixes: Sequence[tuple[WorkingCopy, Proposal]]) -> None:
    for copy, proposal in fixes:
        apply(copy.maze, proposal.maze, copy.found.ride)
    if project.source == "park":
        st.session_state[saving.MENU] = True  # opens it
