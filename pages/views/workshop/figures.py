"""What a maze does to its guests, under each rule."""

import math
from collections.abc import Sequence

import streamlit as st

from engine.maze import Analysis, Maze
from engine.maze.markov.clock import TICKS_A_SECOND, UNHAPPY_TICKS, WANT_OUT_TICKS
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.mazes import basis
from engine.text import counted
from pages.shared.controls import linked_number
from pages.shared.maze.charts import share_out_chart
from pages.shared.maze.drawing import show_guests
from pages.shared.maze.headline import rule_heading, time_metric, typical_and_mean
from pages.shared.maze.solving import analysis_of
from pages.shared.style import show_chart

_CAPACITIES, _USUAL_CAPACITY = range(1, 256), 16


def in_words(analyses: Sequence[Analysis]) -> str:
    """Both verdicts are about as long, so that a click doesn't move the editor below them."""
    sentences = []
    for analysis in analyses:
        if analysis.status == "traps":
            trapped = share_trapped(analysis.escape_probability)
            verdict = f"**{trapped}** of guests never get out, however long they keep walking"
        else:
            typical = words.real_time(analysis.log10_median_ticks or 0.0)
            want_out = words.share(analysis.share_want_out)
            verdict = f"a typical guest needs **{typical}** and **{want_out}** want to get out"
        sentences.append(f"In {rule_name(analysis.rule)}, {verdict}.")
    return " ".join(sentences)


def share_trapped(escape_probability: float) -> str:
    return "100%" if escape_probability == 0 else words.share(1 - escape_probability)


def compare_with_original(analysis: Analysis, original: Maze) -> None:
    """The two figures that an edit is meant to move, and what they were."""
    is_edited = original != analysis.maze and original.is_complete
    before = analysis_of(original, analysis.rule) if is_edited else None
    with st.container(horizontal=True, gap="medium"):
        for label, figure in ("Mean time", mean_time), ("Want to get out", share_want_out):
            was = f"was {figure(before)}" if before else "as opened"
            st.metric(
                label, figure(analysis), was, delta_color="off", delta_arrow="off", width="content"
            )


def mean_time(analysis: Analysis) -> str:
    ticks = analysis.log10_mean_ticks
    return "Endless" if ticks is None else words.real_time(ticks)


def share_want_out(analysis: Analysis) -> str:
    return "100%" if analysis.escape_probability == 0 else words.share(analysis.share_want_out)


def show_cards(analyses: Sequence[Analysis]) -> None:
    cards = st.columns(len(analyses), border=True)
    capacity = linked_number(
        st.number_input,
        "Capacity: guests inside at a time",
        "capacity",
        _CAPACITIES,
        _USUAL_CAPACITY,
        width=260,
    )
    for analysis, card in zip(analyses, cards, strict=True):
        with card:
            _card(analysis, capacity)


def show_depth(analyses: Sequence[Analysis]) -> None:
    guests, over_time = st.tabs(["Guests walking", "Over time"], key="depth", on_change="rerun")
    if guests.open:
        with guests:
            show_guests(analyses, key="guests")
    if over_time.open:
        with over_time:
            _over_time([each for each in analyses if each.escape_probability > 0])


def _over_time(analyses: Sequence[Analysis]) -> None:
    if analyses:
        chart = share_out_chart(analyses, math.log10(WANT_OUT_TICKS), "Want to get out")
        show_chart(chart, key="share_out")
        st.caption(f"The line marks {_clock(WANT_OUT_TICKS)}, when guests want to get out.")
    else:
        st.info("Nobody ever gets out of this maze.")


def _card(analysis: Analysis, capacity: int) -> None:
    rule_heading(analysis.rule)
    with st.container(horizontal=True, gap="medium"):
        typical_and_mean(analysis)
        time_metric("Slowest tenth", analysis.log10_ticks_at(0.9), "One in ten takes longer.")
    steps = len(analysis.route)
    figures = {
        "Get unhappy": (
            words.share(analysis.share_unhappy),
            f"Guests start to lose happiness after {_clock(UNHAPPY_TICKS)} inside.",
        ),
        "Want to get out": (
            share_want_out(analysis),
            f'They think "I want to get out" after {_clock(WANT_OUT_TICKS)} inside.',
        ),
        "Guests an hour": (
            guests_an_hour(analysis, capacity),
            f"In a real hour, with {capacity} inside and a queue that never runs dry.",
        ),
        "Shortest route": (counted(steps, "step") if steps else "None", None),
    }
    with st.container(horizontal=True, gap="medium"):
        for label, (value, about) in figures.items():
            st.metric(label, value, help=about, width="content")
    st.caption(basis(analysis))


def guests_an_hour(analysis: Analysis, capacity: int) -> str:
    """By Little's law. Where guests get trapped, they fill the maze in the end."""
    ticks = analysis.log10_mean_ticks
    return "0" if ticks is None else words.number(math.log10(capacity) + words.HOUR - ticks)


def _clock(ticks: int) -> str:
    return "{} min {} s".format(*divmod(round(ticks / TICKS_A_SECOND), 60))
