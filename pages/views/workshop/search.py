"""The search for a mean time or for the slowest maze, whose result goes straight to the editor."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from engine.inputs import MAX_SEED, InputError
from engine.maze import Analysis, Maze
from engine.maze.markov.clock import Energy
from engine.maze.optimise.search import SearchResult, reaches, search_slowest, search_target
from engine.reports import words
from engine.reports.fixes import damage_in_words
from engine.text import counted
from engine.work import Progress
from pages.shared import jobs
from pages.shared.state import PageState
from pages.views.workshop.figures import mean_time
from pages.views.workshop.goal import goal
from pages.views.workshop.state import apply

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
    effort: int
    seed: int


_REPORTS = PageState[dict[_Search, str]]("workshop_search", dict)
"""What the latest search found, for as long as its result and its settings are on show."""


def show(now: Analysis, route: float | None) -> None:
    """`route` is the share of the shortest route to keep, or None to keep nothing."""
    aim = st.radio("Look for", _AIMS, horizontal=True, **_kept("aim"))
    with st.container(horizontal=True):
        # Not a number input, which would hand over its last good value in place of a bad one.
        typed = st.text_input("Minutes", "2", **_kept("minutes", 110)) if aim == _AIMS[0] else None
        effort = _EFFORTS[st.selectbox("Effort", list(_EFFORTS), **_kept("effort", 120))]
        seed = st.number_input("Seed", 0, MAX_SEED, 1, **_kept("seed", 110))
    is_started = st.button("Start the search", icon=":material/search:")
    st.caption("Tiles and gates stay where they are, and every guest gets out. You can undo it.")
    ticks = None if typed is None else _read_minutes(typed) * 10**words.MINUTE
    search = _Search(now.maze, now.rule, now.energy, ticks, route, effort, seed)
    if is_started:
        st.button("Stop")  # as any control would, by running the page again
        result = jobs.run(search, "Trying mazes", lambda progress: _run(search, now, progress))
        _REPORTS.set({_report_key(search, result.change.maze): _report(now, result, ticks)})
        apply(now.maze, result.change.maze)
        st.rerun()
    elif report := _REPORTS.get().get(_report_key(search, now.maze)):
        st.info(report)


def _kept(name: str, width: int | str = "content") -> dict[str, Any]:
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
    """It says only whether the route is kept, since the share to keep changes with the maze."""
    return replace(search, maze=maze, route=None if search.route is None else 1.0)


def _run(search: _Search, now: Analysis, progress: Progress) -> SearchResult:
    if search.ticks is None:
        return search_slowest(now, search.seed, search.effort, False, progress)
    return search_target(
        now, search.ticks, search.seed, search.route, search.effort, False, progress
    )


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
