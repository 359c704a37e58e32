"""The tab that shows how the time grows with the length, for each bias."""

import math
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from engine.maze.article import Mean, means_by_length, slowdown
from engine.maze.rules import biased, rule_name
from engine.reports.times import DAY, HOUR, MINUTE, SECOND, YEAR, real_time
from pages.shared import jobs
from pages.shared.controls import download_csv
from pages.shared.style import NEUTRAL, rule_colour, show_chart
from pages.views.escape import tables
from pages.views.escape.outcome import Outcome
from pages.views.escape.settings import Settings
from pages.views.escape.times import mean_time

_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85, 100)
_BIASES = (-1, 0, 0.05, 0.1, 1)  # those whose lines lie well apart
_SHORTEST, _LONGEST = SECOND, YEAR + 3
_HIGHEST_LABEL = YEAR + 2.5  # leaves room for its two lines
_TICKS = MINUTE, HOUR, DAY, YEAR, YEAR + 2


def show(outcome: Outcome) -> None:
    settings = outcome.settings
    helps, hinders = "anticlockwise", "clockwise"
    if settings.mirror:
        helps, hinders = hinders, helps
    st.markdown(
        f"When guests favour turning {helps}, the time grows in step with the length (**linear**). "
        "With no bias it grows with the square of the length (**quadratic**). With the slightest "
        f"{hinders} bias, each further tile multiplies it (**exponential**)."
    )
    family = [biased(-bias if settings.mirror else bias) for bias in _BIASES]
    means = {rule: _means_of(rule, settings) for rule in (*family, *settings.rules)}
    figure = go.Figure([_line(rule, means[rule], NEUTRAL, width=1) for rule in family])
    figure.update_traces(showlegend=False)
    for analysis in outcome.analyses:
        colour = rule_colour(analysis.rule)
        figure.add_trace(_line(analysis.rule, means[analysis.rule], colour, width=3.5))
        figure.add_trace(_dot(settings.length, mean_time(analysis), colour))
    figure.update_layout(
        xaxis={
            "type": "log",
            "title": "Maze length in tiles",
            "range": [0, math.log10(_LENGTHS[-1])],
            "tickvals": [1, 2, 5, 10, 20, 50, 100],
        },
        yaxis={
            "title": "Mean time to escape",
            "range": [_SHORTEST, _LONGEST],
            "tickvals": _TICKS,
            "ticktext": [real_time(time) for time in _TICKS],
        },
        annotations=[_label(rule, means[rule], settings.mirror) for rule in family],
        margin={"r": 76},
    )
    show_chart(figure, key="growth", height=460)
    st.caption(
        "Grey lines are biases, and a dot is your setting. The means are exact in steps, and "
        "timed on a model of the game’s clock."
    )
    download_csv("Means as CSV", "maze-lengths.csv", partial(tables.lengths, settings, means))


def _means_of(rule: str, settings: Settings) -> list[Mean]:
    arguments = _LENGTHS, rule, settings.mirror, settings.energy
    label = f"Solving longer mazes: {rule_name(rule)}"
    return jobs.run(("escape means", *arguments), label, partial(means_by_length, *arguments))


def _line(rule: str, means: list[Mean], colour: str, width: float) -> go.Scatter:
    return go.Scatter(
        x=[mean.length for mean in means],
        y=[mean.log10_ticks for mean in means],
        name=rule_name(rule),
        mode="lines",
        line={"color": colour, "width": width},
        hovertext=[real_time(mean.log10_ticks) for mean in means],
        hovertemplate=f"{rule_name(rule)}, %{{x}} tiles: %{{hovertext}}<extra></extra>",
    )


def _dot(length: int, time: float, colour: str) -> go.Scatter:
    """The present setting. If it is above the chart, it points there and gives its time."""
    is_above = time > _LONGEST
    return go.Scatter(
        x=[length],
        y=[min(time, _LONGEST)],
        mode="markers+text" if is_above else "markers",
        marker={"color": colour, "size": 12, "symbol": "triangle-up" if is_above else "circle"},
        text=[real_time(time)],
        textposition="bottom center",
        hovertemplate="%{x} tiles: %{text}<extra></extra>",
        showlegend=False,
        cliponaxis=False,
    )


def _label(rule: str, means: list[Mean], mirror: bool) -> go.layout.Annotation:
    """A line's name and its kind of growth, at its last point in sight."""
    last = [mean for mean in means if mean.log10_ticks < _HIGHEST_LABEL][-1]
    factor = slowdown(rule, mirror)
    growth = "exponential" if factor > 1 else "linear" if factor < 1 else "quadratic"
    at_the_edge = last is means[-1]
    return go.layout.Annotation(
        x=math.log10(last.length),
        y=last.log10_ticks,
        text=f"{rule_name(rule)}<br><b>{growth}</b>",
        xanchor="left" if at_the_edge else "right",
        align="left" if at_the_edge else "right",
        xshift=2 if at_the_edge else -12,
        showarrow=False,
    )
