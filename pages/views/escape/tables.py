"""The page's figures as tables: the tab that has all of them, and every tab's CSV files.

Each row of a file has its settings, `tiles` is the length, and times are real.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import streamlit as st

from engine.maze import Analysis, article
from engine.maze.analysis import rule_columns
from engine.maze.article import EscapeOdds, Mean, Trial
from engine.maze.markov.clock import Energy
from engine.maze.rules import rule_name
from engine.reports import words
from engine.reports.mazes import share_of_guests
from engine.reports.times import SECOND, real_time
from pages.shared.controls import download_csv
from pages.shared.maze.charts import share_out_chart
from pages.shared.style import show_chart
from pages.views.escape.answer import Outcome, in_perspective, mean_time, sample_of
from pages.views.escape.histogram import typical
from pages.views.escape.settings import LENGTHS, Settings

if TYPE_CHECKING:
    from pandas import DataFrame

Block = dict[str, Any]
"""Some rows, by column. A single value fills its column."""

MOST_GUESTS = 100_000
"""For each rule. A million would take 20 seconds to write, and not fit in a spreadsheet."""

_POINTS_A_CURVE = 200


def show_figures(outcome: Outcome) -> None:
    table, chart = st.columns(2, gap="large")
    with table:
        columns = {rule_name(analysis.rule): _figures(analysis) for analysis in outcome.analyses}
        st.table(columns)
        for name, sampling in zip(columns, outcome.samplings, strict=True):
            st.caption(f"The sampled guests, {name}: {sampling}")
    with chart:
        show_chart(share_out_chart(outcome.analyses), key="share-out")
        st.caption("The share of guests who are out, computed to within 0.01 percentage points.")
    whom = "Every guest"
    if outcome.settings.guests > MOST_GUESTS:
        whom = f"The first {MOST_GUESTS:,} guests"
    table_of = partial(by_rule, outcome)
    with st.container(horizontal=True):
        download_csv("Figures as CSV", "maze-summary.csv", partial(table_of, summary))
        download_csv("Curve as CSV", "maze-share-out.csv", partial(table_of, share_out))
        download_csv(f"{whom} as CSV", "maze-guests.csv", partial(table_of, guests))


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


def by_rule(outcome: Outcome, columns: Callable[[Analysis, Settings], Block]) -> "DataFrame":
    """A table with these columns for each rule on the first screen."""
    settings = outcome.settings
    return _table(_about(settings, a.rule) | columns(a, settings) for a in outcome.analyses)


def summary(analysis: Analysis, _: Settings) -> Block:
    times = _time("typical", [typical(analysis)]) | _time("mean", [mean_time(analysis)])
    steps = {"mean_steps": 10**analysis.log10_steps_inside, "fewest_steps": analysis.route_steps}
    return times | steps | {"share_want_out": analysis.share_want_out}


def share_out(analysis: Analysis, _: Settings) -> Block:
    times = np.linspace(*analysis.log10_ticks_span(), _POINTS_A_CURVE)
    return _time("elapsed", times) | {"share_out": analysis.share_out_by(times)}


def guests(analysis: Analysis, settings: Settings) -> Block:
    """A row for each guest of the histogram, up to `MOST_GUESTS`."""
    sample = sample_of(analysis, settings)
    return {
        "seed": settings.seed,
        "sample_method": sample.method,
        "first_energy": sample.first_energies[:MOST_GUESTS],
        "steps": np.round(10 ** sample.log10_steps[:MOST_GUESTS]),
        "seconds": np.round(10 ** (sample.log10_ticks[:MOST_GUESTS] - SECOND), 1),
    }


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
    return _table(
        _about(replace(settings, length=mean.length), rule)
        | _time("mean", [mean.log10_ticks])
        | {"mean_steps": 10**mean.log10_steps}
        for rule, points in means.items()
        for mean in points
    )


def trials(run: Sequence[Trial], inside: int, seed: int, energy: Energy) -> "DataFrame":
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


def as_shown(rows: Sequence[Mapping[str, str]]) -> "DataFrame":
    return _table({heading.lower(): [text] for heading, text in row.items()} for row in rows)


def _about(settings: Settings, rule: str) -> Block:
    side = "right" if settings.mirror else "left"
    about = {"tiles": settings.length, "dead_ends_on": side, "energy": settings.energy}
    return rule_columns(rule) | about


def _time(name: str, log10_ticks: Any) -> Block:
    """Times as the page words them, and in seconds."""
    seconds = np.round(10 ** (np.asarray(log10_ticks) - SECOND), 2)
    return {f"{name}_time": list(map(real_time, log10_ticks)), f"{name}_seconds": seconds}


def _table(blocks: Iterable[Block]) -> "DataFrame":
    import pandas as pd  # loading it would hold up the first screen

    return pd.concat(map(pd.DataFrame, blocks))
