"""The tabs that study many boards."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import streamlit as st

from engine.lianliankan.experiments import solvability
from engine.lianliankan.experiments.claims import Claim, article_claims
from engine.lianliankan.experiments.rearrangements import Rearrangements, rearrangements_needed
from engine.lianliankan.experiments.survey_totals import Survey
from engine.reports.levels import recipe_in_words
from engine.work import Progress
from pages.shared import jobs
from pages.shared.board import words
from pages.shared.controls import download_csv
from pages.shared.jobs import WORKERS
from pages.shared.style import show_chart
from pages.views.boards import charts, tables
from pages.views.boards.state import ARTICLE, Sample

Item = TypeVar("Item")

_CHEAP = 10
"""A study whose boards cost little takes so many times the sample."""


def solvability_map(sample: Sample) -> None:
    st.markdown(
        "The share of plain shuffles of a rectangle that can be cleared. It falls off a cliff as "
        "the kinds grow, because play starts at the edge, and fewer pairs meet there."
    )
    arguments = sample.boards, sample.seed, sample.recipe.rules

    def start(progress: Progress) -> Iterator[list[Survey]]:
        return _so_far(solvability.solvability_map(*arguments, workers=WORKERS, progress=progress))

    def draw(cells: Sequence[Survey], key: str) -> None:
        show_chart(charts.map_chart(cells), key=key, height=380)
        usual = [
            f"**{words.share_with_interval(cell.share('solvable'))}** "
            f"at {cell.recipe.rows}×{cell.recipe.cols}"
            for cell in cells
            if solvability.is_usual(cell.recipe)
        ]
        if usual:
            st.markdown(
                f"With four tiles of a kind, from {solvability.USUAL_BOOST} times as many "
                f"boards, that is {', '.join(usual)}."
            )

    cells = jobs.stream(("map", *arguments), "Solving boards of each size", start, draw)
    st.caption(
        f"Sampled from {sample.boards:,} boards a cell; point at a cell for its 95% interval. "
        "A + means that a quick search left some boards undecided, so the share may be higher. "
        f"{words.describe_rules(sample.recipe.rules)}"
    )
    download_csv("Map as CSV", "lianliankan-map.csv", partial(tables.figures, cells))


def shuffle_curve(sample: Sample) -> None:
    st.markdown(
        f"Lay the pairs side by side at {recipe_in_words(sample.recipe)}, then swap tiles at "
        "random. The more swaps, the harder the board, until it is as good as evenly shuffled."
    )
    arguments = sample.recipe, sample.boards, sample.seed

    def start(progress: Progress) -> Iterator[list[tuple[int, Survey]]]:
        return _so_far(solvability.shuffle_curve(*arguments, workers=WORKERS, progress=progress))

    def draw(points: Sequence[tuple[int, Survey]], key: str) -> None:
        shares, openings = st.columns(2, gap="medium")
        with shares:
            show_chart(charts.curve_chart(points), key=key)
        with openings:
            show_chart(charts.openings_chart(points), key=f"{key}_openings")

    points = jobs.stream(("curve", *arguments), "Shuffling and solving", start, draw)
    st.caption(f"Sampled from {sample.boards:,} boards a point, with 95% intervals.")
    download_csv("Curve as CSV", "lianliankan-shuffling.csv", partial(tables.curve, points))


def rearrangements(sample: Sample) -> None:
    st.markdown(
        "A game needs no solvable start if it rearranges the tiles whenever the player is stuck. "
        "The article shuffles until one pair can go. We lay the tiles so that all the rest can."
    )
    games = _CHEAP * sample.boards
    recipe = replace(sample.recipe, stones=0)  # no shuffle frees tiles that stones wall in
    arguments = recipe, games, sample.seed

    def start(progress: Progress) -> Iterator[Rearrangements]:
        for found in rearrangements_needed(*arguments):
            progress(found.games / games)
            yield found

    def draw(found: Rearrangements, key: str) -> None:
        ways = {"Times a game, our way": found.ours, "The article’s way": found.article}
        with st.container(horizontal=True, gap="medium"):
            for way, tally in ways.items():
                mean = words.mean_with_interval(tally.mean)
                st.metric(way, mean, help=f"At most {tally.most} in a game.", width="content")
        show_chart(charts.rearrangements_chart(found), key=key, height=280)

    found = jobs.stream(("rearrangements", *arguments), "Playing games", start, draw)
    st.caption(
        f"Sampled from {found.games:,} games of random play on plain shuffles at "
        f"{recipe_in_words(recipe)} and no stones, with 95% intervals."
    )
    table = partial(tables.rearrangements, found)
    download_csv("Counts as CSV", "lianliankan-rearrangements.csv", table)


def article(sample: Sample) -> None:
    st.markdown(
        f"What the article {ARTICLE} says of its methods, beside what we measure. It names no "
        "size or kinds for its figures, and **those decide the answer**. Its method 2 grows from "
        "the centre, and its method 3 reshuffles."
    )
    boards = _CHEAP * sample.boards
    arguments = boards, sample.seed

    def start(progress: Progress) -> Iterator[list[Claim]]:
        return _so_far(article_claims(*arguments, workers=WORKERS, progress=progress))

    def draw(claims: Sequence[Claim], _: str) -> None:
        st.table(tables.claims_in_words(claims), hide_index=True, border="horizontal")

    claims = jobs.stream(("claims", *arguments), "Measuring", start, draw)
    st.caption(
        f"The claims are quoted in our words. Our figures are sampled from up to {boards:,} "
        "boards each, with 95% intervals."
    )
    download_csv("Claims as CSV", "lianliankan-article.csv", partial(tables.claims, claims))


def _so_far(items: Iterable[Item]) -> Iterator[list[Item]]:
    """A new list each time, since the page draws one while the job goes on."""
    found: list[Item] = []
    for item in items:
        found = [*found, item]
        yield found
