"""Dealing one level at a chosen risk, on a built-in shape or on the painted one."""

import secrets
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.inputs import MAX_SEED
from engine.lianliankan.formats.levels import puzzle_of_level
from engine.lianliankan.generation.grading import make_level
from engine.lianliankan.generation.recipe import Recipe
from engine.reports.difficulty import RISK_WORDS
from engine.reports.levels import missed_band
from pages.shared import jobs
from pages.shared.board.words import describe_bands
from pages.views.studio.level import Level, level_of
from pages.views.studio.settings import size_control
from pages.views.studio.state import go_on_with
from pages.views.studio.studio import Studio


def risk_control(key: str) -> str:
    return st.selectbox(
        "Deal new tiles at",
        list(RISK_WORDS),
        format_func=RISK_WORDS.__getitem__,
        key=key,
        help=describe_bands(),
        persist_state="session",
        width=150,
    )


def dealt(recipe: Recipe, band: str, source: str) -> Level:
    """Each call gives another board. Its figures are those by which it was chosen."""
    deal = partial(make_level, recipe, band, secrets.randbelow(MAX_SEED + 1))
    graded = jobs.run(None, "Dealing the tiles", deal)
    level = level_of(puzzle_of_level(graded), source, recipe.rules)
    return replace(level, shortfall=missed_band(graded, band, as_risk=True))


def fill_controls(studio: Studio) -> None:
    level, shape = studio.level, studio.level.draft.shape
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        band = risk_control("studio_fill_risk")
        is_asked = st.button(
            "Fill",
            type="secondary" if level.puzzle and not level.draft.is_only_a_shape else "primary",
            icon=":material/casino:",
            disabled=shape.cell_count < 2,
        )
        size_control(level.draft)
    if is_asked:
        recipe = Recipe(shape.rows, shape.cols, rules=level.draft.rules, layout=shape)
        filled = dealt(recipe, band, level.source)
        filled = replace(filled, is_edited=True, file=level.file, number=level.number)
        go_on_with(replace(studio.showing(filled), is_editing=True))
