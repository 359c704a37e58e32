"""What a link can bring: a board in `board`, or the settings of a pack in `levels` and `spread`.

Once its board or pack is in the studio, it leaves the address, so that a reload keeps the edits.
"""

import re
from collections.abc import Container
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from engine.inputs import MAX_SEED
from engine.lianliankan.board import SHIFTS, Rules
from engine.lianliankan.campaign.level_packs import RISING, level_pack
from engine.lianliankan.difficulty.risk import BANDS
from engine.lianliankan.formats import read_code, read_size
from engine.lianliankan.formats.names import quoted
from engine.lianliankan.generation.methods import METHODS
from engine.lianliankan.generation.recipe import Recipe
from pages.shared import jobs
from pages.shared.feedback import input_errors, warn
from pages.views.studio import tabs
from pages.views.studio.campaign import campaign_of
from pages.views.studio.level import level_of
from pages.views.studio.state import STUDIO

Default = TypeVar("Default")

_PACK = ("levels", "spread", "size", "kinds", "method", "difficulty", "shift", "outside", "seed")
_COUNTS, _USUAL_COUNT = range(1, 501), 8


def follow_link() -> None:
    if code := st.query_params.pop("board", None):
        level = level_of(read_code(code), "the board in the link", Rules())
        STUDIO.update(lambda studio: studio.showing(level))
        tabs.go_to("level")
    if "levels" in st.query_params or "spread" in st.query_params:
        with input_errors():
            _open_pack()
            tabs.go_to("campaign")
        for name in (*_PACK, "sample"):
            st.query_params.pop(name, None)


def _open_pack() -> None:
    """The parameters and their defaults are those of the first release, on /lianliankan."""
    rules = Rules(_word("outside", {"true", "false"}) != "false", _word("shift", SHIFTS) or "none")
    size = read_size(st.query_params.get("size") or "8x12")
    kinds = None if st.query_params.get("kinds") == "auto" else _number("kinds", range(10**9), None)
    recipe = Recipe(*size, kinds, _word("method", METHODS) or "retry", rules)
    is_rising = _word("spread", {RISING, "same"}) != "same"
    band = RISING if is_rising else _word("difficulty", {"any", *BANDS})
    band = None if band == "any" else band
    count, seed = _number("levels", _COUNTS, _USUAL_COUNT), _number("seed", range(MAX_SEED + 1), 1)
    levels = jobs.run(
        ("level pack", recipe, count, seed, band),
        "Making the levels",
        lambda progress: level_pack(recipe, count, seed, band=band, progress=progress),
    )
    campaign = campaign_of(levels, "the pack in the link")
    STUDIO.update(lambda studio: replace(studio.with_campaign(campaign), chosen=1))


def _word(name: str, words: Container[str]) -> str | None:
    text = st.query_params.get(name)
    if text is None or text in words:
        return text
    _leave_out(name)
    return None


def _number(name: str, numbers: range, default: Default) -> int | Default:
    text = st.query_params.get(name)
    if text is None:
        return default
    if re.fullmatch("[0-9]{1,18}", text) and int(text) in numbers:
        return int(text)
    _leave_out(name)
    return default


def _leave_out(name: str) -> None:
    warn(f"The link’s {name} can’t be {quoted(st.query_params[name])}, so it was left out.")
