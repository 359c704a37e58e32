"""Results as tables: in words for the page, and as plain figures for CSV."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

import pandas as pd

from engine.lianliankan.experiments.article import SHARE, Claim, Rearrangements
from engine.lianliankan.experiments.survey import Survey, mean_work
from engine.reports.words import duration, mean_with_interval, share_with_interval
from pages.shared.board.words import METHOD_LABELS

Table = pd.DataFrame

WORK = {"attempts": "Tries", "swaps": "Swaps", "backtracks": "Pairs taken back"}
DIFFICULTY = ("clears", "neighbouring_pairs", "opening_moves")
_SHUFFLE_FIRST = ("random", "repair", "retry")


def methods_in_words(surveys: Sequence[Survey]) -> Table:
    """A method that starts with a plain shuffle is right first time as often as one is."""
    first_tries = dict.fromkeys(_SHUFFLE_FIRST, surveys[0].share("solvable"))
    return Table(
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


def work_in_words(surveys: Sequence[Survey]) -> Table:
    return Table(
        {"Method": METHOD_LABELS[each.recipe.method]}
        | {title: mean_with_interval(mean_work(each, name)) for name, title in WORK.items()}
        for each in surveys
    )


def difficulty_in_words(surveys: Sequence[Survey]) -> Table:
    return Table(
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


def claims_in_words(claims: Sequence[Claim]) -> Table:
    """A claim that takes several figures is quoted beside the first."""
    rows = []
    for before, claim in zip([None, *claims], claims, strict=False):
        if claim.unit == SHARE:
            ours = share_with_interval(claim.measured)
        else:
            ours = f"{mean_with_interval(claim.measured)} {claim.unit}"
        repeated = before is not None and before.quoted == claim.quoted
        rows.append(("" if repeated else claim.quoted, claim.setting, ours))
    return Table(rows, columns=["Quoted", "What we measure", "Ours"])


def figures(surveys: Iterable[Survey]) -> Table:
    return Table(each.as_row() for each in surveys)


def distributions(surveys: Sequence[Survey]) -> Table:
    rows = [
        (each.recipe.method, figure, value, boards)
        for each in surveys
        for figure in (*WORK, *DIFFICULTY)
        for value, boards in getattr(each, figure).counts.items()
    ]
    return Table(rows, columns=["method", "figure", "value", "boards"])


def curve(points: Sequence[tuple[int, Survey]]) -> Table:
    return Table({"swaps": swaps} | each.as_row() for swaps, each in points)


def rearrangements(found: Rearrangements) -> Table:
    ways = {"ours": found.ours, "article": found.article}
    rows = [(way, *item) for way, tally in ways.items() for item in tally.counts.items()]
    return Table(rows, columns=["way", "rearrangements", "games"])


def claims(found: Sequence[Claim]) -> Table:
    return pd.json_normalize([asdict(claim) for claim in found], sep="_")
