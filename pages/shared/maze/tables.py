"""Results as tables. A column named log10_… holds figures that may be too large for a float."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from engine.maze import Analysis, sample_guests
from engine.maze.article.claims import QUOTED_BREAKTHROUGHS, Trial
from engine.maze.article.growth import Mean
from engine.reports.words import SECOND
from pages.shared.jobs import WORKERS


def summary(analyses: Sequence[Analysis]) -> pd.DataFrame:
    return pd.DataFrame([analysis.as_row() for analysis in analyses])


def share_out(analyses: Sequence[Analysis], deadline: float) -> pd.DataFrame:
    curves = []
    for analysis in analyses:
        times = np.unique([*np.linspace(*analysis.log10_ticks_span(), 200), deadline])
        curve = {"seconds": 10 ** (times - SECOND), "share_out": analysis.share_out_by(times)}
        curves.append(pd.DataFrame({"rule": analysis.rule, **curve}))
    return pd.concat(curves)


def guests(analyses: Sequence[Analysis], count: int, seed: int) -> pd.DataFrame:
    tables = []
    for analysis in analyses:
        sample = sample_guests(analysis, count, seed, workers=WORKERS)
        columns = {
            "rule": analysis.rule,
            "sample_method": sample.method,
            "first_energy": sample.first_energies,
            "steps": np.round(10**sample.log10_steps),
            "seconds": np.round(10 ** (sample.log10_ticks - SECOND), 1),
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables)


def lengths(means: Mapping[str, Sequence[Mean]]) -> pd.DataFrame:
    rows = [
        (rule, mean.length, mean.log10_steps, mean.log10_ticks - SECOND)
        for rule, points in means.items()
        for mean in points
    ]
    return pd.DataFrame(rows, columns=["rule", "tiles", "log10_mean_steps", "log10_mean_seconds"])


def trials_in_words(trials: Sequence[Trial]) -> pd.DataFrame:
    quoted = {length: f"{count:,}" for length, count in QUOTED_BREAKTHROUGHS.items()}
    rows = [
        (
            str(trial.length),
            f"{trial.breakthroughs:,}",
            f"{trial.expected:,.0f} ± {trial.margin:,.0f}",
            quoted.get(trial.length, ""),
        )
        for trial in trials
    ]
    return pd.DataFrame(rows, columns=["Tiles", "This run", "Expected (95%)", "Quoted"])
