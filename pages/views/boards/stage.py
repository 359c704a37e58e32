"""The board on show, three ways: being cleared, being made, and searched for a link."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from engine.lianliankan.board import STANDARD_RULES
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.text import write_board
from engine.lianliankan.generation.generate import GaveUpError, had_work
from engine.lianliankan.generation.grading import GradedLevel, make_level
from engine.lianliankan.generation.job import Events
from engine.lianliankan.solver.decide import Solution
from engine.reports.boards import describe_rules
from engine.reports.levels import METHOD_LABELS, missed_band
from engine.work import Progress
from pages.shared import jobs
from pages.shared.board import drawing, verdict
from pages.shared.controls import download
from pages.shared.feedback import as_text
from pages.shared.handover import play_button
from pages.views.boards.making import frames_of_making
from pages.views.boards.settings import Settings, next_seed, switch, use_example, use_method

_VIEWS = {"solution": "Solution", "making": "How it was made", "links": "Find a link"}
_BEATS_OF_A_SEARCH = 4.0  # long enough for the three waves and the link


@dataclass(frozen=True)
class Shown:
    """The board that the settings ask for, how it came about, and its verdict."""

    settings: Settings
    graded: GradedLevel
    history: Events
    puzzle: Puzzle
    solution: Solution


def make_board(settings: Settings) -> Shown:
    def make(progress: Progress) -> tuple[GradedLevel, Events]:
        history: Events = []
        return make_level(settings.recipe, settings.band, settings.seed, progress, history), history

    graded, history = jobs.run(("level", settings), "Making the board", make)
    level = graded.level
    puzzle = Puzzle(level.board, rules=level.rules, solution=level.solution)
    return Shown(settings, graded, history, puzzle, verdict.solution_of(puzzle))


def offer_peeling(refusal: GaveUpError) -> None:
    st.warning(as_text(str(refusal)), icon=":material/block:")
    label = f"Use “{METHOD_LABELS['peel']}”"
    st.button(label, type="primary", on_click=use_method, args=["peel"])


def show_stage(shown: Shown) -> str:
    """Returns the name of the view that was chosen."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(verdict.headline(shown.solution), width="stretch")
        view = switch("view", "Show", _VIEWS)
    if view == "solution":
        drawing.playback("level", shown.puzzle, shown.solution)
    else:
        {"making": _making, "links": _links}[view](shown)
    return view


def explain(view: str, shown: Shown) -> None:
    """A note beside a view. Most shuffles need no mending, which leaves no making to watch."""
    level, is_by_method = shown.graded.level, shown.settings.band is None
    if view == "links":
        st.container(border=True).markdown(
            "A **breadth-first search** finds a link. Each wave runs straight on from the cells "
            "that the last one reached, and so turns one more corner."
        )
    elif view == "making" and is_by_method and not had_work(level, shown.solution.verdict):
        with st.container(border=True, gap="xsmall"):
            st.markdown("This board came out right the first time.")
            st.button("Show one with work to do", on_click=use_example)


def show_facts(shown: Shown) -> None:
    if (rules := shown.graded.level.rules) != STANDARD_RULES:
        st.caption(describe_rules(rules))
    if not shown.graded.reached:
        st.warning(
            missed_band(shown.graded, shown.settings.band, as_risk=True), icon=":material/near_me:"
        )
    if attempt := verdict.best_attempt(shown.puzzle.board, shown.solution):
        st.markdown(attempt)
    verdict.show_difficulty(shown.graded.difficulty, shown.solution.verdict)


def show_buttons(shown: Shown) -> None:
    level = shown.graded.level
    with st.container(horizontal=True, gap="xsmall"):
        play_button(verdict.with_solution(shown.puzzle, shown.solution), key="play_level")
        st.button("Another", on_click=next_seed, icon=":material/casino:")
        download(
            "As text", "lianliankan-level.txt", partial(write_board, level.board, rules=level.rules)
        )


def _making(shown: Shown) -> None:
    level = shown.graded.level
    tell = partial(frames_of_making, level, shown.history, shown.solution)
    frames = jobs.run(("making", shown.settings), "Tracing the steps", tell)
    board = drawing.board_data(level.board)
    board["sockets"] = np.flatnonzero(level.board.tiles > 0).tolist()
    drawing.show_board("making", board, frames, unit="Step", autoplay=True)


def _links(shown: Shown) -> None:
    """It opens partway through the solution, where there is room for a link with two corners."""
    level = shown.graded.level
    frames = drawing.traced(level.board, level.rules, shown.solution.moves)
    second_quarter = range(len(frames) // 4, len(frames) // 2 + 1)
    frames = [frame | {"beats": _BEATS_OF_A_SEARCH} for frame in frames]
    drawing.show_board(
        "links",
        drawing.board_data(level.board, outside=level.rules.outside),
        frames,
        script="views/boards/finder.js",
        start=max(second_quarter, key=lambda at: len(frames[at].get("path", ()))),
        margin=24,  # room for the discs outside the board
    )
