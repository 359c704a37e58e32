"""Advice: single hedges to cut or grow, numbered on the editor."""

import streamlit as st

from engine.maze import Analysis
from engine.maze.optimise.advice import advise
from engine.reports import words
from engine.reports.fixes import from_to
from pages.shared import jobs
from pages.views.workshop import editor
from pages.views.workshop.figures import mean_time, share_want_out
from pages.views.workshop.state import apply


def show(now: Analysis, route: float | None) -> None:
    """`route` is the share of the shortest route to keep, or None to keep nothing."""
    advice = jobs.run(
        ("advice", now.maze, now.rule, now.energy, route),
        "Trying each hedge",
        lambda progress: advise(now, route, progress=progress),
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
    share = words.share(1 - analysis.escape_probability)
    return f"; {share} stay trapped" if analysis.status == "traps" else ""
