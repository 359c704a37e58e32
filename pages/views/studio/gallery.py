"""A campaign's boards as thumbnails, and the one that is chosen among them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from engine.lianliankan.board import EMPTY, STONE
from engine.lianliankan.formats.levels import puzzle_of_level
from engine.lianliankan.generation.grading import GradedLevel
from engine.reports.difficulty import risk_in_words
from engine.text import counted
from pages.shared.board.verdict import show_difficulty
from pages.shared.board.words import describe_rules
from pages.shared.components import mount
from pages.shared.feedback import as_text
from pages.views.studio import tabs
from pages.views.studio.campaign import Campaign
from pages.views.studio.editor import show_fixed
from pages.views.studio.level import Level, level_of
from pages.views.studio.state import STUDIO, on_click
from pages.views.studio.studio import Studio

COLOURS = 12
"""A thumbnail tells so many kinds apart, which is enough to show how mixed a board is."""


def show_gallery(levels: Sequence[GradedLevel], faults: Mapping[int, str], chosen: int) -> None:
    boards = [
        {
            "rows": _rows(graded),
            "shift": graded.level.rules.shift,
            "fault": faults.get(number),
            "isStuck": graded.level.solution is None,
        }
        for number, graded in enumerate(levels, 1)
    ]
    data = {"boards": boards, "chosen": chosen, "answered": STUDIO.answered, "colours": COLOURS}
    mount("views/studio/gallery.js", "views/studio/gallery.css", key="studio_gallery", data=data)


def _rows(graded: GradedLevel) -> list[str]:
    """A letter for each tile, `.` for an empty cell and `#` for a stone."""
    marks = {EMPTY: ".", STONE: "#"}
    return [
        "".join(marks.get(kind) or chr(ord("a") + kind % COLOURS) for kind in row)
        for row in graded.level.board.tiles.tolist()
    ]


def chosen_level(studio: Studio, campaign: Campaign, graded: GradedLevel, number: int) -> None:
    board, rules = graded.level.board, graded.level.rules
    level = level_of(puzzle_of_level(graded), f"level {number} of the campaign", rules)
    st.markdown(f"**Level {number}** &ensp;{as_text(campaign.plan[number - 1].note)}")
    show_fixed("studio_chosen", level, is_small=True)
    with st.container(horizontal=True):
        deal = on_click(lambda studio: studio.with_campaign(campaign.dealt_again(number)))
        st.button("Deal again", icon=":material/casino:", **deal)
        edit = partial(_edit, replace(level, number=number))
        st.button("Open in the editor", icon=":material/edit:", on_click=edit)
    if graded.level.solution is None:
        st.markdown(f":red-badge[:material/block: {risk_in_words(graded.difficulty)}]")
    else:
        show_difficulty(graded.difficulty.at_scale(studio.par_scale), "solvable")
    tiles = f"{counted(board.tile_count, 'tile')} of {counted(int(board.ranks.max()), 'kind')}"
    st.caption(f"{board.rows}×{board.cols}, {tiles}. {describe_rules(rules)}")


def _edit(level: Level) -> None:
    STUDIO.set(replace(STUDIO.get().showing(level), is_editing=True, start=None))
    tabs.go_to("level")
