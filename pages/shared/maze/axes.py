"""A logarithmic time axis with labels that people use. Its values are log10 of ticks."""

import math
from collections.abc import Callable
from typing import Any, SupportsFloat

from engine.reports import words
from engine.reports.times import DAY, HOUR, MINUTE, SECOND, YEAR, real_time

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
    """Narrow enough for a phone."""
    count, unit = real_time(mark).rsplit(" ", 1)
    if (decade := round(mark - YEAR)) >= _FIRST_POWER:
        count = words.power_of_ten(decade)
    return f"{count}<br>{unit[:3] if mark < HOUR else unit}"
