"""The histogram of escape times, with every rule on one time axis.

The axis is logarithmic, so a *place* on it is counted in powers of ten. Where no guest gets out for
many of those, the stretch is *squeezed*. Otherwise a maze of 100 tiles, whose two crowds lie 55
powers of ten apart, would show each as a sliver.

What is written over the bars, of which the tallest is `peak` high, is drawn as traces. Plotly draws
those much faster than annotations and shapes.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import ArrayLike, NDArray

from engine.maze import Analysis, Sample
from engine.maze.guests import bin_counts, bin_shares
from engine.maze.markov.clock import TIRING_TICKS, WANT_OUT_TICKS
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.times import AGE_OF_THE_UNIVERSE, LIFETIME, real_time
from pages.shared.maze.charts import Chart, time_axis, trace
from pages.shared.style import NEUTRAL, rule_colour, show_chart

_BINS = 110  # across the whole axis
_BAR_WIDTH = 0.88 / _BINS  # leaves a gap between bars
_TIME_LABELS = 7.5  # as many as fit on a phone
_AXIS_TITLE_PIXELS, _DIGIT_PIXELS, _TIME_LABEL_PIXELS = 32, 7, 56
_TWO_HUMPS = 0.1, 0.8  # a second hump shows if a share between these is out before tiring

# Heights, as multiples of the tallest bar. Words lie above the bars.
_ZIGZAG, _BRIDGE, _ABOVE_BRIDGE, _LOWEST_NAME, _ROW = 0.04, 1.06, 1.2, 1.35, 0.13
_ZIGZAG_CORNERS = 25
_THIN = {"color": NEUTRAL, "width": 1}
# Shares of the axis. They leave room for the words on a phone.
_LANDMARK_WIDTH, _SHORTEST_BRIDGE = 0.42, 0.15

_LANDMARKS = {
    "“I want to get out”": math.log10(WANT_OUT_TICKS),
    "a lifetime": LIFETIME,
    "age of the universe": AGE_OF_THE_UNIVERSE,
}

# All in powers of ten.
_LONGEST_PLAIN_GAP = 4
_SQUEEZE = 0.03  # the room that a gap gets for each one beyond that
_LANDMARK_REACH = 2  # the axis grows this far to take in a landmark
_MARGIN = 0.15
_SAME = math.log10(1.15)  # times nearer than this are "about the same"


@dataclass(frozen=True)
class Timeline:
    """Times (log10 of ticks) and their places. The axis is straight between them."""

    times: tuple[float, ...]
    places: tuple[float, ...]

    @property
    def squeezed(self) -> list[tuple[float, float]]:
        """The first and the last time of each squeezed stretch, which is every second one."""
        return list(pairwise(self.times))[1::2]

    @property
    def width(self) -> float:
        return self.places[-1]

    def place(self, times: ArrayLike) -> NDArray[np.float64]:
        return np.asarray(np.interp(np.asarray(times), self.times, self.places))

    def landmarks(self) -> dict[str, float]:
        """The place of each landmark that is on the axis."""
        shown = {name: t for name, t in _LANDMARKS.items() if self.times[0] < t < self.times[-1]}
        return {name: float(self.place(time)) for name, time in shown.items()}


def show(chart: Chart, analyses: Sequence[Analysis]) -> None:
    """The chart from `histogram_chart` of these analyses, and how to read it."""
    show_chart(chart, key="histogram", height=266)
    caption = "Time to get out, on a model of the game’s clock. Bars are sampled; lines are exact."
    if any(map(_has_two_humps, analyses)):
        time = real_time(math.log10(TIRING_TICKS))
        caption += f" Guests tire and slow down after {time}, which makes a second hump."
    st.caption(caption)


def typical(analysis: Analysis) -> float:
    """The time by which half of the guests are out. A comb traps nobody, so there is one."""
    assert analysis.log10_median_ticks is not None
    return analysis.log10_median_ticks


def times_apart(first: Analysis, second: Analysis) -> str | None:
    """The ratio of two typical times, such as "14 times". None if they are about the same."""
    ratio = abs(typical(first) - typical(second))
    return f"{words.number(ratio, digits=2)} times" if ratio > _SAME else None


def _has_two_humps(analysis: Analysis) -> bool:
    low, high = _TWO_HUMPS
    out_in_time = float(analysis.share_out_by(math.log10(TIRING_TICKS)))
    return isinstance(analysis.energy, str) and low < out_in_time < high


def histogram_chart(
    analyses: Sequence[Analysis], samples: Sequence[Sample], outlines: Sequence[Analysis]
) -> Chart:
    """Bars and a curve for each of `analyses`, and only a curve for each of `outlines`."""
    axis = timeline(analysis.log10_ticks_span() for analysis in (*analyses, *outlines))
    guests, curves = len(samples[0].log10_ticks), []
    bars: list[Chart] = []
    for analysis, sample in zip_longest((*analyses, *outlines), samples):
        edges, shares = bin_shares(analysis, axis.width / _BINS)
        middles, name = axis.place((edges[:-1] + edges[1:]) / 2).round(3), rule_name(analysis.rule)
        colour = rule_colour(analysis.rule)
        line = {"color": colour, "width": 2, "dash": "solid" if sample else "dot"}
        curves.append(trace(middles, guests * shares, "lines", "" if sample else name, line=line))
        if sample:
            marker = {"color": colour, "opacity": 0.7, "line": {"width": 0}}
            looks = {"name": name, "marker": marker, "width": _BAR_WIDTH * axis.width}
            bars.append(_bars(middles, edges, bin_counts(sample, edges)) | looks)
    peak = max(float(each["y"].max()) for each in bars + curves)
    arrow = []
    if len(analyses) == 2 and (ratio := times_apart(*analyses)):
        arrow = _bridge(axis, peak, list(map(typical, analyses)), f"{ratio} longer")
    lines = _landmarks(axis, peak, under_a_bridge=bool(arrow))
    top = max((mark["y"][-1] for mark in lines), default=_LOWEST_NAME * peak)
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
        # With fixed margins Plotly draws once. Fitting them to the labels takes several passes.
        "margin": {"l": left, "b": _TIME_LABEL_PIXELS, "autoexpand": False},
    }
    return {"data": [*bars, *curves, *_squeezes(axis, peak), *lines, *arrow], "layout": layout}


def _round_counts(peak: float) -> list[int]:
    """Zero, and one or two round numbers up to `peak`."""
    power = 10 ** math.floor(math.log10(max(peak, 1)))
    step = max(unit * power for unit in (0.5, 1, 2, 5) if unit * power <= max(peak / 2, 0.5))
    return list(range(0, math.floor(peak) + 1, math.ceil(step)))


def _bars(middles: NDArray[Any], edges: NDArray[Any], counts: NDArray[Any]) -> Chart:
    times, filled = [real_time(edge) for edge in edges], np.flatnonzero(counts)
    spans = [f"{start} to {end}" for start, end in pairwise(times)]
    spans[0], spans[-1] = f"Up to {times[1]}", f"From {times[-2]}"
    return {
        "type": "bar",
        "x": middles[filled],
        "y": counts[filled],
        "hovertext": np.array(spans)[filled],
        "hovertemplate": "%{hovertext}: %{y:,}<extra></extra>",
    }


def timeline(spans: Iterable[tuple[float, float]]) -> Timeline:
    """An axis that shows each of these spans of time at full size."""
    starts, ends = np.transpose(sorted(spans))
    ends = np.maximum.accumulate(ends)
    near = [t for t in _LANDMARKS.values() if 0 < t - ends[-1] < _LANDMARK_REACH]
    gaps = np.column_stack([ends[:-1] + _MARGIN, starts[1:] - _MARGIN])
    squeezed = gaps[gaps[:, 1] - gaps[:, 0] > _LONGEST_PLAIN_GAP].ravel()
    times = starts[0] - _MARGIN, *squeezed, max([ends[-1], *near]) + _MARGIN
    widths = np.diff(times)
    widths[1::2] = _LONGEST_PLAIN_GAP + _SQUEEZE * (widths[1::2] - _LONGEST_PLAIN_GAP)
    return Timeline(times, (0.0, *widths.cumsum()))


def _squeezes(axis: Timeline, peak: float) -> list[Chart]:
    """A zigzag along each squeezed stretch, and how much it stands for."""
    marks = []
    for start, end in axis.squeezed:
        xs = axis.place(np.linspace(start, end, _ZIGZAG_CORNERS))
        ys = _ZIGZAG * peak * (np.arange(len(xs)) % 2)
        # The note goes in the widest part that no landmark crosses.
        cuts = np.clip([xs[0], *axis.landmarks().values(), xs[-1]], xs[0], xs[-1])
        middle = cuts[np.diff(cuts).argmax() :][:2].mean()
        note = f"{end - start:.0f} powers<br>of ten,<br>squeezed"
        marks += [
            trace(xs, ys, "lines", line=_THIN),
            trace([middle], [2 * ys.max()], "text", text=[note], textposition="top center"),
        ]
    return marks


def _landmarks(axis: Timeline, peak: float, under_a_bridge: bool) -> list[Chart]:
    """A line for each, with its name a row higher wherever the next name is in the way.

    The lines break for the words on a bridge.
    """
    heights = [0, _BRIDGE, math.nan, _ABOVE_BRIDGE] if under_a_bridge else [0]
    marks, row, following = [], 0, math.inf
    for name, place in reversed(axis.landmarks().items()):
        side = "left" if place > (1 - _LANDMARK_WIDTH) * axis.width else "right"
        start = place - (side == "left") * _LANDMARK_WIDTH * axis.width
        row = row + 1 if following - start < _LANDMARK_WIDTH * axis.width else 0
        following = start
        ys = peak * np.array([*heights, _LOWEST_NAME + _ROW * row])
        text = {"text": [""] * len(heights) + [f" {name} "], "textposition": f"bottom {side}"}
        marks.append(
            trace([place] * len(ys), ys, "lines+text", line=_THIN | {"dash": "dot"}) | text
        )
    return marks


def _bridge(axis: Timeline, peak: float, times: list[float], label: str) -> list[Chart]:
    """An arrow between two times, if there is room for its label."""
    low, high = sorted(axis.place(times).tolist())
    if high - low < _SHORTEST_BRIDGE * axis.width:
        return []
    ends = {"symbol": ["triangle-left", "circle", "triangle-right"], "size": [9, 1, 9]}
    marker = {"color": NEUTRAL, "opacity": 1, "line": {"width": 0}, **ends}
    text = {"text": ["", f"<b>{label}</b>", ""], "textposition": "top center"}
    xs, ys, line = [low, (low + high) / 2, high], [_BRIDGE * peak] * 3, _THIN | {"width": 1.5}
    return [trace(xs, ys, "lines+markers+text", line=line, marker=marker) | text]
