"""The histogram of escape times, with every rule on one time axis."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import NDArray

from engine.maze import Analysis, Sample
from engine.maze.guests import bin_counts, bin_shares
from engine.maze.markov.clock import TIRING_TICKS
from engine.maze.rules import rule_name
from engine.reports.times import real_time
from pages.shared.maze.axes import time_axis
from pages.shared.style import rule_colour, show_chart
from pages.views.escape.marks import LOWEST_NAME, Chart, bridge, landmarks, plain_trace, squeezes
from pages.views.escape.timeline import Timeline, timeline
from pages.views.escape.times import times_apart, typical

_BINS = 110  # across the whole axis
_TIME_LABELS = 7.5  # as many as fit on a phone
_AXIS_TITLE_PIXELS, _DIGIT_PIXELS, _TIME_LABEL_PIXELS = 32, 7, 56
_TWO_HUMPS = 0.1, 0.8  # a second hump shows if a share between these is out before tiring


def show(chart: Chart, analyses: Sequence[Analysis]) -> None:
    """The chart from `histogram_chart` of these analyses, and how to read it."""
    show_chart(go.Figure(chart, _validate=False), key="histogram", height=266)
    caption = "Time to get out, on a model of the game’s clock. Bars are sampled; lines are exact."
    if any(map(_has_two_humps, analyses)):
        time = real_time(math.log10(TIRING_TICKS))
        caption += f" Guests tire and slow down after {time}, which makes a second hump."
    st.caption(caption)


def _has_two_humps(analysis: Analysis) -> bool:
    low, high = _TWO_HUMPS
    out_in_time = float(analysis.share_out_by(math.log10(TIRING_TICKS)))
    return isinstance(analysis.energy, str) and low < out_in_time < high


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
    arrow = []
    if len(analyses) == 2 and (ratio := times_apart(*analyses)):
        arrow = bridge(axis, peak, list(map(typical, analyses)), f"{ratio} longer")
    lines = landmarks(axis, peak, under_a_bridge=bool(arrow))
    top = max((mark["y"][-1] for mark in lines), default=LOWEST_NAME * peak)
    left = _AXIS_TITLE_PIXELS + _DIGIT_PIXELS * len(f"{peak:,.0f}")
    times = time_axis(axis.times[0], axis.times[-1], _TIME_LABELS, axis.place)
    layout = {
        "xaxis": times | {"automargin": False},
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
        "margin": {"l": left, "b": _TIME_LABEL_PIXELS, "autoexpand": False},
    }
    return {"data": [*bars, *curves, *squeezes(axis, peak), *lines, *arrow], "layout": layout}


def _round_counts(peak: float) -> list[int]:
    """Zero, and one or two round numbers up to `peak`."""
    power = 10 ** math.floor(math.log10(max(peak, 1)))
    step = max(unit * power for unit in (0.5, 1, 2, 5) if unit * power <= max(peak / 2, 0.5))
    return list(range(0, math.floor(peak) + 1, math.ceil(step)))


def _middles(axis: Timeline, edges: NDArray[Any]) -> NDArray[Any]:
    return axis.place((edges[:-1] + edges[1:]) / 2).round(3)


def _bars(rule: str, axis: Timeline, edges: NDArray[Any], counts: NDArray[Any]) -> Chart:
    times, filled = [real_time(edge) for edge in edges], np.flatnonzero(counts)
    spans = [f"{start} to {end}" for start, end in pairwise(times)]
    spans[0], spans[-1] = f"Up to {times[1]}", f"From {times[-2]}"
    return {
        "type": "bar",
        "name": rule_name(rule),
        "x": _middles(axis, edges)[filled],
        "y": counts[filled],
        "width": 0.88 * axis.width / _BINS,  # leaves a gap between bars
        "marker": {"color": rule_colour(rule), "opacity": 0.7, "line": {"width": 0}},
        "hovertext": np.array(spans)[filled],
        "hovertemplate": "%{hovertext}: %{y:,}<extra></extra>",
    }


def _curve(
    rule: str, axis: Timeline, edges: NDArray[Any], counts: NDArray[Any], has_bars: bool
) -> Chart:
    line = {"color": rule_colour(rule), "width": 2, "dash": "solid" if has_bars else "dot"}
    curve = plain_trace(_middles(axis, edges), counts, "lines", line=line)
    return curve | {"name": rule_name(rule), "showlegend": not has_bars}
