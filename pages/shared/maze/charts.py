"""The chart of guests who are out over time."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from engine.maze import Analysis
from engine.maze.rules import rule_name
from engine.reports.times import real_time
from pages.shared.maze.axes import time_axis
from pages.shared.style import NEUTRAL, rule_colour

_MARGIN = 0.2  # powers of ten on either side of the deadline


def share_out_chart(analyses: Sequence[Analysis], deadline: float, name: str) -> go.Figure:
    """The share who are out over time, with a line of this name at the deadline."""
    spans = [analysis.log10_ticks_span() for analysis in analyses]
    low = min(deadline - _MARGIN, *(start for start, _ in spans))
    high = max(deadline + _MARGIN, *(end for _, end in spans))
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
        name=name,
        mode="lines",
        line={"color": NEUTRAL, "dash": "dot"},
        hoverinfo="skip",
    )
    return figure.update_layout(
        xaxis=time_axis(low, high, 5), yaxis={"title": "Guests out", "tickformat": ".0%"}
    )
