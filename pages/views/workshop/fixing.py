"""The fixing section: the goal, proposals side by side, and advice and search behind them."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.maze import Analysis, Maze, Proposal
from engine.maze.markov.clock import Energy
from engine.maze.optimise.advice import advise
from engine.maze.optimise.search import SearchResult, reaches, search_slowest, search_target
from engine.reports.fixes import damage_in_words, from_to, goal_in_words
from engine.reports.mazes import share_of_guests
from engine.reports.times import MINUTE
from engine.text import counted
from engine.work import Progress
from pages.shared import jobs
from pages.shared.controls import linked_tabs, linked_toggle
from pages.shared.feedback import input_errors
from pages.shared.state import PageState
from pages.views.workshop import editor
from pages.views.workshop.figures import mean_time, share_want_out, shortest_route
from pages.views.workshop.settings import as_opened, goal, goal_controls, goal_for, proposals_for
from pages.views.workshop.state import WORKSHOP, apply

_TABS = {"advice": "One hedge at a time", "search": "Search for a time"}
_AIMS = "A mean time", "The slowest maze"
_EFFORTS = {"Quick": 1, "Longer": 4, "Longest": 16}
_LEAST_MINUTES, _MOST_MINUTES = 0.1, 10**6


@dataclass(frozen=True)
class _Search:
    """A maze and all the settings. With no `ticks`, it is for the slowest maze."""

    maze: Maze
    rule: str
    energy: Energy
    ticks: float | None
    route: float | None
    has_guests: bool
    effort: int
    seed: int


_REPORTS = PageState[dict[_Search, str]]("workshop_search", dict)
"""What the latest search found, for as long as its result and its settings are on show."""


def show(now: Analysis) -> None:
    """The whole section, for the maze on show."""
    project = WORKSHOP.get().project
    draft = project.draft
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
            _more_ways(now, goal_for(draft, now).route, project.has_guests)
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
    editor.show_changes(now.maze, proposal.maze, f"proposal {number}")
    st.button(
        "Apply",
        key=f"apply {number}",
        type="primary" if is_last else "secondary",
        width="stretch",
        on_click=apply,
        args=(now.maze, proposal.maze),
    )
    times, routes = (from_to(figure(now), figure(after)) for figure in (mean_time, shortest_route))
    st.caption(f"Mean: {times}  \nRoute: {routes}")


def _more_ways(now: Analysis, route: float, has_guests: bool) -> None:
    """Advice and search. They keep this share of the shortest route, unless that is turned off."""
    tabs = linked_tabs("workshop_fix", _TABS, parameter="fix")
    label = "Allow short cuts" if has_guests else "Allow short cuts and shutting paths off"
    is_free = linked_toggle(st.toggle, label, "short_cuts")
    for name, show_tab in ("advice", _advice), ("search", _search):
        if tabs[name].open:
            with tabs[name], input_errors():
                show_tab(now, None if is_free else route, has_guests)


def _advice(now: Analysis, route: float | None, has_guests: bool) -> None:
    """Single hedges to cut or grow, numbered on the editor."""
    advice = jobs.run(
        ("advice", now.maze, now.rule, now.energy, route, has_guests),
        "Trying each hedge",
        lambda progress: advise(now, route, has_guests, progress=progress),
    )
    for number, change in enumerate(advice.changes, 1):
        after = change.analysis
        times = from_to(mean_time(now), mean_time(after))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(
                f"{'Cut' if change.cut else 'Grow'} at {number}",
                key=f"advice {number}",
                on_click=apply,
                args=(now.maze, change.maze),
                width=105,
            )
            st.markdown(
                f"Want to get out: {share_want_out(now)} → **{share_want_out(after)}**  \n"
                f":small[Mean time: {times}{_trapped(after)}]",
                width="stretch",
            )
    tried = "all" if advice.tried == advice.possible else f"the {advice.tried:,} likeliest of"
    found = "The numbers mark the best on the maze." if advice.changes else "None helps much."
    st.caption(f"Tried {tried} {advice.possible:,} single changes. {found}")
    editor.mark(now.maze, [(*change.cut, *change.grown)[0] for change in advice.changes])


def _trapped(analysis: Analysis) -> str:
    share = share_of_guests(1 - analysis.escape_probability)
    return f"; {share} stay trapped" if analysis.status == "traps" else ""


def _search(now: Analysis, route: float | None, has_guests: bool) -> None:
    """The search for a mean time or the slowest maze, whose result goes straight to the editor."""
    aim = st.radio("Look for", _AIMS, horizontal=True, **_lasting("aim"))
    with st.container(horizontal=True):
        # Not a number input, which would hand over its last good value in place of a bad one.
        typed = (
            st.text_input("Minutes", "2", **_lasting("minutes", 110)) if aim == _AIMS[0] else None
        )
        effort = _EFFORTS[st.selectbox("Effort", list(_EFFORTS), **_lasting("effort", 120))]
        seed = st.number_input("Seed", 0, MAX_SEED, 1, **_lasting("seed", 110))
    is_started = st.button("Start the search", icon=":material/search:")
    st.caption("Tiles and gates stay where they are, and every guest gets out. You can undo it.")
    ticks = None if typed is None else _read_minutes(typed) * 10**MINUTE
    search = _Search(now.maze, now.rule, now.energy, ticks, route, has_guests, effort, seed)
    if is_started:
        st.button("Stop")  # as any control would, by running the page again
        result = jobs.run(search, "Trying mazes", lambda progress: _run(search, now, progress))
        _REPORTS.set({_report_key(search, result.change.maze): _report(now, result, ticks)})
        apply(now.maze, result.change.maze)
        st.rerun()
    elif report := _REPORTS.get().get(_report_key(search, now.maze)):
        st.info(report)


def _lasting(name: str, width: int | str = "content") -> dict[str, Any]:
    """Options for a control that keeps its value while its tab is shut."""
    return {"key": f"search_{name}", "persist_state": "session", "width": width}


def _read_minutes(typed: str) -> float:
    minutes = math.nan
    with suppress(ValueError):
        minutes = float(typed)
    if not _LEAST_MINUTES <= minutes <= _MOST_MINUTES:
        raise InputError(
            f"Give the minutes as a number from {_LEAST_MINUTES} to a million, such as 2.5."
        )
    return minutes


def _report_key(search: _Search, maze: Maze) -> _Search:
    """The search for this maze, with only whether the route is kept: the share changes with it."""
    return replace(search, maze=maze, route=None if search.route is None else 1.0)


def _run(search: _Search, now: Analysis, progress: Progress) -> SearchResult:
    options = search.effort, search.has_guests, progress
    if search.ticks is None:
        return search_slowest(now, search.seed, *options)
    return search_target(now, search.ticks, search.seed, search.route, *options)


def _report(before: Analysis, result: SearchResult, ticks: float | None) -> str:
    damage = damage_in_words(before, result.change.analysis, goal())
    outcome = _outcome(result, ticks)
    return f"{outcome} But {damage}." if damage else outcome


def _outcome(result: SearchResult, ticks: float | None) -> str:
    after, hedges = result.change.analysis, counted(result.change.changes, "hedge")
    found = f"a mean time of **{mean_time(after)}**, with {hedges} changed"
    if ticks is None:
        return f"The slowest of {result.trials:,} mazes tried has {found}. A slower one may exist."
    if reaches(after, ticks):
        return f"On target: {found}."
    return f"The target was not reached. The nearest of {result.trials:,} mazes tried has {found}."
