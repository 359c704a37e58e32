"""The tabs of the escape page."""

import math
from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from engine.maze import Analysis
from engine.maze.article import claims as article
from engine.maze.article.growth import Mean, growth
from engine.maze.article.junction import junction
from engine.maze.layouts import PARK_DEAD_ENDS, PARK_SIDE, dead_end_count
from engine.maze.markov.clock import Energy
from engine.maze.rules import GAMES, rule_name
from engine.reports import words
from pages.shared import jobs
from pages.shared.controls import download_csv, linked_number
from pages.shared.maze import charts, tables
from pages.shared.maze.headline import rule_heading
from pages.shared.style import RULE_COLOURS, show_chart
from pages.views.escape.junction import junction_diagram
from pages.views.escape.settings import Settings


def over_time(analyses: Sequence[Analysis], deadline: float, settings: Settings) -> None:
    st.markdown("The share of guests who are out, by real time since they came in.")
    show_chart(charts.share_out_chart(analyses, deadline, "Deadline"), key="share_out")
    st.caption("Computed, not sampled: within 0.01 percentage points, on the modelled clock.")
    with st.container(horizontal=True):
        download_csv("Summary as CSV", "maze-summary.csv", partial(tables.summary, analyses))
        download_csv(
            "Curve as CSV", "maze-share-out.csv", partial(tables.share_out, analyses, deadline)
        )
        guests = partial(tables.guests, analyses, settings.guests, settings.seed)
        download_csv("Every guest as CSV", "maze-guests.csv", guests)


def why(settings: Settings) -> None:
    st.markdown(
        "An RCT2 guest draws one of four directions and turns clockwise until the way is open. "
        "That favours the left. OpenRCT2 draws evenly from the open ways."
    )
    count = dead_end_count(settings.length)
    for rule, column in zip(GAMES, st.columns(2, border=True), strict=True):
        odds = junction(rule, settings.mirror)
        with column:
            rule_heading(rule)
            st.image(junction_diagram(odds, RULE_COLOURS[rule], settings.mirror))
            st.markdown(
                f"{odds.turns_in:.0%} turn in, and {odds.comes_out_backwards:.0%} of those come "
                f"out backwards: **{100 * odds.turns_back:g}% turn back**. The odds of passing "
                f"all {count} dead ends without turning back are "
                f"**{words.share(odds.never_turns_back(count), 0)}**."
            )
            st.caption(
                f"On the way back the dead ends are on the other side, and "
                f"{100 * junction(rule, not settings.mirror).turns_back:g}% turn round. All exact."
            )


def by_length(energy: Energy) -> None:
    means = {rule: _growth(rule, energy) for rule in GAMES}
    rct2, openrct2 = (words.real_time(means[rule][-1].log10_ticks) for rule in GAMES)
    st.markdown(
        f"A maze that fills the park ({PARK_SIDE} × {PARK_SIDE} tiles) holds the mean guest for "
        f"**{rct2}** in RCT2 and **{openrct2}** in OpenRCT2."
    )
    show_chart(charts.growth_chart(means), key="growth", height=400)
    st.caption(
        "Mean real time, with the dead ends on the left: exact steps on the modelled clock. "
        "The axis counts the digits of the time, on a logarithmic scale."
    )
    download_csv("Means as CSV", "maze-lengths.csv", partial(tables.lengths, means))


def experiment(settings: Settings) -> None:
    st.markdown(
        f"The article ran RCT2 mazes of 5 to 10 tiles for {article.GAME_YEARS:,} game years and "
        "counted who got out. Here each guest who leaves makes room for a new one."
    )
    counts = range(1, article.MAX_GUESTS_INSIDE + 1)
    inside = linked_number(
        st.slider, "Guests inside at a time", "inside", counts, article.GUESTS_INSIDE
    )
    st.caption(
        "The article doesn't give this number. Ten is our inference: it has 13 breakthroughs "
        "with a mean of 1,540 years, and 2,000 × 10 / 13 is about that."
    )
    arguments = inside, settings.seed, settings.energy
    trials = jobs.run(
        ("experiments", arguments),
        "Running the experiment",
        partial(article.run_experiment, *arguments),
    )
    chart, table = st.columns([3, 2], vertical_alignment="center")
    with chart:
        show_chart(charts.experiment_chart(trials), key="experiment")
    table.table(tables.trials_in_words(trials), hide_index=True)
    st.caption(
        "One sampled run, with times drawn from the exact distribution. A new seed runs it again."
    )
    download_csv("Run as CSV", "maze-experiment.csv", lambda: pd.DataFrame(trials))


def verdicts() -> None:
    means = {rule: _growth(rule, "tiring") for rule in GAMES}
    claims = article.claims(means["rct2"], means["openrct2"])
    st.markdown(
        "The article about this maze has the odds right and the small mazes about "
        "right. **Both its whole-park figures are wrong.**"
    )
    rows = [(claim.subject, claim.quoted, claim.ours, claim.verdict) for claim in claims]
    table = pd.DataFrame(rows, columns=["Figure", "Quoted", "Ours", "Verdict"])
    st.table(table, hide_index=True)
    st.caption(
        f"Ours are exact odds and steps on the modelled clock, for tiring guests, "
        f"{article.GUESTS_INSIDE} inside at a time. The article gives the whole park no unit. "
        "We read it as years; seconds would change it by under 8 orders of magnitude."
    )
    for rule, column in zip(GAMES, st.columns(2, border=True), strict=True):
        with column:
            st.markdown(f"**Why, for {rule_name(rule)}.** {_why_wrong(rule, means[rule])}")
    download_csv("Table as CSV", "maze-article.csv", lambda: table)


def _why_wrong(rule: str, means: list[Mean]) -> str:
    implied = 10 ** (article.QUOTED_WHOLE_PARK[rule] / PARK_DEAD_ENDS)
    steps = {mean.length: mean.log10_steps for mean in means}

    def factor(short: int, long: int) -> float:
        return 10 ** ((steps[long] - steps[short]) / (dead_end_count(long) - dead_end_count(short)))

    opening = f"Its figure is what a factor of {implied:.3f} for each dead end would give. "
    if rule == "rct2":
        return (
            f"{opening}The true factor is {factor(100, 1_000):.3f}, and a small error in it "
            f"compounds over {PARK_DEAD_ENDS:,} dead ends."
        )
    power = (steps[1_000] - steps[100]) / math.log10(1_000 / 100)
    return (
        f"{opening}Small mazes do grow like that ({factor(7, 14):.3f} near 10 tiles), but the "
        f"growth is not exponential: the time goes with the length to the power {power:.1f}."
    )


def _growth(rule: str, energy: Energy) -> list[Mean]:
    label = f"Solving mazes up to the whole park for {rule_name(rule)}"
    return jobs.run(("growths", rule, energy), label, partial(growth, rule, energy))
