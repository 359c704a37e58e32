"""The goal of a fix, which the URL holds in whole percents, and the proposals that it leads to."""

from dataclasses import replace

import streamlit as st

from engine.maze import Analysis, Proposal, propose_fixes
from engine.maze.grid import differ_only_in_hedges
from engine.maze.optimise.proposals import Goal
from engine.work import Progress
from pages.shared import jobs
from pages.shared.controls import linked_number, peek_number
from pages.shared.maze.solving import analysis_of
from pages.views.workshop.work import Draft

_WANT_OUT = "want_out", range(51), round(100 * Goal.want_out)
_ROUTE = "route", range(101), round(100 * Goal.route)


def goal() -> Goal:
    """It draws nothing, so it may be asked for before `goal_controls`."""
    return Goal(peek_number(*_WANT_OUT) / 100, peek_number(*_ROUTE) / 100)


def goal_controls() -> None:
    linked_number(st.slider, "Guests who may want to get out", *_WANT_OUT, format="%d%%")
    linked_number(
        st.slider,
        "Shortest route to keep",
        *_ROUTE,
        format="%d%%",
        help="Of the maze as you opened it. With less, a fix may be a short cut to the exit.",
    )


def goal_for(draft: Draft, now: Analysis) -> Goal:
    """The goal from here on. Without this, each fix could take another quarter off the route."""
    chosen, opened = goal(), draft.found.maze
    if now.route_steps is None or not differ_only_in_hedges(opened, now.maze):
        return chosen
    steps = analysis_of(opened, now.rule, now.energy).route_steps or 0
    return replace(chosen, route=min(1.0, chosen.route * max(1, steps / now.route_steps)))


def proposals_for(
    draft: Draft, now: Analysis, progress: Progress | None = None
) -> tuple[Proposal, ...]:
    """A caller that has a progress bar of its own gives its `progress`."""
    aim = goal_for(draft, now)

    def propose(progress: Progress) -> tuple[Proposal, ...]:
        return propose_fixes(
            now.maze,
            now.rule,
            now.energy,
            want_out=aim.want_out,
            route=aim.route,
            workers=jobs.WORKERS,
            progress=progress,
        )

    key = "proposals", now.maze, now.rule, now.energy, aim
    if progress:
        return jobs.result(key, propose, progress)
    return jobs.run(key, "Looking for the fewest hedges to change", propose)
