"""Figures of surveys. A method keeps its colour, and also has a marker of its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from engine.intervals import Estimate
from engine.lianliankan.experiments.rearrangements import Rearrangements
from engine.lianliankan.experiments.solvability import MAP_KINDS, MAP_SIZES
from engine.lianliankan.experiments.survey_totals import Survey
from engine.lianliankan.experiments.tally import Tally
from engine.reports.levels import recipe_in_words
from pages.shared.board.words import percent, share_with_interval
from pages.shared.style import METHOD_COLOURS, NEUTRAL

_MARKERS = dict(
    zip(METHOD_COLOURS, ("circle", "square", "diamond", "x", "triangle-up"), strict=True)
)
_SHARE_AXIS = {"tickformat": ".0%", "range": [0, 1.03]}
_SOLVABLE, _CONTRAST = "#2F8F5B", "#7B6FD6"
_MOST_BINS = 24
_SETBACKS = {0: "0", 1: "1", 3: "2–3", 9: "4–9", 99: "10–99", float("inf"): "100+"}


def methods_chart(surveys: Sequence[Survey]) -> go.Figure:
    methods = [each.recipe.method for each in surveys]
    colours = [METHOD_COLOURS[method] for method in methods]
    looks: dict[str, dict[str, object]] = {
        "first_try": {"name": "First try", "opacity": 0.5},
        "solvable": {"name": "Delivered"},
        "gave_up": {"name": "Gave up", "marker_pattern_shape": "/"},
    }
    bars = [
        go.Bar(x=methods, marker_color=colours, **look, **_shares([s.share(key) for s in surveys]))
        for key, look in looks.items()
    ]
    return go.Figure(bars, {"yaxis": _SHARE_AXIS})


def distribution_chart(surveys: Sequence[Survey], figure: str, title: str) -> go.Figure:
    """For each method, the share of its boards at each value of one of a survey's tallies."""
    tallies: dict[str, Tally] = {each.recipe.method: getattr(each, figure) for each in surveys}
    values = [value for tally in tallies.values() for value in tally.counts]
    width = (max(values) - min(values)) // _MOST_BINS + 1
    starts = range(min(values), max(values) + 1, width)
    lines = [
        go.Scatter(
            x=[start + (width - 1) / 2 for start in starts],
            y=[(tally.above(at - 1) - tally.above(at + width - 1)) / tally.total for at in starts],
            name=method,
            mode="lines+markers",
            line={"color": METHOD_COLOURS[method]},
            marker={"symbol": _MARKERS[method], "size": 6},
            hovertemplate="%{y:.1%} of boards at %{x}",
        )
        for method, tally in tallies.items()
    ]
    return go.Figure(lines, {"xaxis": {"title": title}, "yaxis": _count_axis("Boards")})


def work_chart(surveys: Sequence[Survey]) -> go.Figure:
    """The distribution of the one kind of setback that each of the article's methods can have."""
    setbacks = {"repair": ("swaps", 0), "grow": ("backtracks", 0), "retry": ("attempts", 1)}
    chart = go.Figure(layout={"yaxis": _count_axis("Boards")})
    for each in surveys:
        if (method := each.recipe.method) in setbacks:
            figure, free = setbacks[method]
            boards: Counter[str] = Counter()
            for value, count in getattr(each, figure).counts.items():
                boards[next(name for top, name in _SETBACKS.items() if value - free <= top)] += (
                    count
                )
            chart.add_bar(
                x=list(_SETBACKS.values()),
                y=[boards[name] / each.boards for name in _SETBACKS.values()],
                name=f"{method}: {'failures' if free else figure}",
                marker_color=METHOD_COLOURS[method],
                hovertemplate="%{y:.1%} of boards",
            )
    return chart.update_xaxes(title="Setbacks for one board", type="category")


