"""The headline figures of an analysis."""

import streamlit as st

from engine.maze import Analysis
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.mazes import basis
from pages.shared.style import RULE_COLOURS

HABITS = {"rct2": "turns clockwise", "openrct2": "chooses evenly"}


def rule_heading(rule: str) -> None:
    st.html(
        f'<span style="color:{RULE_COLOURS[rule]}">●</span> <b>{rule_name(rule)}</b> '
        f'<span style="opacity:0.7">{HABITS[rule]}</span>'
    )


def time_metric(label: str, log10_ticks: float | None, help_text: str | None = None) -> None:
    """A time on the player's clock, over the same time in the game's calendar."""
    st.metric(
        label,
        "Endless" if log10_ticks is None else words.real_time(log10_ticks),
        None if log10_ticks is None else words.game_time(log10_ticks),
        delta_color="off",
        delta_arrow="off",
        help=help_text,
        width="content",
    )


def typical_and_mean(analysis: Analysis) -> None:
    time_metric("Typical", analysis.log10_median_ticks, "Half of all guests are out by then.")
    time_metric("Mean", analysis.log10_mean_ticks)


def times_card(analysis: Analysis) -> None:
    """The typical and the mean time under one rule. It goes inside a bordered container."""
    rule_heading(analysis.rule)
    with st.container(horizontal=True, gap="medium"):
        typical_and_mean(analysis)
    st.caption(basis(analysis))
