"""A logarithmic time axis with labels that people use. Its values are log10 of ticks."""

import math
from typing import Any

from engine.reports import words
from engine.reports.words import DAY, HOUR, MINUTE, SECOND, YEAR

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


def time_axis(low: float, high: float, most_labels: float) -> dict[str, Any]:
    """Plotly's settings for an axis from `low` to `high`."""
    decades = range(max(1, math.floor(low - YEAR)), math.ceil(high - YEAR) + 1)
    candidates = [
        *[unit + math.log10(count) for count, unit in _MARKS],
        *[YEAR + decade for decade in sorted(decades, key=lambda d: (d % 10 > 0, d % 5 > 0))],
        *[unit + math.log10(count) for count, unit in _FINE_MARKS],
        *[YEAR + decade + math.log10(3) for decade in (0, *decades)],
    ]
    spacing = (high - low) / most_labels
    marks: list[float] = []
    for mark in candidates:
        fits = low + spacing / 3 <= mark <= high - spacing / 3
        if fits and all(abs(mark - other) >= 0.8 * spacing for other in marks):
            marks.append(mark)
    return {
        "range": [low, high],
        "tickvals": marks,
        "ticktext": [_label(mark) for mark in marks],
        "tickangle": 0,
        "ticks": "outside",
        "zeroline": False,
    }


def _label(mark: float) -> str:
    """Narrow enough for a phone."""
    count, unit = words.real_time(mark).rsplit(" ", 1)
    return f"{count}<br>{unit[:3] if mark < HOUR else unit}"
