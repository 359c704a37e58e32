"""Surveys as charts and tables. A method keeps its colour, and also has a marker of its own."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import cycle
from textwrap import wrap

import pandas as pd
import plotly.graph_objects as go

from engine.intervals import Estimate
from engine.lianliankan.experiments import article
from engine.lianliankan.experiments.survey import Survey, Tally, mean_work
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.reports.levels import METHOD_LABELS, recipe_in_words
from engine.reports.words import duration, mean_with_interval, percent, share_with_interval
from pages.shared.style import NEUTRAL

_COLOURS = NEUTRAL, "#E69F00", "#009E73", "#CC79A7", "#56B4E9"  # from Okabe and Ito's palette
_MARKERS = "circle", "square", "diamond", "x", "triangle-up", "star"
_LOOKS = dict(zip(METHOD_TABLE, zip(cycle(_COLOURS), cycle(_MARKERS)), strict=False))
_NAME_WIDTH = 14  # letters on a line of an axis, which leaves a phone room for the bars
_SOLVABLE, _CONTRAST = "#5FB885", "#A79CF0"
_INK = "#14201A"  # for labels on those colours, in both themes
_ENDINGS = {
    "Random play wins": _SOLVABLE,
    "It gets stuck": "#F0C560",
    "Can’t be cleared": "#EE8877",
    "Undecided": "#B8BCC4",
    "Gave up": _CONTRAST,
}
_ROOM_FOR_A_LABEL = 0.12  # of a bar's length, on a phone
_MOST_BINS = 24
_MOST_TICKS = 12  # with more bars than these, not each has its number
# The bars of the chart of work, each with the most setbacks that it holds.
_SETBACKS = {0: "0", 1: "1", 3: "2–3", 9: "4–9", 99: "10–99", float("inf"): "100+"}


def methods_chart(surveys: Sequence[Survey]) -> go.Figure:
    """For each method, how a game of random play on one of its boards ends."""
    names = ["<br>".join(wrap(METHOD_LABELS[each.recipe.method], _NAME_WIDTH)) for each in surveys]
    endings = zip(*map(_endings, surveys), strict=True)
    bars = [
        go.Bar(
            x=shares,
            y=names,
            name=name,
            orientation="h",
            marker_color=colour,
            text=[percent(share) if share >= _ROOM_FOR_A_LABEL else "" for share in shares],
            textfont={"color": _INK},
            textposition="inside",
            textangle=0,
            insidetextanchor="middle",
            hovertemplate="%{x:.1%}",
        )
        for (name, colour), shares in zip(_ENDINGS.items(), endings, strict=True)
        if any(shares)
    ]
    axes = {"xaxis": {"range": [0, 1], "visible": False}, "yaxis": {"autorange": "reversed"}}
    return go.Figure(bars, axes | {"barmode": "stack", "legend": {"traceorder": "normal"}})


def _endings(found: Survey) -> tuple[float, ...]:
    """The shares of `_ENDINGS`. Random play can win a board that the solver left undecided."""
    won = found.random_clear.value * found.clears.total
    solvable = max(found.solvable, won)
    undecided = found.solvable + found.unknown - solvable
    boards = won, solvable - won, found.unsolvable, undecided, found.gave_up
    return tuple(count / found.boards for count in boards)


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
            name=METHOD_LABELS[method],
            mode="lines+markers",
            line={"color": _LOOKS[method][0]},
            marker={"symbol": _LOOKS[method][1], "size": 6},
            hovertemplate="%{y:.1%} of boards at %{x}",
        )
        for method, tally in tallies.items()
    ]
    return go.Figure(lines, {"xaxis": {"title": title}, "yaxis": _count_axis("Boards")})


def work_chart(surveys: Sequence[Survey]) -> go.Figure:
    """The distribution of the one kind of setback that each method can have."""
    chart = go.Figure(layout={"yaxis": _count_axis("Boards")})
    for each in surveys:
        method = METHOD_TABLE[each.recipe.method]
        if method.setback:
            boards: Counter[str] = Counter()
            for value, count in getattr(each, method.setback).counts.items():
                setbacks = value - (method.setback == "attempts")  # the first is none
                boards[next(name for top, name in _SETBACKS.items() if setbacks <= top)] += count
            chart.add_bar(
                x=list(_SETBACKS.values()),
                y=[boards[name] / each.boards for name in _SETBACKS.values()],
                name=method.title,
                marker_color=_LOOKS[each.recipe.method][0],
                hovertemplate="%{y:.1%} of boards",
            )
    return chart.update_xaxes(title="Setbacks for one board", type="category")


def map_chart(surveys: Sequence[Survey]) -> go.Figure:
    cells = {(each.recipe.shape, each.recipe.kinds): each for each in surveys}
    grid = [[cells.get((size, kinds)) for kinds in article.MAP_KINDS] for size in article.MAP_SIZES]
    heatmap = go.Heatmap(
        x=[str(kinds) for kinds in article.MAP_KINDS],
        y=[f"{rows}×{cols}" for rows, cols in article.MAP_SIZES],
        z=[[cell and cell.share("solvable").value for cell in row] for row in grid],
        text=[[_cell_label(cell) if cell else "" for cell in row] for row in grid],
        hovertext=[[_cell_details(cell) if cell else "" for cell in row] for row in grid],
        texttemplate="%{text}",
        hoverinfo="text",
        hoverongaps=False,
        colorscale=[[0, "#F3E9D2"], [1, _SOLVABLE]],
        textfont={"color": _INK},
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


def curve_chart(points: Sequence[tuple[int, Survey]]) -> go.Figure:
    curves = {
        "Can be cleared": ([each.share("solvable") for _, each in points], _SOLVABLE, "solid"),
        "Random play clears": ([each.random_clear for _, each in points], _CONTRAST, "dash"),
    }
    if any(each.unknown for _, each in points):
        curves["Undecided"] = [each.share("unknown") for _, each in points], NEUTRAL, "dot"
    chart = _by_swaps(points, curves).update_yaxes(tickformat=".0%", range=[0, 1.03])
    for line, (shares, _, _) in zip(chart.data, curves.values(), strict=True):
        line.update(hovertext=list(map(share_with_interval, shares)), hoverinfo="text+name")
    return chart


def openings_chart(points: Sequence[tuple[int, Survey]]) -> go.Figure:
    curves = {
        "Possible first moves": ([each.opening_moves.mean for _, each in points], NEUTRAL, "solid"),
        "Pairs side by side": ([s.neighbouring_pairs.mean for _, s in points], _CONTRAST, "dash"),
    }
    return _by_swaps(points, curves).update_yaxes(rangemode="tozero")


def _by_swaps(
    points: Sequence[tuple[int, Survey]], curves: Mapping[str, tuple[list[Estimate], str, str]]
) -> go.Figure:
    """Named lines, each with a colour and a dash, and with their intervals as error bars."""
    chart = go.Figure(layout={"xaxis": {"title": "Swaps", "type": "category"}})
    for name, (estimates, colour, dash) in curves.items():
        above = [each.high - each.value for each in estimates]
        below = [each.value - each.low for each in estimates]
        bars = {"array": above, "arrayminus": below, "color": NEUTRAL, "thickness": 1.2, "width": 3}
        x, y = [f"{swaps:,}" for swaps, _ in points], [each.value for each in estimates]
        chart.add_scatter(x=x, y=y, name=name, line={"color": colour, "dash": dash}, error_y=bars)
    return chart


def rearrangements_chart(found: article.Rearrangements) -> go.Figure:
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
    ticks = {"dtick": 1} if max(found.ours.most, found.article.most) < _MOST_TICKS else {}
    xaxis = {"title": "Rearrangements in a game", **ticks}
    return go.Figure(bars, {"xaxis": xaxis, "yaxis": _count_axis("Games")})


def _count_axis(title: str) -> Mapping[str, str]:
    return {"title": title, "tickformat": ".0%", "rangemode": "tozero"}


def _cell_label(cell: Survey) -> str:
    return percent(cell.share("solvable").value) + "+" * bool(cell.unknown)


def _cell_details(cell: Survey) -> str:
    return (
        f"{recipe_in_words(cell.recipe)}<br>Solvable: {share_with_interval(cell.share('solvable'))}"
        f"<br>Unsolvable: {cell.unsolvable:,}, undecided: {cell.unknown:,}, of {cell.boards:,}"
    )


# Tables: in words for the page, and as plain figures for CSV


WORK = {"attempts": "Tries", "swaps": "Swaps", "backtracks": "Pairs taken back"}
DIFFICULTY = ("clears", "neighbouring_pairs", "opening_moves")
_SHUFFLE_FIRST = ("random", "repair", "retry")


def methods_in_words(surveys: Sequence[Survey]) -> pd.DataFrame:
    """A method that starts with a plain shuffle is right first time as often as one is."""
    first_tries = dict.fromkeys(_SHUFFLE_FIRST, surveys[0].share("solvable"))
    return pd.DataFrame(
        {
            "Method": METHOD_LABELS[each.recipe.method],
            "Can be cleared": _outcome(each),
            "Right first time": share_with_interval(
                first_tries.get(each.recipe.method) or each.share("first_try")
            ),
            "Time a board": duration(each.seconds / each.boards),
        }
        for each in surveys
    )


def work_in_words(surveys: Sequence[Survey]) -> pd.DataFrame:
    return pd.DataFrame(
        {"Method": METHOD_LABELS[each.recipe.method]}
        | {title: mean_with_interval(mean_work(each, name)) for name, title in WORK.items()}
        for each in surveys
    )


def difficulty_in_words(surveys: Sequence[Survey]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Method": METHOD_LABELS[each.recipe.method],
            "Random play clears": share_with_interval(each.random_clear),
            "Pairs side by side": mean_with_interval(each.neighbouring_pairs.mean),
            "Possible first moves": mean_with_interval(each.opening_moves.mean),
        }
        for each in surveys
    )


def _outcome(found: Survey) -> str:
    others = {"gave up on": found.gave_up, "undecided:": found.unknown}
    notes = [f"{name} {count:,}" for name, count in others.items() if count]
    return ", ".join([share_with_interval(found.share("solvable")), *notes])


def claims_in_words(claims: Sequence[article.Claim]) -> pd.DataFrame:
    """A claim that takes several figures is quoted beside the first."""
    rows = []
    for before, claim in zip([None, *claims], claims, strict=False):
        if claim.unit == article.SHARE:
            ours = share_with_interval(claim.measured)
        else:
            ours = f"{mean_with_interval(claim.measured)} {claim.unit}"
        repeated = before is not None and before.quoted == claim.quoted
        rows.append(("" if repeated else claim.quoted, claim.setting, ours))
    return pd.DataFrame(rows, columns=["Quoted", "What we measure", "Ours"])


def figures_table(surveys: Iterable[Survey]) -> pd.DataFrame:
    return pd.DataFrame(each.as_row() for each in surveys)


def distributions_table(surveys: Sequence[Survey]) -> pd.DataFrame:
    rows = [
        (each.recipe.method, figure, value, boards)
        for each in surveys
        for figure in (*WORK, *DIFFICULTY)
        for value, boards in getattr(each, figure).counts.items()
    ]
    return pd.DataFrame(rows, columns=["method", "figure", "value", "boards"])


def curve_table(points: Sequence[tuple[int, Survey]]) -> pd.DataFrame:
    return pd.DataFrame({"swaps": swaps} | each.as_row() for swaps, each in points)


def rearrangements_table(found: article.Rearrangements) -> pd.DataFrame:
    ways = {"ours": found.ours, "article": found.article}
    rows = [(way, *item) for way, tally in ways.items() for item in tally.counts.items()]
    return pd.DataFrame(rows, columns=["way", "rearrangements", "games"])


def claims_table(found: Sequence[article.Claim]) -> pd.DataFrame:
    return pd.json_normalize([asdict(claim) for claim in found], sep="_")
