"""The controls of the page. Each is in the URL, spelled as on the command line."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.inputs import MAX_SEED
from engine.lianliankan.board import MAX_SIDE, Rules
from engine.lianliankan.experiments.article import USUAL_BOOST, is_usual
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.generation.generate import EXAMPLE, EXAMPLE_SEED, RECTANGLE, Recipe
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.reports.boards import RISK_WORDS, describe_bands
from engine.reports.levels import METHOD_LABELS, SHAPE_LABELS
from pages.shared.board.gravity import GRAVITY_LABELS, gravity_picker
from pages.shared.controls import linked_choice, linked_number, own_choices, seed_control

ARTICLE = "“The Core algorithms of connected video games”"

_SIZES = ("4x6", "6x8", "8x12", "9x16", "8x18", "11x15", "12x24", "16x24")
_KINDS = ("6", "12", "18", "24", "32", "36", "48", "72", "96")
_LINKS = {"true": "May run around the board", "false": "Must stay on the board"}
_SAMPLE_SIZES = (20, 200, 1_000, 5_000, 20_000, 100_000)
_MOST_QUICK_TILES = 600  # as 20×30 has. A larger board is not sampled until the user asks.
_MOST_CHEAP_TILES = 96  # as the 8×12 of the article's tab has
_ANY_RISK = "any"
_ABOUT_A_BAND = "Not used, since you chose a risk. Boards are dealt and played until one has it."


@dataclass(frozen=True)
class Settings:
    """The board on show. With a `band` of risk, the recipe's method is not used."""

    recipe: Recipe
    seed: int
    band: str | None


@dataclass(frozen=True)
class Sample:
    """What a sampled figure rests on: so many `boards` of the recipe, by whichever method."""

    recipe: Recipe
    boards: int
    seed: int

    @property
    def is_quick(self) -> bool:
        return 2 * self.recipe.pairs <= _MOST_QUICK_TILES

    @property
    def shuffles(self) -> int:
        """How many plain shuffles to solve: as many as the map and the article's tab would."""
        is_cheap = self.recipe.rules.shift == "none" and 2 * self.recipe.pairs <= _MOST_CHEAP_TILES
        return self.boards * (USUAL_BOOST if is_cheap or is_usual(self.recipe) else 1)


def settings_panel(usual: DeltaGenerator, rare: DeltaGenerator) -> Settings:
    """Every control is shown before any is checked, so that a refusal leaves them all in reach."""
    with rare.expander("More settings"):
        risks = {_ANY_RISK: "Whatever comes", **RISK_WORDS}
        risk = _choice("difficulty", "Getting stuck", risks, _ANY_RISK, help=describe_bands())
        kinds = _kinds_control()
        shift = _choice("shift", "Gravity", GRAVITY_LABELS, "none", gravity_picker)
        rules = Rules(_choice("outside", "Links", _LINKS, "true") == "true", shift)
        seed = seed_control()
    band = None if risk == _ANY_RISK else risk
    with usual.container(gap="xsmall"):
        method = _choice("method", "Made by", METHOD_LABELS, "retry", disabled=bool(band))
        st.caption(_about(method) if band is None else _ABOUT_A_BAND)
    with usual.container(horizontal=True, gap="xsmall"):
        size = _size_control()
        shape = _choice("shape", "Shape", SHAPE_LABELS, RECTANGLE, width=124)
        stones = _stones_control()
    recipe = Recipe(*read_size(size), kinds, method, rules, layout=shape, stones=stones)
    return Settings(recipe, seed, band)


def sample_control(shown: Settings) -> Sample:
    labels = {str(count): f"From {count:,} boards" for count in _SAMPLE_SIZES}
    boards = _choice("sample", "Sample", labels, "200", label_visibility="collapsed", width=200)
    return Sample(replace(shown.recipe, method="random"), int(boards), shown.seed)


def switch(name: str, label: str, labels: dict[str, str]) -> str:
    """A row of buttons, which starts at the first."""
    widget = partial(st.segmented_control, required=True, label_visibility="collapsed")
    return _choice(name, label, labels, next(iter(labels)), widget)


def _choice(
    name: str,
    label: str,
    labels: dict[str, str],
    default: str,
    widget: Callable[..., Any] = st.selectbox,
    **options: Any,
) -> str:
    key = f"boards_{name}"  # other pages have controls of the same names
    return linked_choice(widget, label, key, labels, default, parameter=name, **options)


def _size_control() -> str:
    """The size as it was typed, for `read_size`."""
    sizes = *_SIZES, *own_choices("boards_size", "size", ".{1,12}")
    labels = {size: size.replace("x", "×") for size in sizes}
    about = f"Rows × columns. Type any other size, up to {MAX_SIDE}x{MAX_SIDE}."
    return _choice("size", "Size", labels, "8x12", accept_new_options=True, help=about, width=100)


def _kinds_control() -> int | None:
    counts = sorted({*_KINDS, *own_choices("boards_kinds", "kinds", "[0-9]{1,9}")}, key=int)
    labels = {"auto": "To suit the board"} | {count: count for count in counts}
    about = "Type any other number."
    kinds = _choice("kinds", "Kinds of tile", labels, "auto", accept_new_options=True, help=about)
    return None if kinds == "auto" else int(kinds)


def _stones_control() -> int:
    about, counts = "A stone blocks links, and never moves or goes.", range(MAX_SIDE**2)
    widget = partial(st.number_input, help=about, width=124)
    return linked_number(widget, "Stones", "boards_stones", counts, 0, parameter="stones")


def next_seed() -> None:
    st.session_state["seed"] = (st.session_state["seed"] + 1) % (MAX_SEED + 1)


def use_method(method: str) -> None:
    st.session_state["boards_method"] = method


def use_example() -> None:
    """Set every control but the method's to the board on which each method has work to do."""
    values = {
        "size": f"{EXAMPLE.rows}x{EXAMPLE.cols}",
        "kinds": "auto",
        "shape": EXAMPLE.layout,
        "stones": EXAMPLE.stones,
        "shift": EXAMPLE.rules.shift,
        "outside": str(EXAMPLE.rules.outside).lower(),
    }
    st.session_state.update({f"boards_{name}": value for name, value in values.items()})
    st.session_state["seed"] = EXAMPLE_SEED


def _about(name: str) -> str:
    method = METHOD_TABLE[name]
    source = f" Method {method.in_article} of the article {ARTICLE}." if method.in_article else ""
    return method.summary + source
