"""Beside the board: how the level will play or, if it can't be cleared, its repair."""

from dataclasses import replace

import streamlit as st

from engine.lianliankan.board import Move
from engine.lianliankan.difficulty.par import TimeLimits, par_seconds, time_limits
from engine.lianliankan.difficulty.risk import Difficulty
from engine.lianliankan.editing.repair import repair
from engine.lianliankan.formats import Puzzle, packs
from engine.lianliankan.formats.levels import par_scale_of
from engine.lianliankan.solver.decide import Solution, Verdict
from engine.reports.difficulty import limits_in_words
from engine.text import counted
from pages.shared import jobs
from pages.shared.board.verdict import difficulty_of, show_difficulty
from pages.views.studio.settings import scale_control
from pages.views.studio.state import go_on_with, on_click
from pages.views.studio.studio import Studio

MOST_SWAPS_NAMED = 3


def show_figures(studio: Studio, puzzle: Puzzle, solution: Solution) -> None:
    if solution.verdict != Verdict.SOLVABLE:
        _offer_repair(studio, puzzle)
        return
    if studio.level.shortfall:
        st.warning(studio.level.shortfall, icon=":material/near_me:")
    difficulty, limits = _figures(studio, puzzle)
    show_difficulty(difficulty, solution.verdict)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(limits_in_words(limits or time_limits(difficulty.par_seconds or 0)))
        scale_control("studio_level_scale", "tertiary")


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
    """The board is on show before the search starts, and is drawn again with the swaps marked."""
    level, board, rules = studio.level, puzzle.board, studio.level.draft.rules
    if (fix := level.repair) is None:
        fix = jobs.run(
            ("repair", board, rules),
            "Looking for a repair",
            lambda progress: repair(board, rules, progress=progress),
        )
        history = replace(studio.history, present=replace(level, repair=fix))
        go_on_with(replace(studio, history=history))
    swaps = counted(len(fix.swaps), "swap")
    named = [_swap_in_words(swap) for swap in fix.swaps[:MOST_SWAPS_NAMED]]
    if len(fix.swaps) > len(named):
        named.append(f"And {len(fix.swaps) - len(named):,} more.")
    with st.container(border=True):
        st.markdown(f"**It can be cleared after {swaps}** of the tiles that are ringed in orange.")
        st.caption("  \n".join(named))
        apply = on_click(lambda now: replace(now, history=now.history.then(now.level.repaired())))
        st.button(f"Repair with {swaps}", type="primary", icon=":material/build:", **apply)


def _swap_in_words(swap: Move) -> str:
    row, col, other_row, other_col = (place + 1 for place in swap)
    return f"Row {row}, column {col} with row {other_row}, column {other_col}."
