"""Beside the board: its figures or its repair, its rules, and ways to play, share and keep it."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from engine.lianliankan.board import MAX_SIDE, Move
from engine.lianliankan.difficulty.par import (
    MAX_SCALE,
    MIN_SCALE,
    TimeLimits,
    par_seconds,
    time_limits,
)
from engine.lianliankan.difficulty.risk import Difficulty
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.editing.repair import Repair, repair
from engine.lianliankan.formats import Puzzle, packs, write_board, write_code
from engine.lianliankan.formats.levels import par_scale_of
from engine.lianliankan.solver.decide import Solution, Verdict
from engine.reports.difficulty import limits_in_words
from engine.text import counted
from pages.shared import jobs
from pages.shared.board.verdict import difficulty_of, show_difficulty
from pages.shared.board.words import GRAVITY_LABELS
from pages.shared.controls import download
from pages.shared.handover import play_button
from pages.views.studio import tabs
from pages.views.studio.state import STUDIO, bound, on_click
from pages.views.studio.studio import Studio

MOST_SWAPS_NAMED = 4


def figures(studio: Studio, puzzle: Puzzle, solution: Solution) -> None:
    if solution.verdict != Verdict.SOLVABLE:
        _offer_repair(studio, puzzle)
        return
    difficulty, limits = _figures(studio, puzzle)
    show_difficulty(difficulty, solution.verdict)
    st.caption(limits_in_words(limits or time_limits(difficulty.par_seconds or 0)))


def _figures(studio: Studio, puzzle: Puzzle) -> tuple[Difficulty, TimeLimits | None]:
    """A level that brings its own figures is not sampled again. Only another scale changes them."""
    board, rules = puzzle.board, studio.level.draft.rules
    own = packs.difficulty_of(puzzle)
    if own is None:
        return difficulty_of(board, rules).at_scale(studio.par_scale), None
    if own.par_seconds and studio.par_scale in (1, par_scale_of(puzzle)):
        return own, packs.limits_of(puzzle)
    return replace(own, par_seconds=par_seconds(board, rules, scale=studio.par_scale)), None


def _offer_repair(studio: Studio, puzzle: Puzzle) -> None:
    board, rules = puzzle.board, studio.level.draft.rules
    fix = jobs.run(
        ("repair", board, rules),
        "Looking for a repair",
        lambda progress: repair(board, rules, progress=progress),
    )
    swaps = counted(len(fix.swaps), "swap")
    named = [f"- {_swap_in_words(swap)}" for swap in fix.swaps[:MOST_SWAPS_NAMED]]
    if len(fix.swaps) > len(named):
        named.append(f"- and {len(fix.swaps) - len(named):,} more")
    with st.container(border=True):
        st.markdown("\n".join([f"**It can be cleared after {swaps}:**", *named]))
        apply = on_click(partial(_repaired, studio.level.draft, fix))
        st.button(f"Repair with {swaps}", type="primary", icon=":material/build:", **apply)


def _swap_in_words(swap: Move) -> str:
    row, col, other_row, other_col = (place + 1 for place in swap)
    return f"row {row}, column {col} with row {other_row}, column {other_col}"


def _repaired(before: Draft, fix: Repair, studio: Studio) -> Studio:
    """It comes with its solution, which the solver might take long to find again."""
    if studio.level.draft != before:
        return studio
    level = studio.level.edited(replace(before, cells=fix.board.tiles))
    original = Puzzle(fix.board, level.names, before.rules, fix.solution)
    return replace(studio, history=studio.history.then(replace(level, original=original)))


def rules_and_size(draft: Draft) -> None:
    def with_rule(name: str, studio: Studio, value: Any) -> Studio:
        draft = studio.level.draft
        return studio.with_draft(replace(draft, rules=replace(draft.rules, **{name: value})))

    def with_side(axis: int, studio: Studio, length: int) -> Studio:
        size = list(studio.level.draft.cells.shape)
        size[axis] = length
        return studio.with_draft(studio.level.draft.resized(*size))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        shift = bound("studio_shift", draft.rules.shift, partial(with_rule, "shift"))
        st.selectbox(
            "Gravity", list(GRAVITY_LABELS), format_func=GRAVITY_LABELS.__getitem__, **shift
        )
        with st.popover("More", icon=":material/tune:"):
            for axis, label in enumerate(["Rows", "Columns"]):
                side = bound(f"studio_{label}", draft.cells.shape[axis], partial(with_side, axis))
                st.number_input(label, 1, MAX_SIDE, **side)
            scale_control("studio_level_scale")
    outside = bound("studio_outside", draft.rules.outside, partial(with_rule, "outside"))
    st.toggle("Links may run around the board", **outside)


def scale_control(key: str) -> None:
    def change(studio: Studio, scale: float) -> Studio:
        return replace(studio, par_scale=round(scale, 2))

    scale = bound(key, float(STUDIO.get().par_scale), change)
    st.number_input("Scale par by", MIN_SCALE, MAX_SCALE, step=0.05, **scale)
    st.caption("Par is a model. If your testers take 90 s where par is 60 s, scale it by 1.5.")


def uses(studio: Studio, puzzle: Puzzle, solution: Solution) -> None:
    level, rules = studio.level, studio.level.draft.rules
    moves = solution.moves if solution.verdict == Verdict.SOLVABLE else None
    with st.container(horizontal=True):
        play_button(replace(puzzle, solution=moves), key="studio_play", faces=level.faces)
        with st.popover("Share", icon=":material/link:"):
            st.caption("This link holds the board and its rules.")
            code = write_code(puzzle.board, rules, level.names)
            st.code(f"{st.context.url}?board={code}", language=None)
        download("Save", "level.txt", partial(write_board, puzzle.board, level.names, rules))
    if studio.campaign and level.number and level.is_edited:
        st.button(f"Put it back as level {level.number}", on_click=_put_back)


def _put_back() -> None:
    studio = STUDIO.get()
    campaign, draft, number = studio.campaign, studio.level.draft, studio.level.number
    if campaign and draft.board and number and number <= len(campaign.plan):
        planned = campaign.plan[number - 1].with_board(draft.board, draft.rules)
        STUDIO.set(replace(studio.with_campaign(campaign.with_row(number, planned)), chosen=number))
        tabs.go_to("campaign")
