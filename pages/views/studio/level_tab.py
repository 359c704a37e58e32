"""The tab for one level: where it is from, its verdict, the board, and what can be done with it."""

from dataclasses import replace

import streamlit as st

from engine.lianliankan.formats import Puzzle
from engine.lianliankan.moves import origins_after
from engine.lianliankan.solver.decide import Solution, Verdict
from engine.text import counted
from pages.shared.board.drawing import playback
from pages.shared.board.verdict import solution_of, verdict_in_words
from pages.shared.feedback import as_text, input_errors
from pages.views.studio import picture
from pages.views.studio.dealing import fill_controls
from pages.views.studio.editor import HEIGHT_SHARE, show_editor
from pages.views.studio.figures import show_figures
from pages.views.studio.files import file_section
from pages.views.studio.level import Level
from pages.views.studio.settings import rules_controls
from pages.views.studio.starts import start_control, start_panel
from pages.views.studio.state import bound, on_click
from pages.views.studio.studio import Studio
from pages.views.studio.uses import show_uses
from pages.views.studio.words import on_show

READING, SOLUTION, EDIT = "Reading", "Solution", "Edit"


def show(studio: Studio) -> None:
    level = studio.level
    with st.container(horizontal=True, vertical_alignment="center", key="studio_starts"):
        start_control(studio)
        st.markdown(on_show(level.source, level.is_edited), width="stretch")
        switch = st.container(width="content")
    with st.container(key="studio_notes"):
        start_panel(studio)
        picture.receive(studio)
        is_settled = level.file is None or file_section(studio, level.file)
        if is_settled and level.notes:
            st.info("  \n".join(map(as_text, level.notes)), icon=":material/info:")
        if is_settled and level.error:
            st.error(as_text(level.error), icon=":material/error:")
    if is_settled and not level.error:
        with switch:
            _view_control(level, view := _view_of(studio))
        _show_level(studio, view)
    else:
        back = on_click(lambda studio: replace(studio, history=studio.history.undone()))
        st.button("Back to the board before", icon=":material/undo:", **back)


def _view_of(studio: Studio) -> str:
    if studio.is_checking and studio.level.screenshot:
        return READING
    return EDIT if studio.is_editing or studio.level.puzzle is None else SOLUTION


def _show_level(studio: Studio, view: str) -> None:
    """What is quick comes first, so that it needn't wait for the solver."""
    level, puzzle = studio.level, studio.level.puzzle
    shot = level.screenshot if view == READING else None
    left, right = st.columns([2, 1], gap="medium")
    verdict, board = left.container(key=f"studio_verdict_{view}"), left.container()
    tools, figures, uses = right.container(), right.container(), right.container()
    with tools, input_errors():
        if shot:
            picture.grid_controls(level, shot)
        elif view == EDIT or level.draft.is_only_a_shape:
            fill_controls(studio)
    with uses:
        rules_controls(level.draft)
    if shot:
        with board:
            picture.show_reading(studio, shot)
    if puzzle is None:
        verdict.markdown(picture.what_is_missing(level) if shot else _what_is_missing(level))
        if not shot:
            with board:
                show_editor(studio.history)
        return
    with figures:
        solution = solution_of(puzzle, level.draft.rules)
    verdict.markdown(f"{verdict_in_words(puzzle.board, solution)} {as_text(level.caveat)}")
    with uses:
        show_uses(studio, puzzle, solution)
    if not shot:
        with board:
            _show_board(studio, puzzle, solution, view)
        with figures, input_errors():
            show_figures(studio, puzzle, solution)


def _view_control(level: Level, shown: str) -> None:
    def change(studio: Studio, view: str) -> Studio:
        return replace(studio, is_editing=view == EDIT, is_checking=view == READING)

    views = {READING: level.screenshot, SOLUTION: level.puzzle, EDIT: True}
    st.segmented_control(
        "View",
        offered := [view for view, is_offered in views.items() if is_offered],
        required=True,
        disabled=len(offered) == 1,
        label_visibility="collapsed",
        **bound("studio_view", shown, change),
    )


def _show_board(studio: Studio, puzzle: Puzzle, solution: Solution, view: str) -> None:
    level, rules = studio.level, studio.level.draft.rules
    if view == EDIT:
        left = origins_after(puzzle.board, solution.moves, rules)
        show_editor(studio.history, left[left >= 0].tolist(), level.cells_to_swap)
    else:
        playback(
            "studio_solution",
            puzzle.board,
            rules,
            solution.moves,
            level.names,
            stuck=solution.verdict != Verdict.SOLVABLE,
            faces=level.faces,
            ringed=level.cells_to_swap,
            height_share=HEIGHT_SHARE,
        )


def _what_is_missing(level: Level) -> str:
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
