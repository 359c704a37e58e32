"""What can be done with a level: play it, share it, save it, or put it back in its campaign."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.lianliankan.formats import Puzzle, write_board, write_code
from engine.lianliankan.solver.decide import Solution, Verdict
from pages.shared.controls import download
from pages.shared.handover import play_button
from pages.views.studio import tabs
from pages.views.studio.state import STUDIO
from pages.views.studio.studio import Studio


def show_uses(studio: Studio, puzzle: Puzzle, solution: Solution) -> None:
    level, rules = studio.level, studio.level.draft.rules
    moves = solution.moves if solution.verdict == Verdict.SOLVABLE else None
    with st.container(horizontal=True, gap="xsmall"):
        play_button(replace(puzzle, solution=moves), key="studio_play", faces=level.faces)
        with st.popover("Share", icon=":material/link:"):
            st.caption("This link holds the board and its rules.")
            code = write_code(puzzle.board, rules, level.names)
            st.code(f"{st.context.url}?board={code}", language=None)
        download("Save", "level.txt", partial(write_board, puzzle.board, level.names, rules))
    has_place = studio.campaign and level.number and level.number <= len(studio.campaign.plan)
    if has_place and level.is_edited:
        label = f"Put it back as level {level.number}"
        st.button(label, icon=":material/keyboard_return:", on_click=_put_back)


def _put_back() -> None:
    studio = STUDIO.get()
    campaign, draft, number = studio.campaign, studio.level.draft, studio.level.number
    if campaign and draft.board and number:
        planned = campaign.plan[number - 1].with_board(draft.board, draft.rules)
        STUDIO.set(replace(studio.with_campaign(campaign.with_row(number, planned)), chosen=number))
        tabs.go_to("campaign")
