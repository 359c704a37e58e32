"""The state of the escape page, and the controls that set it. All of it is in the URL."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from engine.maze.guests import MAX_GUESTS
from engine.maze.markov.clock import ENERGIES, Energy
from engine.maze.rules import GAMES, RULES, biased
from pages.shared.controls import (
    linked_choice,
    linked_number,
    linked_tabs,
    linked_toggle,
    own_choices,
    seed_control,
)

LENGTHS = range(1, 101)

_GUEST_COUNTS = [*(n * 10**power for power in range(6) for n in (1, 2, 5)), MAX_GUESTS]
_BIASES = [twentieths / 20 for twentieths in range(-20, 21)]
_BIAS_PATTERN = r"-?(0?\.[0-9]{1,6}|0|1(\.0{1,6})?)"
_TAB_PARAMETERS = {"deadline": "odds", "inside": "experiment", "run": "experiment"}
_RULE_STOPS = {
    "rct2": RULES["rct2"].name,
    "both": "Both",
    "openrct2": RULES["openrct2"].name,
    "bias": "Bias",
    **{key: rule.name for key, rule in RULES.items() if key not in GAMES},
}


@dataclass(frozen=True)
class Settings:
    """What the controls of the first screen ask for."""

    length: int
    mirror: bool
    guests: int
    rules: tuple[str, ...]
    energy: Energy
    seed: int


def settings_panel() -> Settings:
    """Show the sliders, and fold the other controls away."""
    with st.container(key="settings", horizontal=True):
        length = linked_number(st.slider, "Maze length in tiles", "tiles", LENGTHS, 10)
        guests = _guests_control()
        rules = _rules_control()
        with st.popover("More", type="tertiary", key="more"):
            mirror = linked_toggle(st.toggle, "Dead ends on the right", "mirror")
            energy, seed = _energy_control(), seed_control()
    return Settings(length, mirror, guests, rules, energy, seed)


def tabs_control(labels: Mapping[str, str]) -> dict[str, Any]:
    """The tabs by name. A link that names none, but sets a tab's own control, opens that tab."""
    implied = [tab for parameter, tab in _TAB_PARAMETERS.items() if parameter in st.query_params]
    if implied and "escape_tab" not in st.session_state:
        st.query_params.setdefault("tab", implied[0])
    tabs = linked_tabs("escape_tab", labels)
    if implied:  # then even the first tab has to be named
        st.query_params.setdefault("tab", next(iter(labels)))
    return tabs


def _guests_control() -> int:
    counts = [*_GUEST_COUNTS, *map(int, own_choices("guests", "guests", "[1-9][0-9]{0,5}"))]
    labels = {str(count): f"{count:,}" for count in sorted(counts)}
    return int(linked_choice(st.select_slider, "Guests", "guests", labels, "10000"))


def _rules_control() -> tuple[str, ...]:
    if "rule" not in st.session_state and "bias" in st.query_params:
        st.query_params.setdefault("rule", "bias")
    with st.container(gap=None):
        stop = linked_choice(st.select_slider, "Pathing rule", "rule", _RULE_STOPS, "both")
        _name_stops(_RULE_STOPS.values())
    if stop == "bias":
        return (biased(_bias_control()),)
    st.query_params.pop("bias", None)
    return GAMES if stop == "both" else (stop,)


def _bias_control() -> float:
    spellings = {bias: f"{bias:g}" for bias in _BIASES}
    spellings |= {float(text): text for text in own_choices("bias", "bias", _BIAS_PATTERN)}
    labels = {
        spellings[bias]: f"{bias:+g}".replace("-", "−") if bias else "0"
        for bias in sorted(spellings)
    }
    about = "At +1 a guest chooses as in RCT2, at 0 as in OpenRCT2, and at −1 as RCT2 in a mirror."
    with st.container(gap=None):
        bias = linked_choice(
            st.select_slider, "Your own bias", "bias", labels, spellings[0.25], help=about
        )
        _name_stops(["Anticlockwise", "Even", "Clockwise"])
    return float(bias)


def _name_stops(names: Iterable[str]) -> None:
    spans = "".join(f"<span>{name}</span>" for name in names)
    st.html(f'<div class="stops" aria-hidden="true">{spans}</div>')


def _energy_control() -> Energy:
    labels = {name: f"Steady at {name}" for name in ENERGIES}
    labels |= {"tiring": "New to the park, then tiring", "queued": "Rested in a queue, then tiring"}
    about = (
        "Energy sets the walking speed. A new guest has 65 to 128, and one who has queued has 128. "
        "After 21 minutes it falls to 32, which can give the histogram a second hump."
    )
    return ENERGIES[linked_choice(st.selectbox, "Energy", "energy", labels, "tiring", help=about)]
