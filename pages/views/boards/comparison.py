"""The methods side by side: how often each gives a solvable board, at what cost, and how hard."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.lianliankan.experiments.survey import survey
from engine.lianliankan.experiments.survey_totals import PLAYS, Survey
from engine.lianliankan.generation.methods import METHODS
from engine.lianliankan.generation.recipe import Recipe
from engine.reports.levels import recipe_in_words
from engine.work import Progress
from pages.shared import jobs
from pages.shared.board import words
from pages.shared.board.settings import Sample
from pages.shared.controls import download_csv
from pages.shared.style import show_chart
from pages.views.boards import charts, tables


def show_comparison(sample: Sample, details: DeltaGenerator | None) -> None:
    """The solvability of each method, and in `details` its work and difficulty."""
    place = details.empty() if details else None

    def draw(surveys: Sequence[Survey], key: str) -> None:
        _solvability(surveys, key)
        if place:
            with place.container():
                _difficulty(surveys, key)
                _work(surveys, key)

    arguments = sample.recipe, sample.boards, sample.seed
    start = partial(_survey_methods, *arguments)
    surveys = jobs.stream(("comparison", *arguments), "Making and solving boards", start, draw)
    download_csv("Table as CSV", "lianliankan-methods.csv", partial(tables.figures, surveys))
    if details:
        with details:
            file_name = "lianliankan-distributions.csv"
            download_csv("Distributions as CSV", file_name, partial(tables.distributions, surveys))


def _survey_methods(
    recipe: Recipe, boards: int, seed: int, progress: Progress
) -> Iterator[list[Survey]]:
    """The methods take turns by the time they have had, so that a slow one holds up no other."""
    found = {method: Survey(replace(recipe, method=method)) for method in METHODS}

    def report(_: float) -> None:
        progress(sum(each.boards for each in found.values()) / (boards * len(found)))

    running = {
        method: survey(each.recipe, boards, seed, workers=1, progress=report)
        for method, each in found.items()
    }
    seconds = dict.fromkeys(METHODS, 0.0)
    while running:
        method, started = min(running, key=seconds.__getitem__), time.thread_time()
        found[method] = next(running[method])
        seconds[method] += time.thread_time() - started
        if found[method].boards == boards:
            del running[method]
        yield [each for each in found.values() if each.boards]


def _solvability(surveys: Sequence[Survey], key: str) -> None:
    shuffles = surveys[0]
    undecided = f", and {shuffles.unknown:,} stayed undecided" if shuffles.unknown else ""
    st.markdown(
        f"At {recipe_in_words(shuffles.recipe)}, "
        f"**{words.percent(shuffles.share('solvable').value)} of plain shuffles** "
        f"proved solvable{undecided}. The other methods deliver only solvable boards, or give up."
    )
    table, chart = st.columns([5, 4], gap="medium", vertical_alignment="center")
    table.table(tables.solvability_in_words(surveys), hide_index=True, border="horizontal")
    with chart:
        show_chart(charts.methods_chart(surveys), key=key, height=250)
    st.caption(
        "Sampled, with 95% intervals. *First try* means with no second attempt, swap or "
        "backtrack. A board that the solver leaves undecided is not counted as unsolvable. "
        "`repair`, `grow` and `retry` are the article’s methods 1, 2 and 3."
    )


def _difficulty(surveys: Sequence[Survey], key: str) -> None:
    delivered = [each for each in surveys if each.clears.total]
    rates = {each.recipe.method: words.percent(each.random_clear.value) for each in delivered}
    built = [f", {rates[method]} from `{method}`" for method in ("grow", "peel") if method in rates]
    st.markdown(
        f"**How hard the boards are.** Random play clears {rates['random']} of the boards from a "
        f"plain shuffle{''.join(built)}. A solution that is built in is often easy to find."
    )
    st.table(tables.difficulty_in_words(delivered), hide_index=True, border="horizontal")
    titles = {
        "clears": f"Wins in {PLAYS} random plays",
        "neighbouring_pairs": "Neighbouring pairs",
        "opening_moves": "Opening moves",
    }
    for (figure, title), column in zip(titles.items(), st.columns(len(titles)), strict=True):
        with column:
            chart = charts.distribution_chart(delivered, figure, title)
            show_chart(chart, key=f"{key}_{figure}", height=280)
    st.caption("`random`, `repair` and `retry` start from the same shuffles, so they can overlap.")


def _work(surveys: Sequence[Survey], key: str) -> None:
    st.markdown("**What a board costs**, on average, with 95% intervals.")
    table, chart = st.columns([5, 4], gap="medium", vertical_alignment="center")
    table.table(tables.work_in_words(surveys), hide_index=True, border="horizontal")
    with chart:
        show_chart(charts.work_chart(surveys), key=f"{key}_work", height=280)
