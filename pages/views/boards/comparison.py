"""The methods side by side: which to use, what each costs, and how hard its boards are."""

from collections.abc import Callable, Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from engine.lianliankan.experiments.comparison import compare_methods
from engine.lianliankan.experiments.survey_totals import PLAYS, Survey
from engine.lianliankan.generation.methods import METHODS
from engine.reports.levels import recipe_in_words
from engine.reports.surveys import recommendation
from pages.shared import jobs
from pages.shared.board import words
from pages.shared.controls import download_csv, linked_choice
from pages.shared.style import show_chart
from pages.views.boards import charts, tables
from pages.views.boards.state import Sample

_FIGURES = {
    "clears": ("Wins", f"Wins in {PLAYS} random plays"),
    "neighbouring_pairs": ("Side by side", "Pairs side by side"),
    "opening_moves": ("First moves", "Possible first moves"),
}
"""Each tally of a survey that has a chart: its name on the switch, and on the axis."""
_WORK = "work"


def which_method(sample: Sample) -> None:
    _compare(sample, _summary, "Table as CSV", "methods", tables.figures)


def work_and_difficulty(sample: Sample) -> None:
    labels = {name: label for name, (label, _) in _FIGURES.items()} | {_WORK: "Work"}
    figure = linked_choice(
        st.segmented_control,
        "Compare",
        "boards_figure",
        labels,
        "clears",
        parameter="figure",
        required=True,
        label_visibility="collapsed",
    )
    draw = _work if figure == _WORK else partial(_difficulty, figure)
    _compare(sample, draw, "Distributions as CSV", "distributions", tables.distributions)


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
    _side_by_side(charts.methods_chart(surveys), tables.methods_in_words(surveys), key)
    st.caption(
        f"{_sampled(surveys)} Random play picks any legal move. "
        "The more often it gets stuck, the more care the boards take."
    )
    if len(surveys) == len(METHODS):  # each has made a board
        method, why = recommendation(surveys)
        st.success(f"**Use “{words.METHOD_LABELS[method]}”.** {why}", icon=":material/thumb_up:")


def _difficulty(figure: str, surveys: Sequence[Survey], key: str) -> None:
    delivered = [each for each in surveys if each.clears.total]
    st.markdown("**How hard the boards are.** A solution that is built in is often easy to find.")
    chart = charts.distribution_chart(delivered, figure, _FIGURES[figure][1])
    _side_by_side(chart, tables.difficulty_in_words(delivered), key)
    st.caption(f"{_sampled(surveys)} Those that shuffle start alike, so their lines can overlap.")


def _work(surveys: Sequence[Survey], key: str) -> None:
    st.markdown("**What a board costs.** A setback is a new shuffle, a swap or a pair taken back.")
    _side_by_side(charts.work_chart(surveys), tables.work_in_words(surveys), key)
    st.caption(f"{_sampled(surveys)} The table has the means.")


def _side_by_side(chart: go.Figure, table: tables.Table, key: str) -> None:
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        show_chart(chart, key=key)
    right.table(table, hide_index=True, border="horizontal")


def _sampled(surveys: Sequence[Survey]) -> str:
    least, most = min(each.boards for each in surveys), max(each.boards for each in surveys)
    boards = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    return f"Sampled from {boards} boards a method, with 95% intervals."
