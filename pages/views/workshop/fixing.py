"""The fixing section: the goal, proposals side by side, and advice and search behind them."""

import streamlit as st

from engine.maze import Analysis, Proposal
from engine.reports.fixes import goal_in_words
from engine.text import counted
from pages.shared.components import mount
from pages.shared.controls import linked_tabs, linked_toggle
from pages.shared.feedback import input_errors
from pages.shared.maze.drawing import changes_data, maze_data
from pages.views.workshop import advice, figures, search
from pages.views.workshop.goal import goal, goal_controls, goal_for, proposals_for
from pages.views.workshop.state import WORKSHOP, apply

_TABS = {"advice": "One hedge at a time", "search": "Search for a time"}


def show(now: Analysis) -> None:
    draft = WORKSHOP.get().project.draft
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**The goal:** {goal_in_words(goal())}.", width="stretch")
        with st.popover("Change", icon=":material/tune:"):
            goal_controls()
    # An empty place takes the last run's proposals away at once, so none outstays its maze.
    proposals = st.empty()
    more = st.expander("More ways to change it", key="more_ways", on_change="rerun")
    if more.open:
        with more:
            _more_ways(now, goal_for(draft, now).route)
    if goal().is_met_by(now):
        proposals.success("This maze meets the goal.", icon=":material/check_circle:")
        return
    with proposals, input_errors():
        found = proposals_for(draft, now)
        with st.container():
            _side_by_side(now, found)


def _side_by_side(now: Analysis, proposals: tuple[Proposal, ...]) -> None:
    last = proposals[-1]
    if last.changes == 0:
        st.warning("No change was found that helps. Try keeping less of the route.")
        return
    columns = st.columns(max(2, len(proposals)), gap="xsmall")
    for number, (column, proposal) in enumerate(zip(columns, proposals, strict=False)):
        with column.container(border=True, gap="xsmall", height="stretch"):
            _card(now, proposal, number, proposal is last)
    if not last.meets_goal:
        st.warning(
            "No fix was found that meets the goal, so the last is the nearest. "
            "Keeping less of the route may get there."
        )


def _card(now: Analysis, proposal: Proposal, number: int, is_last: bool) -> None:
    after, hedges = proposal.analysis, counted(proposal.changes, "hedge")
    badge = ":green-badge[Meets the goal]" if proposal.meets_goal else ":orange-badge[Nearest]"
    st.markdown(f"**{hedges}** {badge if is_last else ''}")
    data = changes_data(now.maze, proposal.maze) | {"maze": maze_data(now.maze)}
    mount(
        "views/workshop/proposal.js",
        "views/workshop/proposal.css",
        key=f"proposal {number}",
        data=data,
    )
    rows = {
        "Want to get out": map(figures.share_want_out, (now, after)),
        "Mean time": map(figures.mean_time, (now, after)),
        "Shortest route, in steps": (f"{each.route_steps or 'None'}" for each in (now, after)),
    }
    for name, (old, new) in rows.items():
        st.markdown(f":small[{name}]  \n{old} → **{new}**")
    st.button(
        "Apply",
        key=f"apply {number}",
        type="primary" if is_last else "secondary",
        width="stretch",
        on_click=apply,
        args=(now.maze, proposal.maze),
    )


def _more_ways(now: Analysis, route: float) -> None:
    tabs = linked_tabs("workshop_fix", _TABS, parameter="fix")
    is_free = linked_toggle(st.toggle, "Allow short cuts and shutting paths off", "short_cuts")
    for name, section in ("advice", advice), ("search", search):
        if tabs[name].open:
            with tabs[name], input_errors():
                section.show(now, None if is_free else route)
