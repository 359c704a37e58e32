"""The goal of a fix, which the URL holds in whole percents, and the proposals that it leads to."""

from dataclasses import replace

import streamlit as st

from engine.maze import Analysis, Proposal, propose_fixes
from engine.maze.grid import differ_only_in_hedges
from engine.maze.optimise.changes import Goal
from engine.work import Progress
from pages.shared import jobs
from pages.shared.controls import linked_number, peek_number
from pages.shared.maze.solving import analysis_of
from pages.views.workshop.projects import Draft

_WANT_OUT = "want_out", range(51), round(100 * Goal.want_out)
_ROUTE = "route", range(101), round(100 * Goal.route)


def goal() -> Goal:
    """It draws nothing, so it may be asked for before `goal_controls`."""
    return Goal(peek_number(*_WANT_OUT) / 100, peek_number(*_ROUTE) / 100)


def goal_controls() -> None:
    """The two sliders."""
    linked_number(st.slider, "Guests who may want to get out", *_WANT_OUT, format="%d%%")
    linked_number(
        st.slider,
        "Shortest route to keep",
        *_ROUTE,
        format="%d%%",
        help="Of the maze as you opened it. With less, a fix may be a short cut to the exit.",
    )


def as_opened(draft: Draft, now: Analysis) -> Analysis:
    """The maze whose paths and route a fix keeps. With other tiles or gates, it is a new one."""
    opened = draft.found.maze
    is_same = differ_only_in_hedges(opened, now.maze)
    return analysis_of(opened, now.rule, now.energy) if is_same else now


def goal_for(draft: Draft, now: Analysis) -> Goal:
    """The goal from here on. Without this, each fix could take another quarter off the route."""
    chosen, first_steps = goal(), as_opened(draft, now).route_steps
    if first_steps is None or now.route_steps is None:
        return chosen
    return replace(chosen, route=min(1.0, chosen.route * max(1, first_steps / now.route_steps)))


def proposals_for(
    draft: Draft, now: Analysis, progress: Progress | None = None
) -> tuple[Proposal, ...]:
    """Those for the maze as it is now. A caller that has a progress bar gives its `progress`."""
    wanted = goal_for(draft, now)

    def propose(progress: Progress) -> tuple[Proposal, ...]:
        return propose_fixes(
            now.maze,
            now.rule,
            now.energy,
            want_out=wanted.want_out,
            route=wanted.route,
            progress=progress,
        )

    key = "proposals", now.maze, now.rule, now.energy, wanted
    return jobs.run(key, "Looking for the fewest hedges to change", propose, progress)
