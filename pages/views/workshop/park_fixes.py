"""A fix for each maze of a park that needs one, proposed and applied all at once."""

from collections.abc import Sequence

import streamlit as st

from engine.maze import Analysis, Proposal
from engine.reports.fixes import goal_in_words
from engine.text import counted
from engine.work import part_of
from pages.shared.components import mount
from pages.shared.feedback import as_text, input_errors, progress_bar
from pages.shared.maze.drawing import changes_data, maze_data
from pages.views.workshop import saving, state
from pages.views.workshop.figures import share_want_out
from pages.views.workshop.goal import goal, proposals_for
from pages.views.workshop.projects import Draft, Project


@st.dialog("Fixes for the whole park", width="large", on_dismiss="rerun")
def show(project: Project, mazes: Sequence[tuple[Draft, Analysis]]) -> None:
    """Each maze gets its most thorough proposal, which is shown as soon as it is found."""
    st.markdown(f"**The goal:** {goal_in_words(goal())}. A fix costs no excitement.")
    top, cards = st.container(), st.container(key="park_fixes")
    fixes: list[tuple[Draft, Proposal]] = []
    with top, progress_bar(f"Looking for fixes for {counted(len(mazes), 'maze')}") as progress:
        for index, (draft, now) in enumerate(mazes):
            with cards.container(border=True, gap="xsmall", height="stretch"), input_errors():
                st.markdown(f"**{as_text(project.name_of(draft))}**")
                proposal = proposals_for(draft, now, part_of(progress, index, len(mazes)))[-1]
                _show_proposal(draft, now, proposal)
                if proposal.changes:
                    fixes.append((draft, proposal))
    if fixes:
        label = "Apply the fix" if len(fixes) == 1 else f"Apply all {len(fixes)} fixes"
        if top.button(label, type="primary", on_click=_apply, args=(project, fixes)):
            st.rerun()


def _show_proposal(draft: Draft, now: Analysis, proposal: Proposal) -> None:
    if not proposal.changes:
        st.warning("No change was found that helps.")
        return
    badge = "" if proposal.meets_goal else " :orange-badge[Nearest to the goal]"
    st.markdown(f"{share_want_out(now)} → **{share_want_out(proposal.analysis)}** want out{badge}")
    mount(
        "views/workshop/proposal.js",
        "views/workshop/proposal.css",
        key=f"fix of ride {draft.found.ride}",
        data=changes_data(now.maze, proposal.maze) | {"maze": maze_data(now.maze)},
    )


def _apply(project: Project, fixes: Sequence[tuple[Draft, Proposal]]) -> None:
    for draft, proposal in fixes:
        state.apply(draft.maze, proposal.maze, draft.found.ride)
    if project.source == "park":
        saving.open_menu()
