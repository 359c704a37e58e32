"""What the page shows. All of it is in the URL, and is read before anything is drawn."""

from dataclasses import dataclass, replace

import streamlit as st

from engine.inputs import MAX_SEED
from engine.lianliankan.formats import read_size
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.recipe import Recipe
from pages.shared.board import settings, words
from pages.shared.controls import seed_control

PAGE = "boards"
ARTICLE = "“The Core algorithms of connected video games”"

_SAMPLE_SIZES = (20, 200, 1_000, 5_000, 20_000, 100_000)
_ANY_RISK = "any"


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


def settings_panel() -> Settings:
    """Every control is shown before any is checked, so that a refusal leaves them all in reach."""
    method_place = st.container(gap="xsmall")
    with st.container(horizontal=True):
        size = settings.size_control(PAGE, width=104)
        shape = settings.shape_control(PAGE, width=128)
        stones = settings.stones_control(PAGE, width=92)
    with st.expander("More settings"):
        risks = {_ANY_RISK: "Whatever comes", **words.RISK_LABELS}
        about = words.describe_bands()
        risk = settings.choice(PAGE, "difficulty", "Getting stuck", risks, _ANY_RISK, help=about)
        kinds = settings.kinds_control(PAGE)
        rules = settings.rules_controls(PAGE)
        seed = seed_control()
    band = None if risk == _ANY_RISK else risk
    with method_place:
        method = settings.choice(
            PAGE, "method", "Made by", words.METHOD_LABELS, "retry", disabled=bool(band)
        )
        st.caption(_about(method) if band is None else "A chosen risk has a search of its own.")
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


def change_to(recipe: Recipe, seed: int) -> None:
    """Set the controls, from a button's callback."""
    values = {
        "size": f"{recipe.rows}x{recipe.cols}",
        "kinds": str(recipe.asked_kinds or "auto"),
        "shape": recipe.layout,
        "stones": recipe.stones,
        "shift": recipe.rules.shift,
        "outside": str(recipe.rules.outside).lower(),
    }
    st.session_state.update({f"{PAGE}_{name}": value for name, value in values.items()}, seed=seed)


def _about(name: str) -> str:
    method = METHOD_TABLE[name]
    source = f" Method {method.in_article} of the article {ARTICLE}." if method.in_article else ""
    return method.summary + source
