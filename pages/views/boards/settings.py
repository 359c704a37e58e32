"""What the page shows. All of it is in the URL, and is read before anything is drawn."""

from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from engine.inputs import MAX_SEED
from engine.lianliankan.experiments.solvability import USUAL_BOOST, is_usual
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.generation.generate import EXAMPLE, EXAMPLE_SEED, Recipe
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.reports.boards import RISK_WORDS
from pages.shared.board import settings, words
from pages.shared.controls import seed_control

PAGE = "boards"
ARTICLE = "“The Core algorithms of connected video games”"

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
        about = words.describe_bands()
        risk = settings.choice(PAGE, "difficulty", "Getting stuck", risks, _ANY_RISK, help=about)
        kinds = settings.kinds_control(PAGE)
        rules = settings.rules_controls(PAGE)
        seed = seed_control()
    band = None if risk == _ANY_RISK else risk
    with usual.container(gap="xsmall"):
        method = settings.choice(
            PAGE, "method", "Made by", words.METHOD_LABELS, "retry", disabled=bool(band)
        )
        st.caption(_about(method) if band is None else _ABOUT_A_BAND)
    with usual.container(horizontal=True, gap="xsmall"):
        size = settings.size_control(PAGE, width=100)
        shape = settings.shape_control(PAGE, width=124)
        stones = settings.stones_control(PAGE, width=124)
    recipe = Recipe(*read_size(size), kinds, method, rules, layout=shape, stones=stones)
    return Settings(recipe, seed, band)


def sample_control(shown: Settings) -> Sample:
    labels = {str(count): f"From {count:,} boards" for count in _SAMPLE_SIZES}
    boards = settings.choice(
        PAGE, "sample", "Sample", labels, "200", label_visibility="collapsed", width=200
    )
    return Sample(replace(shown.recipe, method="random"), int(boards), shown.seed)


def next_seed() -> None:
    st.session_state["seed"] = (st.session_state["seed"] + 1) % (MAX_SEED + 1)


def use_method(method: str) -> None:
    st.session_state[f"{PAGE}_method"] = method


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
    st.session_state.update({f"{PAGE}_{name}": value for name, value in values.items()})
    st.session_state["seed"] = EXAMPLE_SEED


def _about(name: str) -> str:
    method = METHOD_TABLE[name]
    source = f" Method {method.in_article} of the article {ARTICLE}." if method.in_article else ""
    return method.summary + source
