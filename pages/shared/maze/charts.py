"""Figures of escape times."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from engine.maze import Analysis
from engine.maze.article.claims import QUOTED_BREAKTHROUGHS, QUOTED_WHOLE_PARK, Trial
from engine.maze.article.growth import Mean
from engine.maze.guests import Histogram
from engine.maze.rules import rule_name
from engine.reports import words
from pages.shared.maze.axes import time_axis
from pages.shared.style import NEUTRAL, RULE_COLOURS


def histogram_chart(histograms: Mapping[str, Histogram]) -> go.Figure:
    """One panel for each rule, with its own time axis, since their times can be ages apart."""
    traces, layout = [], {}
    for index, (rule, histogram) in enumerate(histograms.items()):
        edges, axis = histogram.edges, f"{index + 1}" if index else ""
        panel = {"x": (edges[:-1] + edges[1:]) / 2, "xaxis": f"x{axis}"}
        times = [words.real_time(edge) for edge in edges]
        traces += [
            go.Bar(
                **panel,
                y=histogram.counts,
                name=rule_name(rule),
                marker={"color": RULE_COLOURS[rule], "line": {"width": 0}},
                customdata=np.column_stack([times[:-1], times[1:]]),
                hovertemplate="%{customdata[0]} to %{customdata[1]}: %{y:,} guests<extra></extra>",
            ),
            go.Scatter(
                **panel,
                y=histogram.expected,
                name="Exact",
                mode="lines",
                line={"color": NEUTRAL, "width": 2.5},
                showlegend=index == len(histograms) - 1,
                hovertemplate="Expected: %{y:,.1f} guests<extra></extra>",
            ),
        ]
        width = 1.04 / len(histograms)
        layout[f"xaxis{axis}"] = time_axis(edges[0], edges[-1], 7 / len(histograms)) | {
            "domain": [index * width, min(1, (index + 1) * width - 0.04)]
        }
    # With fixed margins Plotly draws once. Fitting them to the labels takes it several passes.
    layout["margin"] = {"l": 58, "b": 52, "autoexpand": False}
    layout["yaxis"] = {"title": "Guests", "rangemode": "nonnegative"}
    return go.Figure(traces, layout | {"bargap": 0.08})


def share_out_chart(analyses: Sequence[Analysis], deadline: float, name: str) -> go.Figure:
    """The share who are out over time, with a line of this name at the deadline."""
    spans = [analysis.log10_ticks_span() for analysis in analyses]
    low = min(deadline - 0.2, *(start for start, _ in spans))
    high = max(deadline + 0.2, *(end for _, end in spans))
    figure = go.Figure()
    for analysis, span in zip(analyses, spans, strict=True):
        times = np.unique([*np.linspace(low, high, 30), *np.linspace(*span, 90)])
        figure.add_scatter(
            x=times,
            y=analysis.share_out_by(times),
            name=rule_name(analysis.rule),
            line={"color": RULE_COLOURS[analysis.rule], "width": 3},
            text=[words.real_time(time) for time in times],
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


def growth_chart(means: Mapping[str, Sequence[Mean]]) -> go.Figure:
    """Time against length. The time axis is the logarithm of a logarithm, or nothing would fit."""
    figure = go.Figure()
    for rule, points in means.items():
        figure.add_scatter(
            x=[point.length for point in points],
            y=[math.log10(point.log10_ticks) for point in points],
            name=rule_name(rule),
            mode="lines+markers",
            line={"color": RULE_COLOURS[rule], "width": 3},
            text=[words.real_time(point.log10_ticks) for point in points],
            hovertemplate="%{x:,} tiles long: %{text}<extra></extra>",
        )
        figure.add_scatter(
            x=[points[-1].length],
            y=[math.log10(QUOTED_WHOLE_PARK[rule] + words.YEAR)],
            name="Quoted in the article",
            mode="markers",
            marker={"color": RULE_COLOURS[rule], "symbol": "x-open", "size": 14},
            hovertemplate=f"The article: {words.number(QUOTED_WHOLE_PARK[rule])}<extra></extra>",
        )
    times = [words.MINUTE, *(words.YEAR + decades for decades in (0, 10, 100, 1e3, 1e4))]
    park = max(points[-1].length for points in means.values())
    return figure.update_layout(
        xaxis={
            "type": "log",
            "title": "Maze length in tiles",
            "tickvals": [1, 10, 100, 1_000, park],
            "ticktext": ["1", "10", "100", "1,000", "Whole<br>park"],
        },
        yaxis={"tickvals": np.log10(times), "ticktext": [words.real_time(time) for time in times]},
    )


def experiment_chart(trials: Sequence[Trial]) -> go.Figure:
    lengths, counts = [t.length for t in trials], [t.breakthroughs for t in trials]
    quoted = list(QUOTED_BREAKTHROUGHS.items())
    return go.Figure(
        [
            go.Bar(x=lengths, y=counts, name="This run", marker_color=RULE_COLOURS["rct2"]),
            go.Scatter(
                x=lengths,
                y=[trial.expected for trial in trials],
                name="Expected",
                mode="lines",
                line={"color": NEUTRAL},
            ),
            go.Scatter(
                x=[length for length, _ in quoted],
                y=[count for _, count in quoted],
                name="Quoted",
                mode="markers",
                marker={"color": NEUTRAL, "symbol": "x", "size": 12},
            ),
        ],
        {
            "xaxis": {"title": "Maze length in tiles", "dtick": 1},
            "yaxis": {"title": "Breakthroughs", "type": "log", "dtick": 1, "hoverformat": ",.0f"},
        },
    )
