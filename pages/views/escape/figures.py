"""The tab with every figure of the present setting, and its files."""

from functools import partial

import streamlit as st

from engine.maze import Analysis
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.mazes import share_of_guests
from engine.reports.times import real_time
from pages.shared.controls import download_csv
from pages.shared.maze.charts import share_out_chart
from pages.shared.style import show_chart
from pages.views.escape import tables
from pages.views.escape.answer import Outcome
from pages.views.escape.wording import in_perspective, mean_time, typical


def show(outcome: Outcome) -> None:
    table, chart = st.columns(2, gap="large")
    with table:
        columns = {rule_name(analysis.rule): _figures(analysis) for analysis in outcome.analyses}
        st.table(columns)
        for name, sampling in zip(columns, outcome.samplings, strict=True):
            st.caption(f"The sampled guests, {name}: {sampling}")
    with chart:
        show_chart(share_out_chart(outcome.analyses), key="share-out")
        st.caption("The share of guests who are out, computed to within 0.01 percentage points.")
    guests = "Every guest"
    if outcome.settings.guests > tables.MOST_GUESTS:
        guests = f"The first {tables.MOST_GUESTS:,} guests"
    table_of = partial(tables.by_rule, outcome)
    with st.container(horizontal=True):
        download_csv("Figures as CSV", "maze-summary.csv", partial(table_of, tables.summary))
        download_csv("Curve as CSV", "maze-share-out.csv", partial(table_of, tables.share_out))
        download_csv(f"{guests} as CSV", "maze-guests.csv", partial(table_of, tables.guests))


def _figures(analysis: Analysis) -> dict[str, str]:
    return {
        "Typical time (half are out)": _both_clocks(typical(analysis)),
        "Mean time": _both_clocks(mean_time(analysis)),
        "Mean steps (exact)": words.exact_number(analysis.log10_steps_inside),
        "Fewest steps": f"{analysis.route_steps:,}",
        "So lost that they think “I want to get out”": share_of_guests(analysis.share_want_out),
    }


def _both_clocks(log10_ticks: float) -> str:
    return f"{real_time(log10_ticks)} ({in_perspective(log10_ticks)})"
