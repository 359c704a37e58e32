"""The studies of many boards: the methods side by side, and the experiments in the other tabs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TypeVar

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from engine.lianliankan.experiments import article as studies
from engine.lianliankan.experiments.article import USUAL_BOOST, Claim, Rearrangements
from engine.lianliankan.experiments.survey import PLAYS, Survey, survey
from engine.lianliankan.generation.generate import Recipe
from engine.lianliankan.generation.methods import METHOD_TABLE, METHODS
from engine.reports.boards import describe_rules
from engine.reports.levels import METHOD_LABELS, recipe_in_words
from engine.reports.surveys import recommendation
from engine.reports.words import mean_with_interval, share_with_interval
from engine.work import Progress
from pages.shared import jobs, startup
from pages.shared.controls import download_csv
from pages.shared.jobs import WORKERS
from pages.shared.style import show_chart
from pages.views.boards import results
from pages.views.boards.settings import ARTICLE, Sample, switch

_FIGURES = {
    "clears": ("Wins", f"Wins in {PLAYS} random plays"),
    "neighbouring_pairs": ("Side by side", "Pairs side by side"),
    "opening_moves": ("First moves", "Possible first moves"),
}
"""Each tally of a survey that has a chart: its name on the switch, and on the axis."""
_WORK = "work"

Item = TypeVar("Item")


def show_finding(sample: Sample) -> None:
    """How often each method's boards can be cleared, in one line."""
    others = sum(method.guarantees for method in METHOD_TABLE.values())

    def draw(shuffles: Survey, _: str) -> None:
        st.markdown(
            f"{_solvable_shuffles(shuffles)} here, and every board from the other {others} "
            "methods.",
            help=f"Sampled from {shuffles.boards:,} boards with these settings, with the 95% "
            "interval in brackets. The other methods check each board or build in its solution.",
        )

    jobs.stream(("shuffles", sample), "Solving shuffles", partial(_shuffles, sample), draw)


def _solvable_shuffles(shuffles: Survey) -> str:
    share = share_with_interval(shuffles.share("solvable"))
    undecided = f" (and {shuffles.unknown:,} of {shuffles.boards:,} stayed undecided)"
    return f"**{share} of plain shuffles can be cleared**{undecided * bool(shuffles.unknown)}"


def _shuffles(sample: Sample, progress: Progress) -> Iterator[Survey]:
    return survey(sample.recipe, sample.shuffles, sample.seed, workers=WORKERS, progress=progress)


def _with_shuffles(sample: Sample, found: Sequence[Survey]) -> list[Survey]:
    """With the survey of `show_finding` in place of any other of its recipe: one figure for it."""
    shuffles = jobs.result(("shuffles", sample), lambda bar: [*_shuffles(sample, bar)][-1])
    return [shuffles if each.recipe == sample.recipe else each for each in found]


def _comparisons(sample: Sample, progress: Progress) -> Iterator[list[Survey]]:
    found = studies.compare_methods(sample.recipe, sample.boards, sample.seed, progress)
    return map(partial(_with_shuffles, sample), found)


@startup.ahead
def _first_comparison() -> None:
    sample = Sample(Recipe(8, 12, method="random"), boards=200, seed=1)
    jobs.result(("comparison", sample), lambda bar: [*_comparisons(sample, bar)][-1])


def which_method(sample: Sample) -> None:
    surveys = _compare(sample, _summary)
    download_csv("Table as CSV", "lianliankan-methods.csv", partial(results.figures_table, surveys))


def work_and_difficulty(sample: Sample) -> None:
    labels = {name: label for name, (label, _) in _FIGURES.items()} | {_WORK: "Work"}
    figure = switch("figure", "Compare", labels)
    surveys = _compare(sample, _work if figure == _WORK else partial(_difficulty, figure))
    table = partial(results.distributions_table, surveys)
    download_csv("Distributions as CSV", "lianliankan-distributions.csv", table)


def _compare(sample: Sample, draw: Callable[[Sequence[Survey], str], None]) -> list[Survey]:
    work = partial(_comparisons, sample)
    return jobs.stream(("comparison", sample), "Making and solving boards", work, draw)


def _summary(surveys: Sequence[Survey], key: str) -> None:
    shuffles = surveys[0]
    st.markdown(
        f"{_solvable_shuffles(shuffles)} at {recipe_in_words(shuffles.recipe)}. "
        f"{describe_rules(shuffles.recipe.rules)}"
    )
    _side_by_side(results.methods_chart(surveys), results.methods_in_words(surveys), key)
    st.caption(
        f"{_sampled(surveys)} Random play picks any legal move. "
        "The more often it gets stuck, the more care the boards take."
    )
    if len(surveys) == len(METHODS):  # each has made a board
        method, why = recommendation(surveys)
        st.success(f"**Use “{METHOD_LABELS[method]}”.** {why}", icon=":material/thumb_up:")


def _difficulty(figure: str, surveys: Sequence[Survey], key: str) -> None:
    delivered = [each for each in surveys if each.clears.total]
    st.markdown("**How hard the boards are.** A solution that is built in is often easy to find.")
    chart = results.distribution_chart(delivered, figure, _FIGURES[figure][1])
    _side_by_side(chart, results.difficulty_in_words(delivered), key)
    st.caption(f"{_sampled(surveys)} Those that shuffle start alike, so their lines can overlap.")


def _work(surveys: Sequence[Survey], key: str) -> None:
    st.markdown("**What a board costs.** A setback is a new shuffle, a swap or a pair taken back.")
    _side_by_side(results.work_chart(surveys), results.work_in_words(surveys), key)
    st.caption(f"{_sampled(surveys)} The table has the means.")


