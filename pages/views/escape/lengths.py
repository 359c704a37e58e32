"""The two tabs on mazes of other lengths: the odds of meeting a deadline, and the mean time."""

import math
from functools import partial

import plotly.graph_objects as go
import streamlit as st
from plotly.colors import hex_to_rgb

from engine.maze.article import EscapeOdds, Mean, escape_odds, means_by_length, slowdown
from engine.maze.markov.clock import Energy
from engine.maze.rules import GAMES, biased, rule_name
from engine.reports import words
from engine.reports.times import AGE_OF_THE_UNIVERSE, DAY, HOUR, MINUTE, SECOND, YEAR, real_time
from engine.text import counted
from engine.work import Progress, silent
from pages.shared import startup
from pages.shared.controls import download_csv, linked_choice
from pages.shared.jobs import solved
from pages.shared.maze.charts import Chart, mean_line, trace
from pages.shared.style import NEUTRAL, rule_colour, show_chart
from pages.views.escape import tables
from pages.views.escape.answer import Outcome, in_colour, mean_time
from pages.views.escape.settings import LENGTHS

DEADLINES = {
    "minute": MINUTE,
    "10-minutes": MINUTE + 1,
    "hour": HOUR,
    "6-hours": HOUR + math.log10(6),
    "day": DAY,
    "week": DAY + math.log10(7),
    "month": DAY + math.log10(30),
    "year": YEAR,
    "decade": YEAR + 1,
    "century": YEAR + 2,
    "millennium": YEAR + 3,
    "million-years": YEAR + 6,
    "billion-years": YEAR + 9,
    "universe": AGE_OF_THE_UNIVERSE,
}
_LABELS = {name: real_time(time) for name, time in DEADLINES.items()}
_LABELS["universe"] = "age of the universe"
_TIMES = tuple(DEADLINES.values())

_CHARTED_LENGTHS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 25, 30, 35, 40, 50, 60, 70, 85, 100)
_BIASES = (-1, 0, 0.05, 0.1, 1)  # those whose lines lie well apart
_SHORTEST, _LONGEST = SECOND, YEAR + 3
_HIGHEST_LABEL = YEAR + 2.5  # leaves room for its two lines
_TICKS = MINUTE, HOUR, DAY, YEAR, YEAR + 2


def _odds(rule: str, mirror: bool, energy: Energy, progress: Progress | None = None) -> EscapeOdds:
    call = partial(escape_odds, LENGTHS, _TIMES, rule, mirror, energy)
    return solved(f"Solving {len(LENGTHS)} mazes: {rule_name(rule)}", call, progress)


def _means(rule: str, mirror: bool, energy: Energy, progress: Progress | None = None) -> list[Mean]:
    call = partial(means_by_length, _CHARTED_LENGTHS, rule, mirror, energy)
    return solved(f"Solving longer mazes: {rule_name(rule)}", call, progress)


@startup.ahead
def _defaults() -> None:
    for rule in GAMES:
        _odds(rule, False, "tiring", silent)
    for rule in *map(biased, _BIASES), *GAMES:
        _means(rule, False, "tiring", silent)


def show_odds(outcome: Outcome) -> None:
    """A map of the odds of escape over the length and a deadline."""
    settings = outcome.settings
    sentence, slider = st.columns([2, 1], gap="medium", vertical_alignment="center")
    with slider:
        deadline = linked_choice(st.select_slider, "Deadline", "deadline", _LABELS, "hour")
    sentence.html(_chances(outcome, deadline))
    maps = {}
    for rule, column in zip(settings.rules, st.columns(len(settings.rules)), strict=True):
        with column:
            maps[rule] = _odds(rule, settings.mirror, settings.energy)
            chart = _map(rule, maps[rule], settings.length, deadline)
            show_chart(chart, key=f"odds-{rule_name(rule)}", height=400)
    st.caption(
        "The stronger the colour, the more guests are out in time. The ring is your setting. "
        "The odds are computed, not sampled."
    )
    download_csv("Odds as CSV", "maze-odds.csv", partial(tables.odds, settings, maps, _TIMES))


def _chances(outcome: Outcome, deadline: str) -> str:
    chances = []
    for analysis in outcome.analyses:
        share = float(analysis.share_out_by(DEADLINES[deadline]))
        chance = in_colour(
            analysis.rule, words.percent(share, smallest=analysis.steps.smallest_share)
        )
        chances.append(f"{chance} ({rule_name(analysis.rule)})")
    time = f"the {_LABELS[deadline]}" if deadline == "universe" else _LABELS[deadline]
    return (
        f"The chance of escaping a maze {counted(outcome.settings.length, 'tile')} long within "
        f"{time} is {' or '.join(chances)}."
    )


def _map(rule: str, odds: EscapeOdds, length: int, deadline: str) -> go.Figure:
    by_length = zip(odds.shares, odds.smallest, strict=True)
    chances = [[words.percent(share, smallest=least) for share in row] for row, least in by_length]
    colour = hex_to_rgb(rule_colour(rule))
    cells = go.Heatmap(
        x=list(LENGTHS),
        y=list(_LABELS.values()),
        z=odds.shares.T.round(3),
        zmin=0,
        zmax=1,
        colorscale=["rgba({}, {}, {}, {})".format(*colour, opacity) for opacity in (0.07, 1)],
        colorbar={"thickness": 8, "tickformat": ".0%", "dtick": 0.5, "outlinewidth": 0},
        text=list(zip(*chances, strict=True)),
        hovertemplate="%{x} tiles, %{y}: %{text} get out<extra></extra>",
        ygap=1,
    )
    # White inside dark shows on every colour of the map, in both themes.
    ring, at = {"symbol": "circle-open", "size": 15}, ([length], [_LABELS[deadline]])
    rings = [
        trace(*at, "markers", marker=ring | {"color": ink, "line": {"width": width}})
        for ink, width in (("#1F2A24", 6), ("white", 2.5))
    ]
    layout = {
        "title": {"text": rule_name(rule)},
        "xaxis": {"title": "Maze length in tiles", "range": [0.5, len(LENGTHS) + 0.5]},
        "yaxis": {"dtick": 1, "showgrid": False, "range": [-0.5, len(DEADLINES) - 0.5]},
        "margin": {"l": 120},  # Plotly's own estimate cuts into the longest deadline
    }
    return go.Figure([cells, *rings], layout)


def show_growth(outcome: Outcome) -> None:
    """How the mean time grows with the length, for each bias."""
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
    means = {r: _means(r, settings.mirror, settings.energy) for r in (*family, *settings.rules)}
    figure = go.Figure([mean_line(rule, means[rule], color=NEUTRAL, width=1) for rule in family])
    figure.update_traces(showlegend=False)
    for analysis in outcome.analyses:
        colour = rule_colour(analysis.rule)
        figure.add_trace(mean_line(analysis.rule, means[analysis.rule], color=colour, width=3.5))
        figure.add_trace(_dot(settings.length, mean_time(analysis), colour))
    figure.update_layout(
        xaxis={
            "type": "log",
            "title": "Maze length in tiles",
            "range": [0, math.log10(_CHARTED_LENGTHS[-1])],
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


def _dot(length: int, time: float, colour: str) -> Chart:
    """The present setting. If it is above the chart, it points there and gives its time."""
    mode, symbol = ("markers+text", "triangle-up") if time > _LONGEST else ("markers", "circle")
    marker = {"color": colour, "size": 12, "symbol": symbol}
    dot = trace([length], [min(time, _LONGEST)], mode, hover="%{x} tiles: %{text}", marker=marker)
    return dot | {"text": [real_time(time)], "textposition": "bottom center"}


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
