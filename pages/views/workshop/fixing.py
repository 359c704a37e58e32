"""The fixing section: the goal, proposals side by side, and advice and search behind them."""

import streamlit as st

from engine.maze import Analysis, Proposal
from engine.reports.fixes import damage_in_words, from_to, goal_in_words
from engine.text import counted
from pages.shared.components import mount
from pages.shared.controls import linked_tabs, linked_toggle
from pages.shared.feedback import input_errors
from pages.shared.maze.drawing import changes_data, maze_data
from pages.views.workshop import advice, search
from pages.views.workshop.figures import mean_time, share_want_out
from pages.views.workshop.goal import as_opened, goal, goal_controls, goal_for, proposals_for
from pages.views.workshop.state import WORKSHOP, apply

_TABS = {"advice": "One hedge at a time", "search": "Search for a time"}


def show(now: Analysis) -> None:
    """The whole section, for the maze on show."""
    draft = WORKSHOP.get().project.draft
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**The goal:** {goal_in_words(goal())}.", width="stretch")
        with st.popover("Change", icon=":material/tune:"):
            goal_controls()
    # An empty place takes the last run's proposals away at once, so none outstays its maze.
    proposals = st.empty()
    st.session_state.setdefault("more_ways", "fix" in st.query_params)  # a link to one of its tabs
    more = st.expander("More ways to change it", key="more_ways", on_change="rerun")
    if more.open:
        with more:
            _more_ways(now, goal_for(draft, now).route)
    with proposals, input_errors():
        if not goal().is_met_by(now):
            _side_by_side(now, proposals_for(draft, now))
        elif damage := damage_in_words(as_opened(draft, now), now, goal()):
            st.warning(f"Few enough guests want to get out of this maze, but {damage}.")
        else:
            st.success("This maze meets the goal.", icon=":material/check_circle:")


def _side_by_side(now: Analysis, proposals: tuple[Proposal, ...]) -> None:
    last = proposals[-1]
    if last.changes == 0:
        st.warning("No change was found that helps. Try keeping less of the route.")
        return
    with st.container(gap="xsmall"):
        if not last.meets_goal:
            st.warning("No fix was found that meets the goal. Try keeping less of the route.")
        columns = st.columns(max(2, len(proposals)), gap="xsmall")  # a lone card is no banner
        for number, proposal in enumerate(proposals):
            with columns[number].container(border=True, gap="xsmall", height="stretch"):
                _card(now, proposal, number, proposal is last)


def _card(now: Analysis, proposal: Proposal, number: int, is_last: bool) -> None:
    after, hedges = proposal.analysis, counted(proposal.changes, "hedge")
    badge = ":green-badge[Meets the goal]" if proposal.meets_goal else ":orange-badge[Nearest]"
    st.markdown(
        f"**{hedges}** {badge if is_last else ''}  \n"
        f":small[Want out:] {share_want_out(now)} → **{share_want_out(after)}**"
    )
    data = changes_data(now.maze, proposal.maze) | {"maze": maze_data(now.maze)}
    files = "views/workshop/proposal.js", "views/workshop/proposal.css"
    mount(*files, key=f"proposal {number}", data=data)
    st.button(
        "Apply",
        key=f"apply {number}",
        type="primary" if is_last else "secondary",
        width="stretch",
        on_click=apply,
        args=(now.maze, proposal.maze),
    )
    times, routes = (from_to(figure(now), figure(after)) for figure in (mean_time, _route))
    st.caption(f"Mean: {times}  \nRoute: {routes}")


def _route(analysis: Analysis) -> str:
    return counted(analysis.route_steps, "step") if analysis.route_steps else "None"


def _more_ways(now: Analysis, route: float) -> None:
    tabs = linked_tabs("workshop_fix", _TABS, parameter="fix")
    is_free = linked_toggle(st.toggle, "Allow short cuts and shutting paths off", "short_cuts")
    for name, section in ("advice", advice), ("search", search):
        if tabs[name].open:
            with tabs[name], input_errors():
                section.show(now, None if is_free else route)
