"""The tab for one level: starting it, drawing it, its verdict, its repair and its uses."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from engine.inputs import MAX_SEED
from engine.lianliankan.board import MAX_SIDE, Move, Rules
from engine.lianliankan.difficulty.par import TimeLimits, par_seconds, time_limits
from engine.lianliankan.difficulty.risk import Difficulty
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.editing.repair import repair
from engine.lianliankan.formats import packs
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.records import write_code
from engine.lianliankan.formats.text import write_board
from engine.lianliankan.generation.generate import Recipe
from engine.lianliankan.generation.grading import make_level
from engine.lianliankan.solver.decide import Solution, Verdict
from engine.reports.boards import RISK_WORDS, describe_bands, limits_in_words
from engine.reports.levels import SHAPE_LABELS, missed_band
from engine.text import counted
from pages.shared import jobs
from pages.shared.board.drawing import BOARD_STYLES, Showing, playback, stuck_cells
from pages.shared.board.gravity import rules_controls
from pages.shared.board.open_board import OpenBoard, on_show, open_board, show_notes
from pages.shared.board.verdict import (
    OPEN_QUESTION,
    difficulty_of,
    doubt_of,
    show_difficulty,
    solution_of,
    verdict_line,
    with_solution,
)
from pages.shared.components import PAGES, mount
from pages.shared.controls import download
from pages.shared.feedback import as_text, input_errors
from pages.shared.handover import pass_button, play_button
from pages.views.studio.state import Studio
from pages.views.studio.storage import STUDIO
from pages.views.studio.widgets import LASTING, go_to, scale_control

SOLUTION, EDIT = "Solution", "Edit"
HEIGHT_SHARE = 0.5
"""Of the window, so that the controls under a board are on a laptop's first screen."""
MOST_SWAPS_NAMED = 3
_VIEW: Showing = {"height_share": HEIGHT_SHARE, "zoom": True}


def show(studio: Studio) -> None:
    """Draw the tab. What is quick comes first, so that it needn't wait for the solver."""
    level, puzzle = studio.level, studio.level.puzzle
    view = EDIT if studio.is_editing or puzzle is None else SOLUTION
    with st.container(horizontal=True, vertical_alignment="center", key="studio_starts"):
        _start_control(studio)
        st.markdown(on_show(level.source, level.is_edited), width="stretch")
        _view_control(level, view)
    with st.container():
        if studio.start:
            with st.container(border=True), input_errors():
                {"Shape": _shape, "Blank": _blank}[studio.start](studio)
        show_notes(level.notes)

    left, right = st.columns([2, 1], gap="medium")
    verdict, board = left.container(key=f"studio_verdict_{view}"), left.container()
    tools, figures, uses, rules = (right.container() for _ in range(4))
    if view == EDIT or level.draft.is_only_a_shape:
        with tools, input_errors():
            _fill_controls(studio)
    with rules:
        rules_controls(STUDIO, level.draft.rules, _with_rules)
    if puzzle is None:
        verdict.markdown(_what_is_missing(level))
        with board:
            _show_editor(studio)
        return
    with figures:
        solution = solution_of(puzzle)
        doubt = doubt_of(level, solution)
    if doubt:
        verdict.markdown(f"{OPEN_QUESTION} {as_text(doubt.question)}")
        with board:
            _show_editor(studio)
        with uses:
            pass_button("Answer it", "solve", level, type="primary")
        return
    verdict.markdown(f"{verdict_line(puzzle.board, solution)} {as_text(level.caveat)}")
    with uses:
        _show_uses(studio, puzzle, solution)
    with board:
        if view == EDIT:
            _show_editor(studio, stuck_cells(puzzle, solution))
        else:
            playback("studio_solution", puzzle, solution, level.faces, level.cells_to_swap, **_VIEW)
    with figures, input_errors():
        _show_figures(studio, puzzle, solution)


def _with_rules(studio: Studio, rules: Rules) -> Studio:
    return studio.with_draft(replace(studio.level.draft, rules=rules))


def _view_control(level: OpenBoard, shown: str) -> None:
    def change(studio: Studio, view: str) -> Studio:
        return replace(studio, is_editing=view == EDIT)

    st.segmented_control(
        "View",
        [SOLUTION, EDIT] if level.puzzle else [EDIT],
        required=True,
        disabled=not level.puzzle,
        label_visibility="collapsed",
        **STUDIO.bound("studio_view", shown, change),
    )


