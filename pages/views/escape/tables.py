"""The page's CSV files. Each row has its settings, `tiles` is the length, and times are real."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.maze import article
from engine.maze.analysis import rule_columns
from engine.maze.article import EscapeOdds, Mean, Trial
from engine.maze.markov.clock import Energy
from engine.reports.article import Claim
from engine.reports.times import SECOND, real_time
from pages.views.escape.answer import Outcome, sample_of
from pages.views.escape.settings import LENGTHS, Settings
from pages.views.escape.wording import mean_time, typical

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_GUESTS = 100_000
"""For each rule. A million would take 20 seconds to write, and not fit in a spreadsheet."""

_POINTS_A_CURVE = 200


def summary(outcome: Outcome) -> "DataFrame":
    """A row for each rule."""
    return _table(
        _about(outcome.settings, analysis.rule)
        | _time("typical", [typical(analysis)])
        | _time("mean", [mean_time(analysis)])
        | {
            "mean_steps": 10**analysis.log10_steps_inside,
            "fewest_steps": analysis.route_steps,
            "share_want_out": analysis.share_want_out,
        }
        for analysis in outcome.analyses
    )


def share_out(outcome: Outcome) -> "DataFrame":
    """The share of guests who are out, against time."""
    blocks = []
    for analysis in outcome.analyses:
        times = np.linspace(*analysis.log10_ticks_span(), _POINTS_A_CURVE)
        curve = _time("elapsed", times) | {"share_out": analysis.share_out_by(times)}
        blocks.append(_about(outcome.settings, analysis.rule) | curve)
    return _table(blocks)


def guests(outcome: Outcome) -> "DataFrame":
    """A row for each guest of the histogram, up to `MOST_GUESTS` for each rule."""
    blocks = []
    for analysis in outcome.analyses:
        sample = sample_of(analysis, outcome.settings)
        columns = {
            "seed": outcome.settings.seed,
            "sample_method": sample.method,
            "first_energy": sample.first_energies[:MOST_GUESTS],
            "steps": np.round(10 ** sample.log10_steps[:MOST_GUESTS]),
            "seconds": np.round(10 ** (sample.log10_ticks[:MOST_GUESTS] - SECOND), 1),
        }
        blocks.append(_about(outcome.settings, analysis.rule) | columns)
    return _table(blocks)


def odds(
    settings: Settings, maps: Mapping[str, EscapeOdds], deadlines: Sequence[float]
) -> "DataFrame":
    """A row for each cell of the maps, which are by rule."""
    return _table(
        _about(settings, rule)
        | {"tiles": np.repeat(LENGTHS, len(deadlines))}
        | _time("deadline", np.tile(deadlines, len(LENGTHS)))
        | {"share_out": found.shares.ravel()}
        for rule, found in maps.items()
    )


def lengths(settings: Settings, means: Mapping[str, Sequence[Mean]]) -> "DataFrame":
    """A row for each rule and length."""
    return _table(
        _about(replace(settings, length=mean.length), rule)
        | _time("mean", [mean.log10_ticks])
        | {"mean_steps": 10**mean.log10_steps}
        for rule, points in means.items()
        for mean in points
    )


def trials(run: Sequence[Trial], inside: int, seed: int, energy: Energy) -> "DataFrame":
    """A row for each maze of the experiment."""
    return _table(
        _about(Settings(trial.length, False, inside, ("rct2",), energy, seed), "rct2")
        | {
            "guests_inside": inside,
            "game_years": article.EXPERIMENT_GAME_YEARS,
            "seed": seed,
            "got_out": [trial.escapes],
            "expected": round(trial.expected, 1),
            "low_95": trial.likely[0],
            "high_95": trial.likely[1],
            "quoted": article.QUOTED_ESCAPES.get(trial.length, ""),
        }
        for trial in run
    )


def claims(checked: Sequence[Claim]) -> "DataFrame":
    """A row for each figure of the article."""
    return _table(
        {"figure": [claim.subject], "quoted": claim.quoted, "ours": claim.ours}
        | {"verdict": claim.verdict}
        for claim in checked
    )


def _about(settings: Settings, rule: str) -> dict[str, Any]:
    side = "right" if settings.mirror else "left"
    about = {"tiles": settings.length, "dead_ends_on": side, "energy": settings.energy}
    return rule_columns(rule) | about


def _time(name: str, log10_ticks: Any) -> dict[str, Any]:
    """Times as the page words them, and in seconds."""
    seconds = np.round(10 ** (np.asarray(log10_ticks) - SECOND), 2)
    return {f"{name}_time": list(map(real_time, log10_ticks)), f"{name}_seconds": seconds}


def _table(blocks: Iterable[Mapping[str, Any]]) -> "DataFrame":
    """Blocks of rows, one below the other. In a block, a single value fills its column."""
    import pandas as pd  # loading it would hold up the first screen

    return pd.concat(map(pd.DataFrame, blocks))
