"""What the studio's tabs share: the tabs themselves, uploads, the scale of par, and the chart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import plotly.graph_objects as go
import streamlit as st

from engine.intervals import Estimate
from engine.lianliankan.difficulty.par import MAX_SCALE, MIN_SCALE
from pages.shared.board.open_board import OpenFile
from pages.shared.style import NEUTRAL, show_chart
from pages.views.studio.state import Studio
from pages.views.studio.storage import STUDIO

TABS = {"level": "One level", "campaign": "A campaign", "game": "Check my game"}
TABS_KEY = "studio_tab"
LASTING: dict[str, Any] = {"persist_state": "session"}
"""For a control that keeps its value while its panel is closed."""


def go_to(tab: str) -> None:
    """Open a tab, from a callback or before the tabs are drawn."""
    st.session_state[TABS_KEY] = TABS[tab]
    st.query_params["tab"] = tab


def uploader(label: str, key: str, change: Callable[[Studio, OpenFile], Studio]) -> None:
    def take() -> None:
        if upload := st.session_state[key]:
            STUDIO.set(change(STUDIO.get(), OpenFile(upload.name, upload.getvalue())))

    st.file_uploader(label, key=key, on_change=take)


def scale_control(key: str, look: Literal["secondary", "tertiary"] = "secondary") -> None:
    def change(studio: Studio, scale: float) -> Studio:
        return replace(studio, par_scale=round(scale, 2))

    scale = float(STUDIO.get().par_scale)
    label = "Scale par" if scale == 1 else f"Par × {scale:g}"
    with st.popover(label, type=look, icon=":material/timer:", key=f"{key}_panel"):
        control = STUDIO.bound(key, scale, change)
        st.number_input("Scale par by", MIN_SCALE, MAX_SCALE, step=0.05, **control)
        st.caption("Par is a model. If your testers take 90 s where par is 60 s, scale it by 1.5.")


# The chart over a list of levels: their times above, and their shares below

BLUE, RED = "#1F86C9", "#D55E00"

_MOST_LARGE_DOTS = 60
_MOST_TICKS_BY_HAND = 5  # with so few levels, Plotly would put ticks between them


class Series(NamedTuple):
    """A figure for each level: a grey line, or dots if it has a `colour`."""

    name: str
    values: Sequence[float | Estimate | None]
    colour: str | None = None
    crosses: Sequence[bool] = ()
    """The levels that get a red cross in place of a dot."""


def show_levels_chart(
    key: str,
    numbers: Sequence[int],
    panels: Mapping[str, Sequence[Series]],
    chosen: int | None = None,
    height: int = 270,
) -> None:
    """Two `panels` by their titles: one of seconds, and one of shares."""
    (seconds_title, seconds), (share_title, shares) = panels.items()
    figure, named = go.Figure(), set[str]()
    for axis, all_series in ("y2", seconds), ("y", shares):
        for series in all_series:
            if any(value is not None for value in series.values):
                trace = _trace(series, 8 if len(numbers) <= _MOST_LARGE_DOTS else 4)
                is_new = series.name not in named
                figure.add_scatter(x=list(numbers), yaxis=axis, showlegend=is_new, **trace)
                named.add(series.name)
    if chosen:
        line = {"color": NEUTRAL, "width": 1, "dash": "dot"}
        figure.add_shape(type="line", x0=chosen, x1=chosen, y0=0, y1=1, yref="paper", line=line)
    levels: dict[str, Any] = {"type": "category", "nticks": 8, "tickangle": 0}
    if list(numbers) == list(range(numbers[0], numbers[0] + len(numbers))):
        dtick = 1 if len(numbers) <= _MOST_TICKS_BY_HAND else None
        levels = {"range": [numbers[0] - 0.5, numbers[-1] + 0.5], "dtick": dtick}
    figure.update_layout(
        xaxis={"tickprefix": "Level ", **levels},
        yaxis={
            "title": share_title,
            "domain": [0, 0.5],
            "range": [-0.05, 1.08],
            "tickformat": ".0%",
        },
        yaxis2={"title": seconds_title, "domain": [0.58, 1], "rangemode": "tozero"},
        hovermode="x unified",
    )
    show_chart(figure, key=key, height=height)


def _trace(series: Series, size: int) -> dict[str, Any]:
    values = [each.value if isinstance(each, Estimate) else each for each in series.values]
    trace: dict[str, Any] = {"name": series.name, "y": values}
    if series.colour is None:
        return trace | {"mode": "lines", "line": {"color": NEUTRAL, "width": 1.5}}
    marker: dict[str, Any] = {"color": series.colour, "size": size, "line": {"width": 0}}
    if any(series.crosses):
        marker["color"] = [RED if is_crossed else series.colour for is_crossed in series.crosses]
        marker["symbol"] = ["x" if is_crossed else "circle" for is_crossed in series.crosses]
    if sampled := [each for each in series.values if isinstance(each, Estimate)]:
        above = [each.high - each.value for each in sampled]
        below = [each.value - each.low for each in sampled]
        bars = {"color": series.colour, "thickness": 1, "width": 0}
        trace["error_y"] = {"array": above, "arrayminus": below, **bars}
    return trace | {"mode": "markers", "marker": marker}
