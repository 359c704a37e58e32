"""Results as tables: in words for the page, and as plain figures for CSV."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

import pandas as pd

from engine.lianliankan.experiments.claims import SHARE, Claim
from engine.lianliankan.experiments.rearrangements import Rearrangements
from engine.lianliankan.experiments.survey_totals import Survey
from engine.lianliankan.generation.grading import GradedLevel
from pages.shared.board.words import duration, mean_with_interval, share_with_interval

WORK = ("attempts", "swaps", "backtracks")
DIFFICULTY = ("clears", "neighbouring_pairs", "opening_moves")


def solvability_in_words(surveys: Sequence[Survey]) -> pd.DataFrame:
    shares = {
        "first_try": "Solvable at first try",
        "solvable": "As delivered",
        "gave_up": "Gave up",
    }
    if any(each.unknown for each in surveys):
        shares["unknown"] = "Undecided"
    return pd.DataFrame(
        {"Method": each.recipe.method}
        | {title: share_with_interval(each.share(name)) for name, title in shares.items()}
        | {"Boards": f"{each.boards:,}"}
        for each in surveys
    )


def work_in_words(surveys: Sequence[Survey]) -> pd.DataFrame:
    return pd.DataFrame(
        {"Method": each.recipe.method}
        | {name.capitalize(): mean_with_interval(getattr(each, name).mean) for name in WORK}
        | {"Time": duration(each.seconds / each.boards)}
        for each in surveys
    )


def difficulty_in_words(surveys: Sequence[Survey]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Method": each.recipe.method,
            "Random play clears": share_with_interval(each.random_clear),
            "Neighbouring pairs": mean_with_interval(each.neighbouring_pairs.mean),
            "Opening moves": mean_with_interval(each.opening_moves.mean),
        }
        for each in surveys
    )


def claims_in_words(claims: Sequence[Claim]) -> pd.DataFrame:
    """A claim that takes several figures is quoted beside the first."""
    rows = []
    for before, claim in zip([None, *claims], claims, strict=False):
        if claim.unit == SHARE:
            ours = share_with_interval(claim.measured)
        else:
            ours = f"{mean_with_interval(claim.measured)} {claim.unit}"
        repeated = before is not None and before.quoted == claim.quoted
        rows.append(("" if repeated else claim.quoted, claim.setting, ours))
    return pd.DataFrame(rows, columns=["Quoted", "What we measure", "Ours"])


def levels_in_words(levels: Sequence[GradedLevel]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Level": number,
            "Difficulty": graded.difficulty.band or "between bands",
            "Random play clears": share_with_interval(graded.difficulty.random_clear),
            "Neighbouring pairs": graded.difficulty.neighbouring_pairs,
            "Opening moves": graded.difficulty.opening_moves,
            "Seed": graded.level.seed,
        }
        for number, graded in enumerate(levels, 1)
    ).astype(str)


def figures(surveys: Iterable[Survey]) -> pd.DataFrame:
    return pd.DataFrame(each.as_row() for each in surveys)


def distributions(surveys: Sequence[Survey]) -> pd.DataFrame:
    rows = [
        (each.recipe.method, figure, value, boards)
        for each in surveys
        for figure in (*WORK, *DIFFICULTY)
        for value, boards in getattr(each, figure).counts.items()
    ]
    return pd.DataFrame(rows, columns=["method", "figure", "value", "boards"])


def curve(points: Sequence[tuple[int, Survey]]) -> pd.DataFrame:
    return pd.DataFrame({"swaps": swaps} | each.as_row() for swaps, each in points)


def rearrangements(found: Rearrangements) -> pd.DataFrame:
    ways = {"ours": found.ours, "article": found.article}
    rows = [(way, *item) for way, tally in ways.items() for item in tally.counts.items()]
    return pd.DataFrame(rows, columns=["way", "rearrangements", "games"])


def claims(found: Sequence[Claim]) -> pd.DataFrame:
    return pd.json_normalize([asdict(claim) for claim in found], sep="_")
