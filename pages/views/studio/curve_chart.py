"""The chart of a campaign: each level's targets as a line, and what was measured as a dot."""

from collections.abc import Sequence

import plotly.graph_objects as go

from engine.lianliankan.campaign import Plan
from engine.lianliankan.generation.grading import GradedLevel
from pages.shared.style import NEUTRAL, show_chart

MEASURED, UNSOLVED = "#1F86C9", "#D55E00"
MOST_LARGE_DOTS = 60
MOST_TICKS_BY_HAND = 5  # with so few levels, Plotly would put ticks between them


def show_curve(plan: Plan, levels: Sequence[GradedLevel], chosen: int, scale: float) -> None:
    numbers = list(range(1, len(plan) + 1))
    is_solved = [graded.level.solution is not None for graded in levels]
    dots = {
        "color": [MEASURED if solved else UNSOLVED for solved in is_solved],
        "symbol": ["circle" if solved else "x" for solved in is_solved],
        "size": 8 if len(plan) <= MOST_LARGE_DOTS else 4,
        "line": {"width": 0},
    }
    pars = (
        [planned.par_seconds and planned.par_seconds * scale for planned in plan],
        [graded.difficulty.at_scale(scale).par_seconds for graded in levels],
    )
    rates = (
        [planned.clear_rate for planned in plan],
        [graded.difficulty.random_clear.value for graded in levels],
    )
    figure = go.Figure()
    for axis, (targets, measured) in {"y2": pars, "y": rates}.items():
        shared = {"x": numbers, "yaxis": axis, "showlegend": axis == "y"}
        if any(target is not None for target in targets):
            line = {"color": NEUTRAL, "width": 1.5}
            figure.add_scatter(y=targets, name="Target", mode="lines", line=line, **shared)
        figure.add_scatter(y=measured, name="Measured", mode="markers", marker=dots, **shared)
    figure.add_shape(
        type="line",
        x0=chosen,
        x1=chosen,
        y0=0,
        y1=1,
        yref="paper",
        line={"color": NEUTRAL, "width": 1, "dash": "dot"},
    )
    figure.update_layout(
        xaxis={
            "tickprefix": "Level ",
            "range": [0.5, len(plan) + 0.5],
            "dtick": 1 if len(plan) <= MOST_TICKS_BY_HAND else None,
        },
        yaxis={
            "title": "Clear rate",
            "domain": [0, 0.45],
            "range": [-0.05, 1.08],
            "tickformat": ".0%",
        },
        yaxis2={"title": "Par, s", "domain": [0.55, 1], "rangemode": "tozero"},
        hovermode="x unified",
    )
    show_chart(figure, key="campaign", height=270)
