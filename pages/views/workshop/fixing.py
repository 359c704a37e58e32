"""The fixing section: the goal, proposals side by side, and advice and search behind them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.maze import Analysis, Maze, Proposal
from engine.maze.editing import changed_sides
from engine.maze.optimise.advice import advise
from engine.maze.optimise.changes import Change
from engine.maze.optimise.search import SearchResult, reaches, search_slowest, search_target
from engine.reports.fixes import damage_in_words, from_to, goal_in_words
from engine.reports.mazes import share_of_guests
from engine.reports.times import MINUTE
from engine.text import counted
from pages.shared.components import mount
from pages.shared.controls import linked_tabs, linked_toggle
from pages.shared.feedback import input_errors
from pages.shared.jobs import solved
from pages.shared.maze.drawing import maze_data
from pages.shared.state import PageState
from pages.views.workshop.figures import mean_time, share_want_out, shortest_route
from pages.views.workshop.settings import as_opened, goal, goal_controls, goal_for, proposals_for
from pages.views.workshop.state import WORKSHOP, apply

_TABS = {"advice": "One hedge at a time", "search": "Search for a time"}
_AIMS = "A mean time", "The slowest maze"
_EFFORTS = {"Quick": 1, "Longer": 4, "Longest": 16}
_LEAST_MINUTES, _MOST_MINUTES = 0.1, 10**6

_REPORTS = PageState[dict[object, str]]("workshop_search", dict)
"""What the latest search found, for as long as its result and its settings are on show."""


def show(now: Analysis) -> None:
    """The whole section, for the maze on show."""
    project = WORKSHOP.get().project
    copy = project.copy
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
            _more_ways(now, goal_for(copy, now).route, project.has_guests)
    else:
        st.query_params.pop("fix", None)
    with proposals, input_errors():
        if not goal().is_met_by(now):
            _proposals(now, proposals_for(now, goal_for(copy, now)))
        elif damage := damage_in_words(as_opened(copy, now), now, goal()):
            st.warning(f"Few enough guests want to get out of this maze, but {damage}.")
        else:
            st.success("This maze meets the goal.", icon=":material/check_circle:")


def _proposals(now: Analysis, proposals: tuple[Proposal, ...]) -> None:
    if proposals[-1].changes == 0:
        st.warning("No change was found that helps. Try keeping less of the route.")
        return
    with st.container(gap="xsmall"):
        if not proposals[-1].meets_goal:
            st.warning("No fix was found that meets the goal. Try keeping less of the route.")
        _side_by_side(now, proposals, "proposal", best=proposals[-1])


def _side_by_side(now: Analysis, changes: Sequence[Change], key: str, best: Change | None) -> None:
    columns = st.columns(max(2, len(changes)), gap="xsmall")  # a lone card is no banner
    for number, change in enumerate(changes):
        with columns[number].container(border=True, gap="xsmall", height="stretch"):
            show_change(now, change, f"{key} {number}", change is best)
            kind: Any = "primary" if change is best else "secondary"
            applying = partial(apply, now.maze, change.maze)
            st.button(
                "Apply", f"apply {key} {number}", on_click=applying, type=kind, width="stretch"
            )


def show_change(now: Analysis, change: Change, key: str, is_best: bool) -> None:
    """The inside of a card: the hedges to change, and what that does to the figures."""
    after, hedges = change.analysis, counted(change.changes, "hedge")
    badge = ":green-badge[Meets the goal]" if goal().is_met_by(after) else ":orange-badge[Nearest]"
    st.markdown(
        f"**{hedges}** {badge * is_best}  \n"
        f":small[Want out:] {share_want_out(now)} → **{share_want_out(after)}**"
    )
    draw_changes(now.maze, change.maze, key)
    marks = {
        ":red[:material/close:] Cut": change.cut,
        ":blue[:material/remove:] Grow": change.grown,
    }
    st.markdown("\u2003".join(f":small[{mark} {len(of)}]" for mark, of in marks.items() if of))
    times, routes = (from_to(figure(now), figure(after)) for figure in (mean_time, shortest_route))
    trapped = f"  \n{share_of_guests(1 - after.escape_probability)} stay trapped"
    st.caption(f"Mean: {times}  \nRoute: {routes}" + trapped * (after.status == "traps"))


def draw_changes(before: Maze, after: Maze, key: str, **sheet: object) -> None:
    """A maze with the hedges to cut and to grow. A sheet to save has a `title` and `fileName`."""
    cut, grown = changed_sides(before, after)
    data = {"maze": maze_data(after if sheet else before), "cut": cut, "grown": grown, **sheet}
    mount("views/workshop/changes.js", key=key, data=data)


def _more_ways(now: Analysis, route: float, has_guests: bool) -> None:
    """Advice and search. They keep this share of the shortest route, unless that is turned off."""
    tabs = linked_tabs("workshop_fix", _TABS, parameter="fix")
    st.query_params.setdefault("fix", "advice")  # even the first tab is named, to open the section
    label = "Allow short cuts" if has_guests else "Allow short cuts and shutting paths off"
    is_free = linked_toggle(st.toggle, label, "short_cuts")
    for name, show_tab in ("advice", _advice), ("search", _search):
        if tabs[name].open:
            with tabs[name], input_errors():
                show_tab(now, None if is_free else route, has_guests)


def _advice(now: Analysis, route: float | None, has_guests: bool) -> None:
    """Single hedges to cut or grow."""
    advice = solved("Trying each hedge", partial(advise, now, route, has_guests))
    _side_by_side(now, advice.changes, "advice", best=None)
    tried = "all" if advice.tried == advice.possible else f"the {advice.tried:,} likeliest of"
    found = "These help most." if advice.changes else "None helps much."
    st.caption(f"Tried {tried} {advice.possible:,} single changes. {found}")


def _search(now: Analysis, route: float | None, has_guests: bool) -> None:
    """The search for a mean time or the slowest maze, whose result goes straight to the editor."""
    has_target = st.radio("Look for", _AIMS, horizontal=True, **_lasting("aim")) == _AIMS[0]
    with st.container(horizontal=True):
        # Not a number input, which would hand over its last good value in place of a bad one.
        typed = st.text_input("Minutes", "2", **_lasting("minutes", 110)) if has_target else None
        effort = _EFFORTS[st.selectbox("Effort", list(_EFFORTS), **_lasting("effort", 120))]
        seed = st.number_input("Seed", 0, MAX_SEED, 1, **_lasting("seed", 110))
    is_started = st.button("Start the search", icon=":material/search:")
    st.caption("Tiles and gates stay where they are, and every guest gets out. You can undo it.")
    ticks = None if typed is None else _read_minutes(typed) * 10**MINUTE
    # The share of the route to keep changes with the maze, so a report goes only by whether it is.
    settings = now.rule, now.energy, ticks, route is None, has_guests, effort, seed
    search = partial(search_slowest, now, seed, effort, has_guests)
    if ticks is not None:
        search = partial(search_target, now, ticks, seed, route, effort, has_guests)
    if is_started:
        st.button("Stop")  # as any control would, by running the page again
        result = solved("Trying mazes", search)
        apply(now.maze, result.change.maze)
        _REPORTS.rerun_with({(result.change.maze, settings): _report(now, result, ticks)})
    elif report := _REPORTS.get().get((now.maze, settings)):
        st.info(report)


def _lasting(name: str, width: int | str = "content") -> dict[str, Any]:
    """Options for a control that keeps its value while its tab is shut."""
    return {"key": f"search_{name}", "persist_state": "session", "width": width}


def _read_minutes(typed: str) -> float:
    with suppress(ValueError):
        if _LEAST_MINUTES <= float(typed) <= _MOST_MINUTES:
            return float(typed)
    raise InputError(
        f"Give the minutes as a number from {_LEAST_MINUTES} to a million, such as 2.5."
    )


def _report(before: Analysis, result: SearchResult, ticks: float | None) -> str:
    after, hedges = result.change.analysis, counted(result.change.changes, "hedge")
    found = f"a mean time of **{mean_time(after)}**, with {hedges} changed"
    tried = f"{result.trials:,} mazes tried"
    if ticks is None:
        outcome = f"The slowest of {tried} has {found}. A slower one may exist."
    elif reaches(after, ticks):
        outcome = f"On target: {found}."
    else:
        outcome = f"The target was not reached. The nearest of {tried} has {found}."
    damage = damage_in_words(before, after, goal())
    return f"{outcome} But {damage}." if damage else outcome