def map_chart(surveys: Sequence[Survey]) -> go.Figure:
    cells = {(each.recipe.shape, each.recipe.kinds): each for each in surveys}
    grid = [[cells.get((size, kinds)) for kinds in MAP_KINDS] for size in MAP_SIZES]
    heatmap = go.Heatmap(
        x=[str(kinds) for kinds in MAP_KINDS],
        y=[f"{rows}×{cols}" for rows, cols in MAP_SIZES],
        z=[[cell and cell.share("solvable").value for cell in row] for row in grid],
        text=[[cell_label(cell) if cell else "" for cell in row] for row in grid],
        hovertext=[[_cell_details(cell) if cell else "" for cell in row] for row in grid],
        texttemplate="%{text}",
        hoverinfo="text",
        hoverongaps=False,
        colorscale=[[0, "#F3E9D2"], [1, "#1E6B43"]],
        zmin=0,
        zmax=1,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    axis = {"type": "category", "showgrid": False}
    return go.Figure(
        heatmap, {"xaxis": {"title": "Kinds", **axis}, "yaxis": {"autorange": "reversed", **axis}}
    )


def cell_label(cell: Survey) -> str:
    return percent(cell.share("solvable").value) + "+" * bool(cell.unknown)


def curve_chart(points: Sequence[tuple[int, Survey]]) -> go.Figure:
    swaps = [f"{count:,}" for count, _ in points]
    curves = {
        "Solvable": ([each.share("solvable") for _, each in points], _SOLVABLE, "solid"),
        "Random play clears": ([each.random_clear for _, each in points], _CONTRAST, "dash"),
    }
    if any(each.unknown for _, each in points):
        curves["Undecided"] = [each.share("unknown") for _, each in points], NEUTRAL, "dot"
    lines = [
        go.Scatter(x=swaps, name=name, line={"color": colour, "dash": dash}, **_shares(shares))
        for name, (shares, colour, dash) in curves.items()
    ]
    return go.Figure(lines, {"xaxis": {"title": "Swaps", "type": "category"}, "yaxis": _SHARE_AXIS})


def openings_chart(points: Sequence[tuple[int, Survey]]) -> go.Figure:
    swaps = [f"{count:,}" for count, _ in points]
    curves = {
        "Opening moves": ([each.opening_moves.mean for _, each in points], NEUTRAL, "solid"),
        "Neighbouring pairs": ([s.neighbouring_pairs.mean for _, s in points], _CONTRAST, "dash"),
    }
    lines = [
        go.Scatter(x=swaps, name=name, line={"color": colour, "dash": dash}, **_with_bars(means))
        for name, (means, colour, dash) in curves.items()
    ]
    layout = {"xaxis": {"title": "Swaps", "type": "category"}, "yaxis": {"rangemode": "tozero"}}
    return go.Figure(lines, layout)


def rearrangements_chart(found: Rearrangements) -> go.Figure:
    ways = {"Our way": (found.ours, _CONTRAST, ""), "The article’s": (found.article, NEUTRAL, "/")}
    bars = [
        go.Bar(
            x=list(tally.counts),
            y=[games / found.games for games in tally.counts.values()],
            name=name,
            marker={"color": colour, "pattern": {"shape": pattern}},
            hovertemplate="%{y:.1%} of games need %{x}",
        )
        for name, (tally, colour, pattern) in ways.items()
    ]
    ticks = {"dtick": 1} if max(found.ours.most, found.article.most) < 12 else {}
    xaxis = {"title": "Rearrangements in a game", **ticks}
    return go.Figure(bars, {"xaxis": xaxis, "yaxis": _count_axis("Games")})


def _count_axis(title: str) -> Mapping[str, str]:
    return {"title": title, "tickformat": ".0%", "rangemode": "tozero"}


def _shares(shares: Sequence[Estimate]) -> dict[str, Any]:
    details = [share_with_interval(share) for share in shares]
    return _with_bars(shares) | {"hovertext": details, "hoverinfo": "text+name"}


def _with_bars(estimates: Sequence[Estimate]) -> dict[str, Any]:
    """The values of a trace, with their intervals as error bars."""
    above = [each.high - each.value for each in estimates]
    below = [each.value - each.low for each in estimates]
    bars = {"array": above, "arrayminus": below, "color": NEUTRAL, "thickness": 1.2, "width": 3}
    return {"y": [each.value for each in estimates], "error_y": bars}


def _cell_details(cell: Survey) -> str:
    return (
        f"{recipe_in_words(cell.recipe)}<br>Solvable: {share_with_interval(cell.share('solvable'))}"
        f"<br>Unsolvable: {cell.unsolvable:,}, undecided: {cell.unknown:,}, of {cell.boards:,}"
    )
