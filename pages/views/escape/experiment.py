"""The tab that runs the article's experiment."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.inputs import MAX_SEED
from engine.maze import article
from engine.maze.article import MAX_GUESTS_INSIDE, Trial, run_experiment
from pages.shared import jobs
from pages.shared.controls import download_csv, linked_number
from pages.shared.state import PageState
from pages.shared.style import NEUTRAL, RULE_COLOURS, show_chart
from pages.views.escape import tables
from pages.views.escape.outcome import Outcome


@dataclass(frozen=True)
class Runs:
    """All that the page remembers beyond its settings."""

    repeats: int = 0
    """Each run takes the seed after the last one's."""


RUNS = PageState("escape", Runs)


def show(outcome: Outcome) -> None:
    st.markdown(
        f"The article “{article.TITLE}” left RCT2 mazes of 5 to 10 tiles running for "
        f"{article.EXPERIMENT_GAME_YEARS:,} game years, and counted the guests who got out. "
        "Here is the same experiment. Each guest who leaves makes room for a new one."
    )
    about = (
        "The article doesn’t say. It has 13 escapes with a mean of 1,540 years, and "
        "2,000 × 10 / 13 is about that, so we infer ten."
    )
    counts = range(1, MAX_GUESTS_INSIDE + 1)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        slider = partial(st.slider, help=about, width=320)
        inside = linked_number(
            slider, "Guests inside at a time", "inside", counts, article.GUESTS_INSIDE
        )
        st.button("Run the experiment again", type="primary", on_click=_repeat)
    seed = (outcome.settings.seed + RUNS.get().repeats) % (MAX_SEED + 1)
    arguments = inside, seed, outcome.settings.energy
    trials = jobs.run(
        ("experiment", *arguments), "Running the experiment", partial(run_experiment, *arguments)
    )
    chart, table = st.columns([3, 2], vertical_alignment="center")
    with chart:
        show_chart(_chart(trials), key="experiment")
    table.table([_row(trial) for trial in trials], hide_index=True)
    st.caption(f"One sampled run, with seed {seed}. The dead ends are on the left.")
    download_csv("Run as CSV", "maze-experiment.csv", partial(tables.trials, trials, *arguments))


def _repeat() -> None:
    RUNS.update(lambda runs: Runs(runs.repeats + 1))


def _row(trial: Trial) -> dict[str, str]:
    in_article = article.QUOTED_ESCAPES.get(trial.length)
    return {
        "Tiles": str(trial.length),
        "This run": f"{trial.escapes:,}",
        "95% of runs": "{:,} to {:,}".format(*trial.likely),
        "Article": f"{in_article:,}" if in_article else "",
    }


def _chart(trials: list[Trial]) -> go.Figure:
    lengths = [trial.length for trial in trials]
    most = max(*article.QUOTED_ESCAPES.values(), *(trial.escapes for trial in trials))
    return go.Figure(
        [
            go.Bar(
                x=lengths,
                y=[trial.escapes for trial in trials],
                name="This run",
                marker_color=RULE_COLOURS["rct2"],
            ),
            go.Scatter(
                x=list(article.QUOTED_ESCAPES),
                y=list(article.QUOTED_ESCAPES.values()),
                name="Quoted in the article",
                mode="markers",
                marker={"color": NEUTRAL, "symbol": "x", "size": 13},
            ),
        ],
        {
            "xaxis": {"title": "Maze length in tiles", "dtick": 1},
            "yaxis": {
                "title": "Guests who got out",
                "type": "log",
                "dtick": 1,
                "tickformat": ",",
                "range": np.log10([0.5, 2 * most]),  # a single guest still makes a bar
            },
        },
    )