def _side_by_side(chart: go.Figure, table: pd.DataFrame, key: str) -> None:
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        show_chart(chart, key=key)
    right.table(table, hide_index=True, border="horizontal")


def _sampled(surveys: Sequence[Survey]) -> str:
    least, most = min(each.boards for each in surveys), max(each.boards for each in surveys)
    boards = f"{most:,}" if least == most else f"{least:,} to {most:,}"
    return f"Sampled from {boards} boards a method, with 95% intervals."


def solvability_map(sample: Sample) -> None:
    st.markdown(
        "The share of plain shuffles of a rectangle that can be cleared. It falls off a cliff as "
        "the kinds grow, because play starts at the edge, and fewer pairs meet there."
    )
    arguments = sample.boards, sample.seed, sample.recipe.rules

    def draw(cells: Sequence[Survey], key: str) -> None:
        show_chart(results.map_chart(cells := _with_shuffles(sample, cells)), key=key, height=380)
        usual = [
            f"**{share_with_interval(cell.share('solvable'))}** "
            f"at {cell.recipe.rows}×{cell.recipe.cols}"
            for cell in cells
            if studies.is_usual(cell.recipe)
        ]
        if usual:
            st.markdown(
                f"With four tiles of a kind, from {USUAL_BOOST} times as many "
                f"boards, that is {', '.join(usual)}."
            )

    cells = _gather("Solving boards of each size", studies.solvability_map, arguments, draw)
    st.caption(
        f"Sampled from {sample.boards:,} boards a cell; point at a cell for its 95% interval. "
        "A + means that a quick search left some boards undecided, so the share may be higher. "
        f"{describe_rules(sample.recipe.rules)}"
    )
    table = partial(results.figures_table, _with_shuffles(sample, cells))
    download_csv("Map as CSV", "lianliankan-map.csv", table)


def shuffle_curve(sample: Sample) -> None:
    st.markdown(
        f"Lay the pairs side by side at {recipe_in_words(sample.recipe)}, then swap tiles at "
        "random. The more swaps, the harder the board, until it is as good as evenly shuffled."
    )
    arguments = sample.recipe, sample.boards, sample.seed

    def draw(points: Sequence[tuple[int, Survey]], key: str) -> None:
        shares, openings = st.columns(2, gap="medium")
        with shares:
            show_chart(results.curve_chart(points), key=key)
        with openings:
            show_chart(results.openings_chart(points), key=f"{key}_openings")

    points = _gather("Shuffling and solving", studies.shuffle_curve, arguments, draw)
    st.caption(f"Sampled from {sample.boards:,} boards a point, with 95% intervals.")
    download_csv("Curve as CSV", "lianliankan-shuffling.csv", partial(results.curve_table, points))


def rearrangements(sample: Sample) -> None:
    st.markdown(
        "A game needs no solvable start if it rearranges the tiles whenever the player is stuck. "
        "The article shuffles until one pair can go. We lay the tiles so that all the rest can."
    )
    games = USUAL_BOOST * sample.boards
    recipe = replace(sample.recipe, stones=0)  # no shuffle frees tiles that stones wall in
    arguments = recipe, games, sample.seed

    def start(progress: Progress) -> Iterator[Rearrangements]:
        for found in studies.rearrangements_needed(*arguments):
            progress(found.games / games)
            yield found

    def draw(found: Rearrangements, key: str) -> None:
        ways = {"Times a game, our way": found.ours, "The article’s way": found.article}
        with st.container(horizontal=True, gap="medium"):
            for way, tally in ways.items():
                mean = mean_with_interval(tally.mean)
                st.metric(way, mean, help=f"At most {tally.most} in a game.", width="content")
        show_chart(results.rearrangements_chart(found), key=key, height=280)

    found = jobs.stream(("rearrangements", *arguments), "Playing games", start, draw)
    st.caption(
        f"Sampled from {found.games:,} games of random play on plain shuffles at "
        f"{recipe_in_words(recipe)} and no stones, with 95% intervals."
    )
    table = partial(results.rearrangements_table, found)
    download_csv("Counts as CSV", "lianliankan-rearrangements.csv", table)


def article(sample: Sample) -> None:
    st.markdown(
        f"What the article {ARTICLE} says of its methods, beside what we measure. It names no "
        "size or kinds for its figures, and **those decide the answer**. Its method 2 grows from "
        "the centre, and its method 3 reshuffles."
    )
    boards = USUAL_BOOST * sample.boards

    def draw(claims: Sequence[Claim], _: str) -> None:
        st.table(results.claims_in_words(claims), hide_index=True, border="horizontal")

    claims = _gather("Measuring", studies.article_claims, (boards, sample.seed), draw)
    st.caption(
        f"The claims are quoted in our words. Our figures are sampled from up to {boards:,} "
        "boards each, with 95% intervals."
    )
    download_csv("Claims as CSV", "lianliankan-article.csv", partial(results.claims_table, claims))


def _gather(
    label: str,
    experiment: Callable[..., Iterable[Item]],
    arguments: tuple[object, ...],
    draw: Callable[[Sequence[Item], str], None],
) -> list[Item]:
    """Draw all that an experiment has found so far, as it goes on."""

    def so_far(progress: Progress) -> Iterator[list[Item]]:
        found = experiment(*arguments, workers=WORKERS, progress=progress)
        return accumulate([item] for item in found)

    return jobs.stream((label, arguments), label, so_far, draw)