def _show_editor(studio: Studio, stuck: Sequence[int] = ()) -> None:
    """Mount editor.js. `stuck` are the cells that the best attempt leaves."""
    level, (rows, cols) = studio.level, studio.level.draft.cells.shape
    board = {"rows": rows, "cols": cols, "names": dict(level.names), "faces": dict(level.faces)}
    data = {
        "board": {**board, "kinds": level.draft.cells.ravel().tolist()},
        "source": level.source,
        "heightShare": HEIGHT_SHARE,
        "answered": STUDIO.answered,
        "canUndo": studio.levels.can_undo,
        "canRedo": studio.levels.can_redo,
        "odd": level.draft.odd_cells,
        "stuck": stuck,
        "ringed": level.cells_to_swap,
    }
    styles = BOARD_STYLES, "views/studio/editor.css"
    mount("views/studio/editor.js", *styles, key="studio_editor", data=data)


def _what_is_missing(level: OpenBoard) -> str:
    draft = level.draft
    if draft.blank_count:
        blanks = counted(draft.blank_count, "painted cell")
        advice = f"**{blanks} to go.** Use Fill to deal tiles, or give each a kind."
    elif draft.is_only_a_shape and not level.is_edited:
        advice = f"**This is a shape of {len(draft.odd_cells):,} cells.** Use Fill to deal tiles."
    elif draft.odd_cells:
        kinds = counted(len(set(draft.cells.flat[draft.odd_cells].tolist())), "kind")
        advice = f"**The tiles marked red don’t pair up:** {kinds} with an odd count."
    else:
        advice = "**There are no tiles yet.** Paint a shape, and then use Fill."
    return f":blue-badge[:material/draw: Half drawn] {advice}"


# Starting a level, and dealing its tiles


def _start_control(studio: Studio) -> None:
    st.markdown("Start from", width="content")
    st.segmented_control(
        "Start from",
        ["Shape", "Blank"],
        label_visibility="collapsed",
        **STUDIO.bound("studio_start", studio.start, lambda now, start: replace(now, start=start)),
    )
    if st.button("A file or picture", icon=":material/upload:"):
        st.switch_page(PAGES / "solve.py", query_params={"new": "true"})


def _shape(studio: Studio) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names, label = list(SHAPE_LABELS), SHAPE_LABELS.__getitem__
        shape = st.selectbox("Shape", names, 1, label, "studio_shape", width=140, **LASTING)
        rows, cols = _new_size()
        stones = st.number_input(
            "Stones", 0, MAX_SIDE**2, key="studio_stones", width=100, **LASTING
        )
        band = _risk_control("studio_shape_risk")
        is_asked = st.button("Deal", type="primary")
    if is_asked:
        recipe = Recipe(rows, cols, rules=studio.level.draft.rules, layout=shape, stones=stones)
        level = _dealt(recipe, band, f"a new {rows}×{cols} {shape}")
        STUDIO.rerun_with(studio.showing(level))


def _blank(studio: Studio) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        draft = Draft(np.zeros(_new_size(), np.int32), studio.level.draft.rules)
        if st.button("Start drawing", type="primary"):
            STUDIO.rerun_with(studio.showing(OpenBoard(draft, "a blank grid")))


def _new_size() -> tuple[int, int]:
    rows, cols = (
        st.number_input(label, 1, MAX_SIDE, usual, key=f"studio_new_{label}", width=100, **LASTING)
        for label, usual in (("Rows", 9), ("Columns", 11))
    )
    return rows, cols


def _risk_control(key: str) -> str:
    return st.selectbox(
        "Deal new tiles at",
        list(RISK_WORDS),
        format_func=RISK_WORDS.__getitem__,
        key=key,
        help=describe_bands(),
        persist_state="session",
        width=150,
    )


def _dealt(recipe: Recipe, band: str, source: str) -> OpenBoard:
    """Each call gives another board. Its figures are those by which it was chosen."""
    deal = partial(make_level, recipe, band, secrets.randbelow(MAX_SEED + 1))
    graded = jobs.run(None, "Dealing the tiles", deal)
    level = open_board(packs.puzzle_of_level(graded), source, recipe.rules)
    return replace(level, shortfall=missed_band(graded, band, as_risk=True))


