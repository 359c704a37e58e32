"""Charts over a guest's time, whose axis is logarithmic and has log10 of ticks as its values."""

import math
from collections.abc import Callable, Sequence
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from engine.maze import Analysis
from engine.maze.article import Mean
from engine.maze.markov.clock import WANT_OUT_TICKS
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.times import DAY, HOUR, MINUTE, SECOND, YEAR, real_time
from pages.shared.style import NEUTRAL, rule_colour

Chart = dict[str, Any]
"""A figure, a trace or an axis, in Plotly's terms."""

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
) -> Chart:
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
    }


def _label(mark: float) -> str:
    """A time in words that are narrow enough for a phone."""
    count, unit = real_time(mark).rsplit(" ", 1)
    if (decade := round(mark - YEAR)) >= _FIRST_POWER:
        count = words.power_of_ten(decade)
    return f"{count}<br>{unit[:3] if mark < HOUR else unit}"


def trace(
    xs: ArrayLike, ys: ArrayLike, mode: str, name: str = "", hover: str = "", **looks: Any
) -> Chart:
    """A line, marks or words. A `name` puts it in the legend, and `hover` gives it a tooltip."""
    tooltip = {"hovertemplate": f"{hover}<extra></extra>"} if hover else {"hoverinfo": "skip"}
    legend = {"name": name, "showlegend": bool(name)}
    return {"x": xs, "y": ys, "mode": mode, "cliponaxis": False, **legend, **tooltip, **looks}


def mean_line(
    rule: str, means: Sequence[Mean], height: Callable[[float], float] = float, **line: object
) -> Chart:
    """Mean times against the length of the maze, each drawn at its `height`."""
    lengths, _, times = zip(*means, strict=True)
    name, text = rule_name(rule), list(map(real_time, times))
    hover = f"{name}, %{{x:,}} tiles: %{{text}}"
    return trace(lengths, list(map(height, times)), "lines", name, hover, line=line, text=text)


def share_out_chart(analyses: Sequence[Analysis]) -> Chart:
    """The share who are out over time, with a line where guests want to get out."""
    deadline = math.log10(WANT_OUT_TICKS)
    spans = [analysis.log10_ticks_span() for analysis in analyses]
    low = min(deadline - _DEADLINE_MARGIN, *(start for start, _ in spans))
    high = max(deadline + _DEADLINE_MARGIN, *(end for _, end in spans))
    curves, hover = [], "%{y:.1%} are out within %{text}"
    for analysis, span in zip(analyses, spans, strict=True):
        # A few points along the whole axis, and many where the curve rises.
        times = np.unique([*np.linspace(low, high, 30), *np.linspace(*span, 90)])
        shares, name = analysis.share_out_by(times), rule_name(analysis.rule)
        line, text = {"color": rule_colour(analysis.rule), "width": 3}, list(map(real_time, times))
        curves.append(trace(times, shares, "lines", name, hover, line=line, text=text))
    mark = trace(
        [deadline] * 2, [0, 1], "lines", "Want to get out", line={"color": NEUTRAL, "dash": "dot"}
    )
    up = {"title": {"text": "Guests out"}, "tickformat": ".0%"}
    return {"data": [*curves, mark], "layout": {"xaxis": time_axis(low, high, 5), "yaxis": up}}
