"""The controls of the escape page. Each is in the URL, spelled as on the command line."""

import math
from dataclasses import dataclass

import streamlit as st

from engine.maze.guests import MAX_GUESTS
from engine.maze.markov.clock import ENERGIES, Energy
from engine.maze.rules import GAMES, rule_name
from engine.reports import words
from pages.shared.controls import linked_choice, linked_number, own_choices, seed_control

_GUEST_COUNTS = [*(n * 10**power for power in range(6) for n in (1, 2, 5)), MAX_GUESTS]
_DEADLINES = {
    "minute": words.MINUTE,
    "10-minutes": words.MINUTE + 1,
    "hour": words.HOUR,
    "6-hours": words.HOUR + math.log10(6),
    "day": words.DAY,
    "week": words.DAY + math.log10(7),
    "month": words.DAY + math.log10(30),
    "year": words.YEAR,
    "decade": words.YEAR + 1,
    "century": words.YEAR + 2,
    "millennium": words.YEAR + 3,
    "million-years": words.YEAR + 6,
    "billion-years": words.YEAR + 9,
    "universe": words.AGE_OF_THE_UNIVERSE,
}


@dataclass(frozen=True)
class Settings:
    length: int
    mirror: bool
    guests: int
    rules: tuple[str, ...]
    energy: Energy
    seed: int


def settings_panel() -> Settings:
    with st.container(border=True):
        first, second, third, fourth = st.columns(4, gap="medium", vertical_alignment="center")
        length = linked_number(first.slider, "Maze length in tiles", "tiles", range(1, 101), 10)
        with second:
            guests = _guests_control()
        with third:
            labels = {
                "rct2": rule_name("rct2"),
                "both": "Both",
                "openrct2": rule_name("openrct2"),
            }
            rule = linked_choice(st.select_slider, "Pathing rule", "rule", labels, "both")
        with fourth.container(gap=None):
            mirror = st.toggle(
                "Dead ends on the right", key="mirror", bind="query-params", persist_state="session"
            )
            with st.popover("Seed and energy", type="tertiary", icon=":material/tune:"):
                seed, energy = seed_control(), _energy_control()
    return Settings(length, mirror, guests, GAMES if rule == "both" else (rule,), energy, seed)


def deadline_control() -> float:
    """The deadline, as log10 of ticks."""
    labels = {name: words.real_time(time) for name, time in _DEADLINES.items()}
    labels["universe"] = "age of the universe"
    name = linked_choice(
        st.select_slider, "**Chance of escape** within", "deadline", labels, "hour"
    )
    return _DEADLINES[name]


def _guests_control() -> int:
    counts = [*_GUEST_COUNTS, *map(int, own_choices("guests", "guests", "[1-9][0-9]{0,5}"))]
    labels = {str(count): f"{count:,}" for count in sorted(counts)}
    return int(linked_choice(st.select_slider, "Guests", "guests", labels, "10000"))


def _energy_control() -> Energy:
    labels = {name: f"Steady at {name}" for name in ENERGIES} | {"tiring": "Tiring, as in the game"}
    about = (
        "Energy sets the walking speed. In the game it starts at 65 to 128 and, after 21 minutes, "
        "falls to 32. That can give the histogram a second hump."
    )
    return ENERGIES[linked_choice(st.selectbox, "Energy", "energy", labels, "tiring", help=about)]