def _fill_controls(studio: Studio) -> None:
    level, shape = studio.level, studio.level.draft.shape
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        band = _risk_control("studio_fill_risk")
        is_asked = st.button(
            "Fill",
            type="secondary" if level.puzzle and not level.draft.is_only_a_shape else "primary",
            icon=":material/casino:",
            disabled=shape.cell_count < 2,
        )
        _size_control(level.draft)
    if is_asked:
        recipe = Recipe(shape.rows, shape.cols, rules=level.draft.rules, layout=shape)
        filled = _dealt(recipe, band, level.source)
        filled = replace(filled, is_edited=True, number=level.number)
        STUDIO.rerun_with(studio.showing(filled, is_editing=True))


def _size_control(draft: Draft) -> None:
    def with_side(axis: int, studio: Studio, length: int) -> Studio:
        size = list(studio.level.draft.cells.shape)
        size[axis] = length
        return studio.with_draft(studio.level.draft.resized(*size))

    with st.popover("Size", key="studio_size"):
        for axis, label in enumerate(["Rows", "Columns"]):
            side = STUDIO.bound(
                f"studio_{label}", draft.cells.shape[axis], partial(with_side, axis)
            )
            st.number_input(label, 1, MAX_SIDE, **side)
        st.caption("Cells come and go at the bottom and on the right.")


# How the level will play or, if it can't be cleared, its repair


def _show_figures(studio: Studio, puzzle: Puzzle, solution: Solution) -> None:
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
    if own.par_seconds and studio.par_scale in (1, packs.par_scale_of(puzzle)):
        return own, packs.limits_of(puzzle)
    return replace(own, par_seconds=par_seconds(board, rules, scale=studio.par_scale)), None


def _offer_repair(studio: Studio, puzzle: Puzzle) -> None:
    """The board is on show before the search starts, and is drawn again with the swaps marked."""
    level, board, rules = studio.level, puzzle.board, studio.level.draft.rules
    if (fix := level.repair) is None:
        fix = jobs.solved("Looking for a repair", partial(repair, board, rules))
        STUDIO.rerun_with(replace(studio, levels=studio.levels.amended(replace(level, repair=fix))))
    swaps = counted(len(fix.swaps), "swap")
    named = [_swap_in_words(swap) for swap in fix.swaps[:MOST_SWAPS_NAMED]]
    if len(fix.swaps) > len(named):
        named.append(f"And {len(fix.swaps) - len(named):,} more.")
    with st.container(border=True):
        st.markdown(f"**It can be cleared after {swaps}** of the tiles that are ringed in orange.")
        st.caption("  \n".join(named))
        apply = STUDIO.on_click(lambda now: now.with_level(now.level.repaired()))
        st.button(f"Repair with {swaps}", type="primary", icon=":material/build:", **apply)


def _swap_in_words(swap: Move) -> str:
    row, col, other_row, other_col = (place + 1 for place in swap)
    return f"Row {row}, column {col} with row {other_row}, column {other_col}."


# What can be done with the level


def _show_uses(studio: Studio, puzzle: Puzzle, solution: Solution) -> None:
    level, rules = studio.level, studio.level.draft.rules
    with st.container(horizontal=True, gap="xsmall"):
        play_button(with_solution(puzzle, solution), key="studio_play", faces=level.faces)
        pass_button("Solve step by step", "solve", level, icon=":material/footprint:")
        with st.popover("Share", icon=":material/link:"):
            st.caption("This link holds the board and its rules.")
            code = write_code(puzzle.board, rules, level.names)
            st.code(f"{st.context.url}?board={code}", language=None)
        download("Save", "level.txt", partial(write_board, puzzle.board, level.names, rules))
    has_place = level.number and level.number <= len(studio.campaign.plan)
    if has_place and level.is_edited:
        label = f"Put it back as level {level.number}"
        st.button(label, icon=":material/keyboard_return:", on_click=_put_back)


def _put_back() -> None:
    studio = STUDIO.get()
    campaign, draft, number = studio.campaign, studio.level.draft, studio.level.number
    if draft.board and number:
        planned = campaign.plan[number - 1].with_board(draft.board, draft.rules)
        STUDIO.set(replace(studio.with_campaign(campaign.with_row(number, planned)), chosen=number))
        go_to("campaign")
