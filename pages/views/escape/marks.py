"""What is written over the histogram, whose tallest bar is `peak` high.

Each mark is a trace, since Plotly draws those much faster than annotations and shapes.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pages.shared.style import NEUTRAL
from pages.views.escape.timeline import Timeline

Chart = dict[str, Any]
"""A figure or a trace, in Plotly's terms."""

# Heights, as multiples of the tallest bar. Words lie above the bars.
_ZIGZAG, _BRIDGE, _ABOVE_BRIDGE, LOWEST_NAME, _ROW = 0.04, 1.06, 1.2, 1.35, 0.13
_ZIGZAG_CORNERS = 25
# Shares of the axis. They leave room for the words on a phone.
_LANDMARK_WIDTH, _SHORTEST_BRIDGE = 0.42, 0.15


def squeezes(axis: Timeline, peak: float) -> list[Chart]:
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
            plain_trace(xs, ys, "lines", line={"color": NEUTRAL, "width": 1}),
            plain_trace([middle], [2 * ys.max()], "text", text=[note], textposition="top center"),
        ]
    return marks


def landmarks(axis: Timeline, peak: float, under_a_bridge: bool) -> list[Chart]:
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
        marks.append(
            plain_trace(
                [place] * (len(heights) + 1),
                peak * np.array([*heights, LOWEST_NAME + _ROW * row]),
                "lines+text",
                line={"color": NEUTRAL, "width": 1, "dash": "dot"},
                text=[""] * len(heights) + [f" {name} "],
                textposition=f"bottom {side}",
            )
        )
    return marks


def bridge(axis: Timeline, peak: float, times: list[float], text: str) -> list[Chart]:
    """An arrow between two times, if there is room for its text."""
    low, high = sorted(axis.place(times).tolist())
    if high - low < _SHORTEST_BRIDGE * axis.width:
        return []
    ends = {"symbol": ["triangle-left", "circle", "triangle-right"], "size": [9, 1, 9]}
    return [
        plain_trace(
            [low, (low + high) / 2, high],
            [_BRIDGE * peak] * 3,
            "lines+markers+text",
            line={"color": NEUTRAL, "width": 1.5},
            marker={"color": NEUTRAL, "opacity": 1, "line": {"width": 0}, **ends},
            text=["", f"<b>{text}</b>", ""],
            textposition="top center",
        )
    ]


def plain_trace(xs: ArrayLike, ys: ArrayLike, mode: str, **looks: Any) -> Chart:
    """A trace with no tooltip and no entry in the legend."""
    plain = {"hoverinfo": "skip", "showlegend": False, "cliponaxis": False}
    return {"type": "scatter", "x": xs, "y": ys, "mode": mode, **plain, **looks}
