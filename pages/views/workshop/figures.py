"""What a maze does to its guests in the player's game, and what the game makes of it."""

import math

import streamlit as st

from engine.maze import Analysis, Maze
from engine.maze.formats.found import USUAL_CAPACITY
from engine.maze.markov.clock import TICKS_A_SECOND, UNHAPPY_TICKS, WANT_OUT_TICKS
from engine.maze.ratings import MOST_SCENERY_BONUS, ratings
from engine.reports import words
from engine.reports.mazes import basis
from engine.text import counted
from pages.shared.controls import linked_number, linked_tabs
from pages.shared.maze.charts import share_out_chart
from pages.shared.maze.drawing import show_guests
from pages.shared.style import show_chart
from pages.views.workshop.work import Draft

_CAPACITIES = range(1, 256)
_TABS = {"figures": "Figures", "guests": "Guests walking", "time": "Over time"}


def in_words(analysis: Analysis, as_opened: Analysis | None) -> str:
    """The answer. Its forms are about as long, so that an edit doesn't move the editor below."""
    if analysis.status == "traps":
        trapped = share_trapped(analysis.escape_probability).capitalize()
        return (
            f"**{trapped}** of guests never get out of this maze, however long they keep walking."
        )
    share = share_want_out(analysis).capitalize()
    was = f" (it was {share_want_out(as_opened)})" if as_opened else ""
    return (
        f"**{share}** of guests{was} get so lost that they think "
        f"“I want to get out”. A typical guest needs **{_time(analysis.log10_median_ticks)}**."
    )


def share_trapped(escape_probability: float) -> str:
    return "100%" if escape_probability == 0 else words.share(1 - escape_probability)


def share_want_out(analysis: Analysis) -> str:
    return "100%" if analysis.escape_probability == 0 else words.share(analysis.share_want_out)


def mean_time(analysis: Analysis) -> str:
    return _time(analysis.log10_mean_ticks)


def capacity_control(draft: Draft) -> int:
    """The ride's own capacity or, where its file has none, the user's."""
    return draft.found.capacity or linked_number(
        st.number_input,
        "Guests inside at a time",
        "capacity",
        _CAPACITIES,
        USUAL_CAPACITY,
        width=200,
    )


def show(analysis: Analysis, capacity: int) -> None:
    tabs = linked_tabs("workshop_tab", _TABS)
    with tabs["figures"]:
        guests, ride = st.columns([7, 4], border=True)
        with guests:
            _guest_figures(analysis, capacity)
        with ride:
            show_ratings(analysis.maze)
    if tabs["guests"].open:
        with tabs["guests"]:
            show_guests([analysis], key="guests")
    if tabs["time"].open:
        with tabs["time"]:
            _over_time(analysis)


def _guest_figures(analysis: Analysis, capacity: int) -> None:
    steps = analysis.route_steps
    _metrics(
        ("Typical time", _time(analysis.log10_median_ticks), "Half of all guests are out by then."),
        ("Mean time", mean_time(analysis), None),
        ("Slowest tenth", _time(analysis.log10_ticks_at(0.9)), "One in ten takes longer."),
    )
    _metrics(
        (
            "Get unhappy",
            words.share(analysis.share_unhappy),
            f"Guests start to lose happiness after {_clock(UNHAPPY_TICKS)} inside.",
        ),
        (
            "Guests an hour",
            guests_an_hour(analysis, capacity),
            f"In a real hour, with {capacity} inside and a queue that never runs dry.",
        ),
        ("Shortest route", counted(steps, "step") if steps else "None", None),
    )
    st.caption(basis(analysis))


def show_ratings(maze: Maze) -> None:
    rated = ratings(maze)
    scenery = f"Scenery near the entrance adds up to {MOST_SCENERY_BONUS}."
    _metrics(
        ("Excitement", f"{rated.excitement:.2f}", scenery),
        ("Intensity", f"{rated.intensity:.2f}", None),
    )
    _metrics(
        ("Nausea", f"{rated.nausea:.2f}", None),
        ("Cost to build", f"£{rated.build_cost:,.2f}".removesuffix(".00"), "On flat ground."),
    )
    st.caption("Hedges change none of these, so a fix costs no excitement.")


def _metrics(*figures: tuple[str, str, str | None]) -> None:
    with st.container(horizontal=True):
        for label, value, about in figures:
            st.metric(label, value, help=about, width=150)


def _over_time(analysis: Analysis) -> None:
    if analysis.escape_probability == 0:
        st.info("Nobody ever gets out of this maze.")
        return
    chart = share_out_chart([analysis], math.log10(WANT_OUT_TICKS), "Want to get out")
    show_chart(chart, key="share_out")
    st.caption(f"The line marks {_clock(WANT_OUT_TICKS)}, when guests want to get out.")


def guests_an_hour(analysis: Analysis, capacity: int) -> str:
    """By Little's law. Where guests get trapped, they fill the maze in the end."""
    ticks = analysis.log10_mean_ticks
    return "0" if ticks is None else words.number(math.log10(capacity) + words.HOUR - ticks)


def _time(log10_ticks: float | None) -> str:
    return "Endless" if log10_ticks is None else words.real_time(log10_ticks)


def _clock(ticks: int) -> str:
    return "{} min {} s".format(*divmod(round(ticks / TICKS_A_SECOND), 60))
