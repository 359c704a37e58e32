"""The two tabs on the article: its experiment run again, and its figures checked."""

import math
from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from engine.inputs import MAX_SEED
from engine.maze import article
from engine.maze.article import MAX_GUESTS_INSIDE, Mean, Trial, means_up_to_the_park, run_experiment
from engine.maze.layouts import PARK_SIDE
from engine.maze.markov.clock import Energy
from engine.maze.rules import GAMES, rule_name
from engine.reports import words
from engine.reports.article import claims, why_wrong
from engine.reports.times import MINUTE, YEAR, real_time
from engine.work import Progress, silent
from pages.shared import startup
from pages.shared.controls import download_csv, linked_number
from pages.shared.jobs import solved
from pages.shared.maze.charts import mean_line, trace
from pages.shared.style import NEUTRAL, RULE_COLOURS, show_chart
from pages.views.escape import tables
from pages.views.escape.answer import Outcome

_RUNS = range(1, 10**9)


def _trials(
    inside: int, seed: int, energy: Energy, progress: Progress | None = None
) -> list[Trial]:
    return solved("Running the experiment", partial(run_experiment, inside, seed, energy), progress)


def _means(rule: str, progress: Progress | None = None) -> list[Mean]:
    label = f"Solving mazes of up to {PARK_SIDE} × {PARK_SIDE} tiles: {rule_name(rule)}"
    return solved(label, partial(means_up_to_the_park, rule), progress, heavy=True)


@startup.ahead
def _defaults() -> None:
    _trials(article.GUESTS_INSIDE, 1, "tiring", silent)
    for rule in GAMES:
        _means(rule, silent)


def show_experiment(outcome: Outcome) -> None:
    """The experiment. The URL counts its runs, each of which takes the next seed."""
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
        run = linked_number(_again_button, "Run the experiment again", "run", _RUNS, _RUNS[0])
    seed = (outcome.settings.seed + run - 1) % (MAX_SEED + 1)
    arguments = inside, seed, outcome.settings.energy
    trials = _trials(*arguments)
    chart, table = st.columns([3, 2], vertical_alignment="center")
    with chart:
        show_chart(_experiment_chart(trials), key="experiment")
    table.table([_row(trial) for trial in trials], hide_index=True)
    st.caption(f"One sampled run, with seed {seed}. The dead ends are on the left.")
    download_csv("Run as CSV", "maze-experiment.csv", partial(tables.trials, trials, *arguments))


def _again_button(label: str, first: int, last: int, key: str, **_: object) -> int:
    """A button that counts its clicks, in the place of the widget of a `linked_number`."""
    run: int = st.session_state[key]
    following = {key: run + 1 if run < last else first}
    st.button(label, type="primary", on_click=st.session_state.update, args=[following])
    return run


def _row(trial: Trial) -> dict[str, str]:
    in_article = article.QUOTED_ESCAPES.get(trial.length)
    return {
        "Tiles": str(trial.length),
        "This run": f"{trial.escapes:,}",
        "95% of runs": "{:,} to {:,}".format(*trial.likely),
        "Article": f"{in_article:,}" if in_article else "",
    }


def _experiment_chart(trials: list[Trial]) -> go.Figure:
    lengths, counts, *_ = zip(*trials, strict=True)
    quoted, cross = article.QUOTED_ESCAPES, {"color": NEUTRAL, "symbol": "x", "size": 13}
    figure = go.Figure().update_xaxes(title="Maze length in tiles", dtick=1)
    figure.add_bar(x=lengths, y=counts, name="This run", marker_color=RULE_COLOURS["rct2"])
    at = list(quoted), list(quoted.values())
    figure.add_trace(trace(*at, "markers", "Quoted in the article", "%{y:,}", marker=cross))
    span = np.log10([0.5, 2 * max(*quoted.values(), *counts)])  # a single guest still makes a bar
    return figure.update_yaxes(
        title="Guests who got out", type="log", dtick=1, tickformat=",", range=span
    )


def show_claims(_: Outcome) -> None:
    """The article's figures beside ours. Its settings are its own, so the page's don't matter."""
    st.markdown(
        f"This page follows the article “{article.TITLE}”. It has the odds right, and the small "
        "mazes about right. **Both its figures for a maze that fills the park are wrong.**"
    )
    means = {rule: _means(rule) for rule in GAMES}
    table, park = st.columns(2, gap="large")
    with table:
        rows = [
            {"Figure": c.subject, "Quoted": c.quoted, "Ours": c.ours, "Verdict": c.verdict}
            for c in claims(means)
        ]
        st.table(rows, hide_index=True)
        st.caption(
            f"Ours are exact odds and steps, timed for tiring guests with {article.GUESTS_INSIDE} "
            "inside at a time. The article gives the whole park no unit, and we read it as years."
        )
        download_csv("Table as CSV", "maze-article.csv", partial(tables.as_shown, rows))
    with park:
        show_chart(_park_chart(means), key="whole-park")
        for rule in GAMES:
            st.markdown(f"**{rule_name(rule)}.** {why_wrong(rule, means[rule])}")


def _park_chart(means: dict[str, list[Mean]]) -> go.Figure:
    """Time against length. The time axis is the logarithm of a logarithm, or nothing would fit."""
    figure = go.Figure()
    for rule, points in means.items():
        figure.add_trace(mean_line(rule, points, math.log10, color=RULE_COLOURS[rule], width=3))
        in_article = article.QUOTED_LOG10_WHOLE_PARK[rule]
        cross = {"color": RULE_COLOURS[rule], "symbol": "x", "size": 12}
        at = [points[-1].length], [math.log10(in_article + YEAR)]
        mark = trace(
            *at, "markers+text", hover=f"The article: {words.number(in_article)}", marker=cross
        )
        side = "top" if rule == "rct2" else "bottom"
        figure.add_trace(mark | {"text": "quoted", "textposition": f"{side} center"})
    times = [MINUTE, *(YEAR + decades for decades in (0, 10, 100, 1e3, 1e4))]
    return figure.update_layout(
        xaxis={
            "type": "log",
            "title": "Maze length in tiles",
            "tickvals": [1, 10, 100, 1_000, PARK_SIDE**2 // 2],
            "ticktext": ["1", "10", "100", "1,000", "Whole<br>park"],
        },
        yaxis={"tickvals": np.log10(times), "ticktext": [real_time(time) for time in times]},
    )
