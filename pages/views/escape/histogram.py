"""The histogram of escape times, with every rule on one time axis."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from engine.maze import Analysis, Sample
from engine.maze.guests import bin_counts, bin_shares
from engine.maze.rules import rule_name
from engine.reports import words
from pages.shared.maze.axes import time_axis
from pages.shared.style import rule_colour, show_chart
from pages.views.escape.marks import LOWEST_NAME, Chart, bridge, landmarks, plain_trace, squeezes
from pages.views.escape.timeline import Timeline, timeline

_BINS = 110  # across the whole axis
_LOG10_SAME = math.log10(1.15)  # times nearer than this are "about the same"


def typical(analysis: Analysis) -> float:
    """The log10 of the ticks by which half of the guests are out."""
    assert analysis.log10_median_ticks is not None, "a comb has no traps"
    return analysis.log10_median_ticks


def times_apart(first: Analysis, second: Analysis) -> str | None:
    """Such as "14 times", for the two typical times. None if they are about the same."""
    ratio = abs(typical(first) - typical(second))
    return f"{words.number(ratio, digits=2)} times" if ratio > _LOG10_SAME else None


def show(chart: Chart) -> None:
    show_chart(go.Figure(chart, _validate=False), key="histogram", height=280)
    st.caption(
        "How long guests took to get out, in real time on a model of the game’s clock. "
        "Bars are sampled, and lines are exact."
    )


def histogram_chart(
    analyses: Sequence[Analysis], samples: Sequence[Sample], outlines: Sequence[Analysis]
) -> Chart:
    """Bars and a curve for each of `analyses`, and only a curve for each of `outlines`."""
    axis = timeline(analysis.log10_ticks_span() for analysis in (*analyses, *outlines))
    guests, bars, curves = len(samples[0].log10_ticks), [], []
    for index, analysis in enumerate((*analyses, *outlines)):
        edges, shares = bin_shares(analysis, axis.width / _BINS)
        is_sampled = index < len(samples)
        curves.append(_curve(analysis.rule, axis, edges, guests * shares, is_sampled))
        if is_sampled:
            bars.append(_bars(analysis.rule, axis, edges, bin_counts(samples[index], edges)))
    peak = max(float(trace["y"].max()) for trace in bars + curves)
    lines = landmarks(axis, peak)
    top = max((mark["y"][-1] for mark in lines), default=LOWEST_NAME * peak)
    marks = [*squeezes(axis, peak), *lines]
    if len(analyses) == 2 and (ratio := times_apart(*analyses)):
        marks += bridge(axis, peak, list(map(typical, analyses)), f"{ratio} longer")
    layout = {
        "xaxis": time_axis(axis.times[0], axis.times[-1], 7.5, axis.place) | {"automargin": False},
        "yaxis": {
            "title": {"text": f"Guests, of {guests:,}"},
            "range": [0, top],
            "automargin": False,
            "tickvals": _round_counts(peak),
            "tickformat": ",d",
            "showgrid": False,
        },
        "barmode": "overlay",
        "template": {"layout": {}},  # Streamlit fills it in, and its own is slow to copy and send
        # With fixed margins Plotly draws once. Fitting them to the labels takes several passes.
        "margin": {"l": 32 + 7 * len(f"{peak:,.0f}"), "b": 50, "autoexpand": False},
    }
    return {"data": [*bars, *curves, *marks], "layout": layout}


def _round_counts(peak: float) -> list[int]:
    """Zero, and one or two round numbers up to `peak`."""
    power = 10 ** math.floor(math.log10(max(peak, 1)))
    step = max(unit * power for unit in (0.5, 1, 2, 5) if unit * power <= max(peak / 2, 0.5))
    return list(range(0, math.floor(peak) + 1, math.ceil(step)))


def _middles(axis: Timeline, edges: NDArray[Any]) -> NDArray[Any]:
    return axis.place((edges[:-1] + edges[1:]) / 2).round(3)


def _bars(rule: str, axis: Timeline, edges: NDArray[Any], counts: NDArray[Any]) -> Chart:
    times, filled = [words.real_time(edge) for edge in edges], np.flatnonzero(counts)
    return {
        "type": "bar",
        "name": rule_name(rule),
        "x": _middles(axis, edges)[filled],
        "y": counts[filled],
        "width": 0.88 * axis.width / _BINS,
        "marker": {"color": rule_colour(rule), "opacity": 0.7, "line": {"width": 0}},
        "hovertext": np.array([f"{times[at]} to {times[at + 1]}" for at in filled]),
        "hovertemplate": "%{hovertext}: %{y:,}<extra></extra>",
    }


def _curve(
    rule: str, axis: Timeline, edges: NDArray[Any], counts: NDArray[Any], has_bars: bool
) -> Chart:
    line = {"color": rule_colour(rule), "width": 2, "dash": "solid" if has_bars else "dot"}
    curve = plain_trace(_middles(axis, edges), counts, "lines", line=line)
    return curve | {"name": rule_name(rule), "showlegend": not has_bars}
