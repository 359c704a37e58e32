"""The tab for one level: where it is from, its verdict, the board, and what can be done with it."""

from dataclasses import replace

import streamlit as st

from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.formats import Puzzle
from engine.lianliankan.moves import origins_after
from engine.lianliankan.solver.decide import Solution, Verdict
from engine.text import counted
from pages.shared.board.drawing import playback
from pages.shared.board.verdict import solution_of, verdict_in_words
from pages.shared.feedback import as_text, input_errors
from pages.views.studio import picture, side
from pages.views.studio.dealing import fill_controls
from pages.views.studio.editor import show_editor
from pages.views.studio.files import file_section
from pages.views.studio.level import Level
from pages.views.studio.starts import start_control, start_panel
from pages.views.studio.state import bound, on_click
from pages.views.studio.studio import Studio

# The verdict keeps its height, or the board would move under the pointer when it changes.
_STYLE = """<style>
.st-key-studio_verdict { min-height: 2.5rem; justify-content: center }
@media (max-width: 640px) { .st-key-studio_verdict { min-height: 5rem } }
</style>"""


def show(studio: Studio) -> None:
    level = studio.level
    st.html(_STYLE)
    with st.container(horizontal=True, vertical_alignment="center"):
        start_control(studio)
        edited = ", edited" if level.is_edited else ""
        st.markdown(f"On show: **{as_text(level.source)}**{edited}", width="content")
    with st.container():
        start_panel(studio)
        picture.receive(studio)
        is_settled = level.file is None or file_section(studio, level.file)
        if is_settled and level.notes:
            st.info("  \n".join(map(as_text, level.notes)), icon=":material/info:")
        if is_settled and level.error:
            st.error(as_text(level.error), icon=":material/error:")
    if is_settled and not level.error:
        _show_level(studio)
    else:
        back = on_click(lambda studio: replace(studio, history=studio.history.undone()))
        st.button("Back to the board before", icon=":material/undo:", **back)


def _show_level(studio: Studio) -> None:
    level, puzzle = studio.level, studio.level.puzzle
    shot = level.screenshot if studio.is_checking else None
    is_editing = not shot and (studio.is_editing or puzzle is None)
    left, right = st.columns([2, 1], gap="medium")
    verdict, board = left.container(key="studio_verdict"), left.container()
    with right:
        _view_control(level, "Reading" if shot else "Edit" if is_editing else "Solution")
        figures, tools, uses = st.container(), st.container(), st.container()
    with tools, input_errors():
        if is_editing:
            fill_controls(studio)
        elif shot:
            picture.grid_controls(level, shot)
    with uses:
        side.rules_and_size(level.draft)
    if shot:
        with board:
            picture.show_reading(studio, shot)
    if puzzle is None:
        verdict.markdown(picture.what_is_missing(level) if shot else _what_is_missing(level.draft))
        if not shot:
            with board:
                show_editor(studio.history)
        return
    with figures:
        solution = solution_of(puzzle, level.draft.rules)
    caveat = f" {as_text(level.caveat)}" if level.caveat else ""
    verdict.markdown(verdict_in_words(puzzle.board, solution) + caveat)
    if not shot:
        with board:
            _show_board(studio, puzzle, solution, is_editing)
        with figures, input_errors():
            side.figures(studio, puzzle, solution)
    with uses:
        side.uses(studio, puzzle, solution)


def _view_control(level: Level, shown: str) -> None:
    def change(studio: Studio, view: str) -> Studio:
        return replace(studio, is_editing=view == "Edit", is_checking=view == "Reading")

    views = {"Reading": level.screenshot, "Solution": level.puzzle, "Edit": True}
    st.segmented_control(
        "View",
        offered := [view for view, is_offered in views.items() if is_offered],
        required=True,
        disabled=len(offered) == 1,
        label_visibility="collapsed",
        width="stretch",
        **bound("studio_view", shown, change),
    )


def _show_board(studio: Studio, puzzle: Puzzle, solution: Solution, is_editing: bool) -> None:
    level, rules = studio.level, studio.level.draft.rules
    is_stuck = solution.verdict != Verdict.SOLVABLE
    if is_editing:
        left = origins_after(puzzle.board, solution.moves, rules)
        show_editor(studio.history, stuck=left[left >= 0].tolist())
    else:
        board, moves = puzzle.board, solution.moves
        playback("studio_solution", board, rules, moves, level.names, is_stuck, faces=level.faces)


def _what_is_missing(draft: Draft) -> str:
    if draft.blank_count:
        blanks = counted(draft.blank_count, "painted cell")
        advice = f"**{blanks} to go.** Use Fill to deal tiles, or give each a kind."
    elif draft.odd_cells:
        kinds = counted(len(set(draft.cells.flat[draft.odd_cells].tolist())), "kind")
        advice = f"**The tiles marked red don’t pair up:** {kinds} with an odd count."
    else:
        advice = "**There are no tiles yet.** Paint a shape, and then use Fill."
    return f":blue-badge[:material/draw: Half drawn] {advice}"
