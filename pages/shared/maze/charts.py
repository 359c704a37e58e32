"""Charts over a guest's time, whose axis is logarithmic and has log10 of ticks as its values."""

import math
from collections.abc import Callable, Sequence
from typing import Any, SupportsFloat

import numpy as np
import plotly.graph_objects as go

from engine.maze import Analysis
from engine.maze.article import Mean
from engine.maze.markov.clock import WANT_OUT_TICKS
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.times import DAY, HOUR, MINUTE, SECOND, YEAR, real_time
from pages.shared.style import NEUTRAL, rule_colour

# Round times, the roundest first.
_MARKS = [
    *[(1, unit) for unit in (MINUTE, HOUR, DAY, YEAR, SECOND)],
    *[(10, unit) for unit in (SECOND, MINUTE, DAY)],
    (6, HOUR),
    (100, DAY),
]
_FINE_MARKS = [
    *[(count, unit) for count in (3, 30, 5, 20, 2) for unit in (SECOND, MINUTE, DAY)],
    *[(count, HOUR) for count in (3, 12, 2)],
]
_END_MARGIN, _LEAST_GAP = 1 / 6, 0.8  # of the even spacing of the labels
_FIRST_POWER = 4  # from 10,000 years on, only powers of ten are marked
_DEADLINE_MARGIN = 0.2  # powers of ten on either side of the deadline


def time_axis(
    low: float, high: float, most_labels: float, place: Callable[[float], SupportsFloat] = float
) -> dict[str, Any]:
    """Plotly's settings for an axis from `low` to `high`, on which a time stands at its `place`."""
    decades = range(max(1, math.floor(low - YEAR)), math.ceil(high - YEAR) + 1)
    candidates = [
        *[unit + math.log10(count) for count, unit in _MARKS],
        *[YEAR + decade for decade in sorted(decades, key=lambda d: (d % 10 > 0, d % 5 > 0))],
        *[unit + math.log10(count) for count, unit in _FINE_MARKS],
        *[YEAR + decade + math.log10(3) for decade in range(_FIRST_POWER)],
    ]
    start, end = float(place(low)), float(place(high))
    spacing = (end - start) / most_labels
    marks: dict[float, float] = {}  # times by their places
    for time in candidates:
        at = float(place(time))
        fits = start + _END_MARGIN * spacing <= at <= end - _END_MARGIN * spacing
        if fits and all(abs(at - other) >= _LEAST_GAP * spacing for other in marks):
            marks[at] = time
    return {
        "range": [start, end],
        "tickvals": list(marks),
        "ticktext": [_label(time) for time in marks.values()],
        "tickangle": 0,
        "ticks": "outside",
        "zeroline": False,
    }


def _label(mark: float) -> str:
    """A time in words that are narrow enough for a phone."""
    count, unit = real_time(mark).rsplit(" ", 1)
    if (decade := round(mark - YEAR)) >= _FIRST_POWER:
        count = words.power_of_ten(decade)
    return f"{count}<br>{unit[:3] if mark < HOUR else unit}"


def mean_line(
    rule: str, means: Sequence[Mean], height: Callable[[float], float] = float, **line: object
) -> go.Scatter:
    """Mean times against the length of the maze, each drawn at its `height`."""
    return go.Scatter(
        x=[mean.length for mean in means],
        y=[height(mean.log10_ticks) for mean in means],
        name=rule_name(rule),
        mode="lines",
        line=line,
        hovertext=[real_time(mean.log10_ticks) for mean in means],
        hovertemplate=f"{rule_name(rule)}, %{{x:,}} tiles: %{{hovertext}}<extra></extra>",
    )


def share_out_chart(analyses: Sequence[Analysis]) -> go.Figure:
    """The share who are out over time, with a line where guests want to get out."""
    deadline = math.log10(WANT_OUT_TICKS)
    spans = [analysis.log10_ticks_span() for analysis in analyses]
    low = min(deadline - _DEADLINE_MARGIN, *(start for start, _ in spans))
    high = max(deadline + _DEADLINE_MARGIN, *(end for _, end in spans))
    figure = go.Figure()
    for analysis, span in zip(analyses, spans, strict=True):
        # A few points along the whole axis, and many where the curve rises.
        times = np.unique([*np.linspace(low, high, 30), *np.linspace(*span, 90)])
        figure.add_scatter(
            x=times,
            y=analysis.share_out_by(times),
            name=rule_name(analysis.rule),
            line={"color": rule_colour(analysis.rule), "width": 3},
            text=[real_time(time) for time in times],
            hovertemplate="%{y:.1%} are out within %{text}<extra></extra>",
        )
    figure.add_scatter(
        x=[deadline] * 2,
        y=[0, 1],
        name="Want to get out",
        mode="lines",
        line={"color": NEUTRAL, "dash": "dot"},
        hoverinfo="skip",
    )
    return figure.update_layout(
        xaxis=time_axis(low, high, 5), yaxis={"title": "Guests out", "tickformat": ".0%"}
    )
