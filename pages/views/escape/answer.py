"""The first screen of the escape page: the answer in words, and the sampled guests."""

import math
from collections.abc import Mapping, Sequence

import streamlit as st

from engine.maze import Analysis, sample_guests
from engine.maze.guests import Histogram, histogram
from engine.maze.layouts import dead_end_count
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.mazes import sampling
from pages.shared import jobs
from pages.shared.jobs import WORKERS
from pages.shared.maze.charts import histogram_chart
from pages.shared.style import show_chart

_GAMES = {"rct2": "the original game (RCT2)", "openrct2": "the remake (OpenRCT2)"}


def in_words(analyses: Sequence[Analysis]) -> str:
    """For the comb. Each rule has a line, so that the sliders below stay where they are."""
    first, typical = analyses[0], analyses[0].log10_median_ticks or 0.0
    comparison = words.comparison(typical)
    text = (
        f"In {_GAMES[first.rule]}, these {dead_end_count(first.maze.tile_count // 2)} dead ends "
        f"hold a typical guest for **{words.real_time(typical)}** "
        f"({comparison or words.game_time(typical)})."
    )
    for other in analyses[1:]:
        ratio = (first.log10_mean_ticks or 0.0) - (other.log10_mean_ticks or 0.0)
        change = f"**{words.number(abs(ratio))} times {'faster' if ratio > 0 else 'slower'}**"
        text += (
            f"  \nIn {_GAMES[other.rule]} that is "
            f"**{words.real_time(other.log10_median_ticks or 0.0)}**: on average "
            f"{change if abs(ratio) > math.log10(1.05) else 'about as fast'}."
        )
    return text.replace(" × ", "\u00a0×\u00a0")  # a number stays on one line


def show_chances(analyses: Sequence[Analysis], deadline: float) -> None:
    with st.container(horizontal=True, gap="medium"):
        for analysis in analyses:
            chance = words.share(
                float(analysis.share_out_by(deadline)), analysis.steps.smallest_share
            )
            st.metric(rule_name(analysis.rule), chance, width="content")
    st.caption("Exact odds on the modelled clock.")


def histograms_of(analyses: Sequence[Analysis], guests: int, seed: int) -> dict[str, Histogram]:
    return {analysis.rule: _histogram(analysis, guests, seed) for analysis in analyses}


def show_histogram(histograms: Mapping[str, Histogram], guests: int) -> None:
    with st.container(gap=None):
        who = "one guest" if guests == 1 else f"{guests:,} guests"
        st.markdown(f"**When {who} broke through**, in real time")
        show_chart(histogram_chart(histograms), key="histogram", height=280)
    st.caption(" ".join(_provenance(*item) for item in histograms.items()))


def _histogram(analysis: Analysis, guests: int, seed: int) -> Histogram:
    return jobs.run(
        ("histograms", analysis.maze, analysis.rule, analysis.energy, guests, seed),
        "Walking the guests",
        lambda progress: histogram(
            analysis, sample_guests(analysis, guests, seed, workers=WORKERS, progress=progress)
        ),
    )


def _provenance(rule: str, bins: Histogram) -> str:
    return f"**{rule_name(rule)}**: {sampling(bins.method, bins.log10_mean_steps, bins.margin)}"
