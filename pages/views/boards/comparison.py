"""The methods side by side: which to use, what each costs, and how hard its boards are."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from engine.lianliankan.experiments.comparison import compare_methods
from engine.lianliankan.experiments.survey_totals import PLAYS, Survey
from engine.lianliankan.generation.methods import METHODS
from engine.reports.levels import recipe_in_words
from engine.reports.surveys import recommendation
from pages.shared import jobs
from pages.shared.board import words
from pages.shared.controls import download_csv
from pages.shared.style import show_chart
from pages.views.boards import charts, tables
from pages.views.boards.state import Sample


def which_method(sample: Sample) -> None:
    _compare(sample, _summary, "Table as CSV", "methods", tables.figures)


def work_and_difficulty(sample: Sample) -> None:
    _compare(sample, _details, "Distributions as CSV", "distributions", tables.distributions)


def _compare(
    sample: Sample,
    draw: Callable[[Sequence[Survey], str], None],
    label: str,
    name: str,
    table: Callable[[Sequence[Survey]], tables.Table],
) -> None:
    work = partial(compare_methods, sample.recipe, sample.boards, sample.seed)
    surveys = jobs.stream(("comparison", sample), "Making and solving boards", work, draw)
    download_csv(label, f"lianliankan-{name}.csv", partial(table, surveys))


def _summary(surveys: Sequence[Survey], key: str) -> None:
    shuffles = surveys[0]
    undecided = f" (and {shuffles.unknown:,} stayed undecided)" if shuffles.unknown else ""
    st.markdown(
        f"**{words.percent(shuffles.share('solvable').value)} of plain shuffles can be cleared**"
        f"{undecided} at {recipe_in_words(shuffles.recipe)}. "
        f"{words.describe_rules(shuffles.recipe.rules)}"
    )
    chart, table = st.columns(2, gap="medium", vertical_alignment="center")
    with chart:
        show_chart(charts.methods_chart(surveys), key=key, height=300)
    table.table(tables.methods_in_words(surveys), hide_index=True, border="horizontal")
    least, most = min(each.boards for each in surveys), max(each.boards for each in surveys)
    boards = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    st.caption(
        f"Sampled from {boards} boards a method, with 95% intervals. Random play picks any legal "
        "move. The more often it gets stuck, the more care the boards take."
    )
    if len(surveys) == len(METHODS):  # each has made a board
        method, why = recommendation(surveys)
        st.success(f"**Use “{words.METHOD_LABELS[method]}”.** {why}", icon=":material/thumb_up:")


def _details(surveys: Sequence[Survey], key: str) -> None:
    delivered = [each for each in surveys if each.clears.total]
    st.markdown("**How hard the boards are.** A solution that is built in is often easy to find.")
    st.table(tables.difficulty_in_words(delivered), hide_index=True, border="horizontal")
    titles = {
        "clears": f"Wins in {PLAYS} random plays",
        "neighbouring_pairs": "Pairs side by side",
        "opening_moves": "Possible first moves",
    }
    for (figure, title), column in zip(titles.items(), st.columns(len(titles)), strict=True):
        with column:
            chart = charts.distribution_chart(delivered, figure, title)
            show_chart(chart, key=f"{key}_{figure}", height=340)
    st.caption("The three methods that shuffle start from the same boards, so they can overlap.")
    st.markdown("**What a board costs**, on average, with 95% intervals.")
    table, chart = st.columns(2, gap="medium", vertical_alignment="center")
    table.table(tables.work_in_words(surveys), hide_index=True, border="horizontal")
    with chart:
        show_chart(charts.work_chart(surveys), key=f"{key}_work", height=300)
