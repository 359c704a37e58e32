"""Advice and search, each of which changes the maze on the bench."""

import math
from typing import Any

import streamlit as st

from engine.inputs import MAX_SEED
from engine.maze import Analysis, Maze
from engine.maze.optimise.advice import Change, advise
from engine.maze.optimise.hedging import without_traps
from engine.maze.optimise.search import SearchResult, reaches, search_slowest, search_target
from engine.reports import words
from engine.text import counted
from pages.shared import jobs
from pages.shared.feedback import input_errors, progress_bar
from pages.shared.maze.solving import analysis_of
from pages.views.workshop import editor, state
from pages.views.workshop.figures import mean_time, share_trapped, share_want_out

_GOALS = "A mean time", "The slowest maze"
_EFFORTS = {"Quick": 1, "Longer": 4, "Longest": 16}


def show(analysis: Analysis) -> None:
    advice, search = st.tabs(["Advice", "Search"], key="fix", on_change="rerun")
    if advice.open:
        with advice:
            editor.mark(analysis.maze, [change.side for change in show_advice(analysis)])
    if search.open:
        with search:
            show_search(analysis.maze, analysis.rule)


def show_advice(analysis: Analysis) -> tuple[Change, ...]:
    """Returns the changes, for marking on the maze by their numbers."""
    maze, rule = analysis.maze, analysis.rule
    advice = jobs.run(
        ("advice", maze, rule),
        "Trying changes",
        lambda progress: advise(maze, rule, progress=progress),
    )
    for number, change in enumerate(advice.changes, 1):
        after = analysis_of(change.apply(maze), rule)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.button(
                f"{'Grow' if change.grows else 'Cut'} {number}",
                key=f"advice {change.side} {change.grows}",
                on_click=state.apply,
                args=(maze, change.apply(maze)),
                width=85,
            )
            st.markdown(
                f"**{gain_in_words(analysis, after)}**  \n"
                f":small[Mean time {mean_time(after)}; {share_want_out(after)} want to get out]",
                width="stretch",
            )
    if not advice.changes:
        with input_errors():
            without_traps(maze, rule)  # refuses a maze that no hedges can mend
            st.info("No single change that was tried helps. Search can change several at once.")
    tried = "all" if advice.tried == advice.possible else f"the {advice.tried:,} most promising of"
    st.caption(
        f"Tried {tried} {advice.possible:,} single changes, each solved exactly. "
        "The numbers mark the best on the maze."
    )
    return advice.changes


def gain_in_words(before: Analysis, after: Analysis) -> str:
    if after.log10_mean_steps is None:
        return f"Only {share_trapped(after.escape_probability)} stay trapped"
    if before.log10_mean_steps is None:
        return "Every guest gets out"
    gain = before.log10_mean_steps - after.log10_mean_steps
    saved = words.share(1 - 10**-gain) if gain < 1 else f"{words.number(gain)} times"
    old, new = words.number(before.log10_mean_steps), words.number(after.log10_mean_steps)
    return f"{saved} fewer steps: {old} → {new}"


def show_search(maze: Maze, rule: str) -> None:
    goal = st.radio("Look for", _GOALS, horizontal=True, **_kept("goal"))
    with st.container(horizontal=True):
        minutes = None
        if goal == _GOALS[0]:
            minutes = st.number_input("Minutes", 0.1, 1e6, 2.0, 0.5, "%g", **_kept("minutes", 110))
        effort = _EFFORTS[st.selectbox("Effort", list(_EFFORTS), **_kept("effort", 120))]
        seed = st.number_input("Search seed", 0, MAX_SEED, 1, **_kept("seed", 110))
    start = st.button("Start the search", type="primary", icon=":material/search:")
    st.caption("Tiles and gates stay where they are, and every guest gets out. You can undo it.")
    if start:
        with input_errors():
            result = _search(maze, rule, minutes, seed, effort)
            report = _report(result, analysis_of(result.maze, rule), minutes)
            st.session_state["searched"] = (result.maze, rule), report
            state.apply(maze, result.maze)
            st.rerun()
    elif (last := st.session_state.get("searched")) and last[0] == (maze, rule):
        st.info(last[1])


def _kept(name: str, width: int | str = "content") -> dict[str, Any]:
    """Options for a control that keeps its value while its tab is shut."""
    return {"key": f"search_{name}", "persist_state": "session", "width": width}


def _search(maze: Maze, rule: str, minutes: float | None, seed: int, effort: int) -> SearchResult:
    with progress_bar("Trying mazes") as progress:
        st.button("Stop")  # as any control would, by running the page again
        if minutes is None:
            return search_slowest(maze, rule, seed, effort, progress)
        ticks = minutes * 10**words.MINUTE
        return search_target(maze, rule, ticks, seed, effort=effort, progress=progress)


def _report(result: SearchResult, analysis: Analysis, minutes: float | None) -> str:
    hedges = counted(result.changes, "hedge")
    found = f"a mean time of **{mean_time(analysis)}**, with {hedges} changed"
    if minutes is None:
        return f"The slowest of {result.trials:,} mazes tried has {found}. A slower one may exist."
    if reaches(math.log10(minutes) + words.MINUTE - (analysis.log10_mean_ticks or 0.0)):
        return f"On target: {found}."
    return f"The target was not reached. The nearest of {result.trials:,} mazes tried has {found}."
