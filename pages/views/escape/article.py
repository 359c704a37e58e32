"""The tab that checks the article's figures, up to a maze that fills the park."""

import math
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.maze import article
from engine.maze.article import Mean, means_up_to_the_park
from engine.maze.layouts import PARK_SIDE
from engine.maze.rules import GAMES, rule_name
from engine.reports import words
from engine.reports.article import claims, why_wrong
from engine.reports.times import MINUTE, YEAR, real_time
from pages.shared import jobs
from pages.shared.controls import download_csv
from pages.shared.style import RULE_COLOURS, show_chart
from pages.views.escape import tables
from pages.views.escape.outcome import Outcome


def show(_: Outcome) -> None:
    """The article's settings are its own, so the page's don't matter here."""
    st.markdown(
        f"This page follows the article “{article.TITLE}”. It has the odds right, and the small "
        "mazes about right. **Both its figures for a maze that fills the park are wrong.**"
    )
    means = {rule: _means_of(rule) for rule in GAMES}
    checked = claims(means)
    table, park = st.columns(2, gap="large")
    with table:
        rows = [
            {"Figure": c.subject, "Quoted": c.quoted, "Ours": c.ours, "Verdict": c.verdict}
            for c in checked
        ]
        st.table(rows, hide_index=True)
        st.caption(
            f"Ours are exact odds and steps, timed for tiring guests with {article.GUESTS_INSIDE} "
            "inside at a time. The article gives the whole park no unit, and we read it as years."
        )
        download_csv("Table as CSV", "maze-article.csv", partial(tables.claims, checked))
    with park:
        show_chart(_chart(means), key="whole-park")
        for rule in GAMES:
            st.markdown(f"**{rule_name(rule)}.** {why_wrong(rule, means[rule])}")


def _means_of(rule: str) -> list[Mean]:
    label = f"Solving mazes of up to {PARK_SIDE} × {PARK_SIDE} tiles: {rule_name(rule)}"
    return jobs.run(("whole park", rule), label, partial(means_up_to_the_park, rule), heavy=True)


def _chart(means: dict[str, list[Mean]]) -> go.Figure:
    """Time against length. The time axis is the logarithm of a logarithm, or nothing would fit."""
    figure = go.Figure()
    for rule, points in means.items():
        figure.add_scatter(
            x=[point.length for point in points],
            y=[math.log10(point.log10_ticks) for point in points],
            name=rule_name(rule),
            mode="lines",
            line={"color": RULE_COLOURS[rule], "width": 3},
            text=[real_time(point.log10_ticks) for point in points],
            hovertemplate="%{x:,} tiles long: %{text}<extra></extra>",
        )
        in_article = article.QUOTED_LOG10_WHOLE_PARK[rule]
        figure.add_scatter(
            x=[points[-1].length],
            y=[math.log10(in_article + YEAR)],
            mode="markers+text",
            marker={"color": RULE_COLOURS[rule], "symbol": "x", "size": 12},
            text="quoted",
            textposition="top center" if rule == "rct2" else "bottom center",
            showlegend=False,
            hovertemplate=f"The article: {words.number(in_article)}<extra></extra>",
        )
    times = [MINUTE, *(YEAR + decades for decades in (0, 10, 100, 1e3, 1e4))]
    return figure.update_layout(
        xaxis={
            "type": "log",
            "title": "Maze length in tiles",
            "tickvals": [1, 10, 100, 1_000, PARK_SIDE**2 // 2],
            "ticktext": ["1", "10", "100", "1,000", "Whole<br>park"],
        },
        yaxis={"tickvals": np.log10(times), "ticktext": [real_time(time) for time in times]},
    )
