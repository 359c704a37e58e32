"""The histogram of escape times, with every rule on one time axis.

Everything in it is a trace, since Plotly draws those much faster than annotations and shapes.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.maze import Analysis, Sample
from engine.maze.guests import bin_counts, bin_shares
from engine.maze.rules import rule_name
from engine.reports import words
from engine.text import counted
from pages.shared.maze.axes import time_axis
from pages.shared.style import NEUTRAL, rule_colour, show_chart
from pages.views.escape.timeline import Timeline, timeline

Chart = dict[str, Any]
"""A figure or a trace, in Plotly's terms."""

_BINS = 110  # across the whole axis
_LOG10_SAME = math.log10(1.15)  # times nearer than this are "about the same"

# Heights, as multiples of the tallest bar. Words lie above the bars.
_BRIDGE, _LOWEST_NAME, _ROW = 1.06, 1.32, 0.12
# Shares of the axis. They leave room for the words on a phone.
_LANDMARK_WIDTH, _SHORTEST_BRIDGE = 0.42, 0.15


def typical(analysis: Analysis) -> float:
    """The log10 of the ticks by which half of the guests are out."""
    assert analysis.log10_median_ticks is not None, "a comb has no traps"
    return analysis.log10_median_ticks


def times_apart(first: Analysis, second: Analysis) -> str | None:
    """Such as "14 times", for the two typical times. None if they are about the same."""
    ratio = abs(typical(first) - typical(second))
    return f"{words.number(ratio, digits=2)} times" if ratio > _LOG10_SAME else None


def show(chart: Chart) -> None:
    show_chart(go.Figure(chart, _validate=False), key="histogram", height=300)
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
    peak = max(max(trace["y"]) for trace in bars + curves)
    landmarks = _landmarks(axis, peak)
    top = max((mark["y"][-1] for mark in landmarks), default=_LOWEST_NAME * peak)
    marks = [*_squeezes(axis, peak), *landmarks]
    if len(analyses) == 2:
        marks += _bridge(axis, peak, *analyses)
    layout = {
        "xaxis": time_axis(axis.times[0], axis.times[-1], 7.5, axis.place),
        "yaxis": {
            "title": {"text": f"Guests, of {guests:,}"},
            "range": [0, top],
            "tickvals": _round_counts(peak),
            "tickformat": ",d",
            "showgrid": False,
        },
        "barmode": "overlay",
        # With fixed margins Plotly draws once. Fitting them to the labels takes several passes.
        "margin": {"l": 32 + 7 * len(f"{peak:,.0f}"), "b": 50, "autoexpand": False},
    }
    return {"data": [*bars, *curves, *marks], "layout": layout}


def _round_counts(peak: float) -> list[int]:
    """Zero, and one or two round numbers up to `peak`."""
    power = 10 ** math.floor(math.log10(max(peak, 1)))
    step = max(unit * power for unit in (0.5, 1, 2, 5) if unit * power <= max(peak / 2, 0.5))
    return list(range(0, math.floor(peak) + 1, math.ceil(step)))


def _middles(axis: Timeline, edges: np.ndarray) -> np.ndarray:
    return axis.place((edges[:-1] + edges[1:]) / 2).round(3)


def _bars(rule: str, axis: Timeline, edges: np.ndarray, counts: np.ndarray) -> Chart:
    times, filled = [words.real_time(edge) for edge in edges], np.flatnonzero(counts)
    return {
        "type": "bar",
        "name": rule_name(rule),
        "x": _middles(axis, edges)[filled].tolist(),
        "y": counts[filled].tolist(),
        "width": 0.88 * axis.width / _BINS,
        "marker": {"color": rule_colour(rule), "opacity": 0.7, "line": {"width": 0}},
        "hovertext": [
            f"{counted(int(counts[at]), 'guest')} took {times[at]} to {times[at + 1]}"
            for at in filled
        ],
        "hoverinfo": "text",
    }


def _curve(
    rule: str, axis: Timeline, edges: np.ndarray, counts: np.ndarray, has_bars: bool
) -> Chart:
    line = {"color": rule_colour(rule), "width": 2, "dash": "solid" if has_bars else "dot"}
    curve = _mark(_middles(axis, edges).tolist(), counts.round(2).tolist(), "lines", line=line)
    return curve | {"name": rule_name(rule), "showlegend": not has_bars}


def _squeezes(axis: Timeline, peak: float) -> list[Chart]:
    """A zigzag along each squeezed stretch, and how much it stands for."""
    marks = []
    for start, end in axis.squeezed:
        xs = axis.place(np.linspace(start, end, 25)).round(3).tolist()
        ys = [0.04 * peak * (index % 2) for index in range(len(xs))]
        note = f"{end - start:.0f} powers of<br>ten, squeezed"
        marks += [
            _mark(xs, ys, "lines", line={"color": NEUTRAL, "width": 1}),
            _mark([np.mean(xs)], [0.08 * peak], "text", text=[note], textposition="top center"),
        ]
    return marks


def _landmarks(axis: Timeline, peak: float) -> list[Chart]:
    """A line for each, with its name a row higher wherever the last name is in the way."""
    marks, row, last = [], 0, -math.inf
    for name, place in axis.landmarks().items():
        side = "left" if place > (1 - _LANDMARK_WIDTH) * axis.width else "right"
        start = place - (side == "left") * _LANDMARK_WIDTH * axis.width
        row = row + 1 if start - last < _LANDMARK_WIDTH * axis.width else 0
        last = start
        marks.append(
            _mark(
                [place, place],
                [0, (_LOWEST_NAME + _ROW * row) * peak],
                "lines+text",
                line={"color": NEUTRAL, "width": 1, "dash": "dot"},
                text=["", f" {name} "],
                textposition=f"bottom {side}",
            )
        )
    return marks


def _bridge(axis: Timeline, peak: float, first: Analysis, second: Analysis) -> list[Chart]:
    """A line from one typical time to the other, and how far apart they are."""
    low, high = sorted(axis.place([typical(first), typical(second)]).tolist())
    if high - low < _SHORTEST_BRIDGE * axis.width:
        return []
    ends = {"symbol": ["triangle-left", "circle", "triangle-right"], "size": [9, 1, 9]}
    return [
        _mark(
            [low, (low + high) / 2, high],
            [_BRIDGE * peak] * 3,
            "lines+markers+text",
            line={"color": NEUTRAL, "width": 1.5},
            marker={"color": NEUTRAL, "opacity": 1, "line": {"width": 0}, **ends},
            text=["", f"<b>{times_apart(first, second)} longer</b>", ""],
            textposition="top center",
        )
    ]


def _mark(xs: list[Any], ys: list[float], mode: str, **looks: Any) -> Chart:
    plain = {"hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    return {"type": "scatter", "x": xs, "y": ys, "mode": mode, **plain, **looks}
