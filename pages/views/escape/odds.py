"""The tab that maps the odds of escape over the maze's length and a deadline."""

import math
from functools import partial

import plotly.graph_objects as go
import streamlit as st
from plotly.colors import hex_to_rgb

from engine.maze.article import EscapeOdds, escape_odds
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.times import AGE_OF_THE_UNIVERSE, DAY, HOUR, MINUTE, YEAR, real_time
from engine.text import counted
from pages.shared import jobs
from pages.shared.controls import download_csv, linked_choice
from pages.shared.style import rule_colour, show_chart
from pages.views.escape import tables
from pages.views.escape.outcome import Outcome
from pages.views.escape.settings import LENGTHS, Settings
from pages.views.escape.style import in_colour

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


def show(outcome: Outcome) -> None:
    settings = outcome.settings
    sentence, slider = st.columns([2, 1], gap="medium", vertical_alignment="center")
    with slider:
        deadline = linked_choice(st.select_slider, "Deadline", "deadline", _LABELS, "hour")
    sentence.html(_chances(outcome, deadline))
    maps = {}
    for rule, column in zip(settings.rules, st.columns(len(settings.rules)), strict=True):
        with column:
            maps[rule] = _odds_of(rule, settings)
            chart = _map(rule, maps[rule], settings.length, deadline)
            show_chart(chart, key=f"odds-{rule_name(rule)}", height=400)
    st.caption(
        "The stronger the colour, the more guests are out in time. The ring is your setting. "
        "The odds are computed, not sampled."
    )
    table = partial(tables.odds, settings, maps, list(DEADLINES.values()))
    download_csv("Odds as CSV", "maze-odds.csv", table)


def _chances(outcome: Outcome, deadline: str) -> str:
    chances = []
    for analysis in outcome.analyses:
        share = float(analysis.share_out_by(DEADLINES[deadline]))
        chance = in_colour(analysis.rule, words.share(share, analysis.steps.smallest_share))
        chances.append(f"{chance} ({rule_name(analysis.rule)})")
    time = f"the {_LABELS[deadline]}" if deadline == "universe" else _LABELS[deadline]
    return (
        f"The chance of escaping a maze {counted(outcome.settings.length, 'tile')} long within "
        f"{time} is {' or '.join(chances)}."
    )


def _odds_of(rule: str, settings: Settings) -> EscapeOdds:
    arguments = rule, settings.mirror, settings.energy
    return jobs.run(
        ("escape odds", *arguments),
        f"Solving {len(LENGTHS)} mazes: {rule_name(rule)}",
        partial(escape_odds, LENGTHS, list(DEADLINES.values()), *arguments),
    )


def _map(rule: str, odds: EscapeOdds, length: int, deadline: str) -> go.Figure:
    chances = [list(map(words.share, shares, odds.smallest)) for shares in odds.shares.T]
    colour = hex_to_rgb(rule_colour(rule))
    cells = go.Heatmap(
        x=list(LENGTHS),
        y=list(_LABELS.values()),
        z=odds.shares.T.round(3),
        zmin=0,
        zmax=1,
        colorscale=["rgba({}, {}, {}, {})".format(*colour, opacity) for opacity in (0.07, 1)],
        colorbar={"thickness": 8, "tickformat": ".0%", "dtick": 0.5, "outlinewidth": 0},
        text=chances,
        hovertemplate="%{x} tiles, %{y}: %{text} get out<extra></extra>",
        ygap=1,
    )
    # White inside dark shows on every colour of the map, in both themes.
    rings = [
        go.Scatter(
            x=[length],
            y=[_LABELS[deadline]],
            mode="markers",
            marker={"symbol": "circle-open", "size": 15, "color": ink, "line": {"width": width}},
            hoverinfo="skip",
            showlegend=False,
            cliponaxis=False,
        )
        for ink, width in (("#1F2A24", 6), ("white", 2.5))
    ]
    layout = {
        "title": {"text": rule_name(rule)},
        "xaxis": {"title": "Maze length in tiles", "range": [0.5, len(LENGTHS) + 0.5]},
        "yaxis": {"dtick": 1, "showgrid": False, "range": [-0.5, len(DEADLINES) - 0.5]},
        "margin": {"l": 120},  # Plotly's own estimate cuts into the longest deadline
    }
    return go.Figure([cells, *rings], layout)
