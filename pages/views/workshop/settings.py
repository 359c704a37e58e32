"""Whose figures the page shows: the player's game, the kind of guest, and how many fit."""

from dataclasses import dataclass

import streamlit as st

from engine.maze import Analysis, FoundMaze, Maze
from engine.maze.formats.found import USUAL_CAPACITY
from engine.maze.markov.clock import Energy, read_energy
from engine.maze.rules import GAMES, rule_name
from engine.work import Progress
from pages.shared.controls import linked_choice, linked_number
from pages.shared.maze.solving import analysis_of

_GUESTS = {"queued": "Rested by a queue", "tiring": "New to the park"}
_CAPACITIES = range(1, 256)  # the game keeps it in one byte


@dataclass(frozen=True)
class Settings:
    """The pathing rule of the player's game, and the energy of its guests."""

    rule: str
    energy: Energy

    def analyse(self, maze: Maze, progress: Progress | None = None) -> Analysis:
        return analysis_of(maze, self.rule, self.energy, progress)


def game_control() -> str:
    return linked_choice(
        st.segmented_control,
        "Your game",
        "workshop_rule",
        {game: rule_name(game) for game in GAMES},
        "openrct2",
        parameter="rule",
        required=True,
        help="Guests choose their way differently in the two.",
    )


def guests_control() -> Energy:
    chosen = linked_choice(
        st.selectbox,
        "Guests arrive",
        "workshop_energy",
        _GUESTS,
        "queued",
        parameter="energy",
        width=190,
        help="Queuing restores a guest's energy, so most enter a real maze at full speed.",
    )
    return read_energy(chosen)


def capacity_control(found: FoundMaze) -> int:
    """The ride's own capacity or, where its file has none, the user's."""
    label = "Guests inside at a time"
    return found.capacity or linked_number(
        st.number_input, label, "capacity", _CAPACITIES, USUAL_CAPACITY, width=150
    )
