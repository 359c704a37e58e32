"""The page's settings, which the URL holds, and the analyses and proposals that they lead to."""

from dataclasses import asdict, replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from engine.maze import Analysis, FoundMaze, Maze, Proposal, analyse, propose_fixes
from engine.maze.formats.found import USUAL_CAPACITY
from engine.maze.grid import MAX_EDITOR_TILES
from engine.maze.markov.clock import Energy, read_energy
from engine.maze.optimise.changes import Goal
from engine.maze.rules import GAMES, rule_name
from engine.maze.starters import example_maze
from engine.work import Progress, silent
from pages.shared import startup
from pages.shared.controls import linked_choice, linked_number, peek_number
from pages.shared.jobs import solved
from pages.views.workshop.projects import WorkingCopy

_GUESTS = {"queued": "Rested by a queue", "tiring": "New to the park"}
_CAPACITIES = range(1, 256)  # the game keeps it in one byte
_WANT_OUT = "want_out", range(51), round(100 * Goal.want_out)
_ROUTE = "route", range(101), round(100 * Goal.route)


class Settings(NamedTuple):
    """The pathing rule of the player's game, and the energy of its guests."""

    rule: str
    energy: Energy

    def analyse(self, maze: Maze, progress: Progress | None = None) -> Analysis:
        """Solve a maze, or remember it. A caller that has a progress bar gives its `progress`."""
        label, call = f"Solving the maze for {rule_name(self.rule)}", partial(analyse, maze, *self)
        return solved(label, call, progress, heavy=maze.tile_count > MAX_EDITOR_TILES)


def game_control() -> str:
    about = "Guests choose their way differently in the two."
    buttons = partial(st.segmented_control, required=True, help=about)
    games = {game: rule_name(game) for game in GAMES}
    return linked_choice(buttons, "Your game", "workshop_rule", games, "openrct2", parameter="rule")


def guests_control() -> Energy:
    about = "Queuing restores a guest's energy, so most enter a real maze at full speed."
    menu = partial(st.selectbox, width=190, help=about)
    label, key = "Guests arrive", "workshop_energy"
    return read_energy(linked_choice(menu, label, key, _GUESTS, "queued", parameter="energy"))


def capacity_control(found: FoundMaze) -> int:
    """The ride's own capacity or, where its file has none, the user's."""
    label = "Guests inside at a time"
    return found.capacity or linked_number(
        st.number_input, label, "capacity", _CAPACITIES, USUAL_CAPACITY, width=150
    )


def goal() -> Goal:
    """The goal in the URL, in whole percents there. It may be asked for before `goal_controls`."""
    return Goal(peek_number(*_WANT_OUT) / 100, peek_number(*_ROUTE) / 100)


def goal_controls() -> None:
    linked_number(st.slider, "Guests who may want to get out", *_WANT_OUT, format="%d%%")
    about = "Of the maze as you opened it. With less, a fix may be a short cut to the exit."
    linked_number(st.slider, "Shortest route to keep", *_ROUTE, format="%d%%", help=about)


def as_opened(copy: WorkingCopy, now: Analysis) -> Analysis:
    """The maze whose paths and route a fix keeps. With other tiles or gates, it is a new one."""
    is_same = copy.keeps_its_ground
    return Settings(now.rule, now.energy).analyse(copy.found.maze) if is_same else now


def goal_for(copy: WorkingCopy, now: Analysis) -> Goal:
    """The goal from here on. Without this, each fix could take another quarter off the route."""
    chosen, first_steps = goal(), as_opened(copy, now).route_steps
    if first_steps is None or now.route_steps is None:
        return chosen
    return replace(chosen, route=min(1.0, chosen.route * max(1, first_steps / now.route_steps)))


def proposals_for(
    now: Analysis, aim: Goal, progress: Progress | None = None
) -> tuple[Proposal, ...]:
    call = partial(propose_fixes, now.maze, now.rule, now.energy, **asdict(aim))
    return solved("Looking for the fewest hedges to change", call, progress)


@startup.ahead
def _defaults() -> None:
    proposals_for(Settings("openrct2", "queued").analyse(example_maze(), silent), Goal(), silent)
