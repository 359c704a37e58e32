"""A board's verdict in words, and how hard the board is."""

from dataclasses import replace
from functools import partial

import streamlit as st

from engine.lianliankan.board import Board, Rules
from engine.lianliankan.difficulty.risk import Difficulty, measure_difficulty
from engine.lianliankan.doubts import Doubt, deciding_doubt
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.solver.decide import Solution, Verdict, solve
from engine.reports.boards import describe_bands, risk_in_words
from engine.reports.verdicts import attempt_in_words, verdict_in_words
from engine.reports.words import duration, share_with_interval
from engine.text import counted
from pages.shared import jobs
from pages.shared.board.open_board import OpenBoard

OPEN_QUESTION = (
    ":orange-badge[:material/rule: One question] **The verdict depends on the reading.**"
)
_BADGES = {
    Verdict.SOLVABLE: ":green-badge[:material/check: Solvable]",
    Verdict.UNSOLVABLE: ":red-badge[:material/block: Unsolvable]",
    Verdict.UNKNOWN: ":gray-badge[:material/question_mark: Unknown]",
}


def solution_of(puzzle: Puzzle) -> Solution:
    rules = puzzle.rules or Rules()
    if moves := puzzle.solution_under(rules):
        return Solution(Verdict.SOLVABLE, moves)
    return jobs.solved("Solving the board", partial(solve, puzzle.board, rules))


def with_solution(puzzle: Puzzle, solution: Solution) -> Puzzle:
    return replace(puzzle, solution=solution.moves if solution.verdict == "solvable" else None)


def doubt_of(board: OpenBoard, solution: Solution) -> Doubt | None:
    """The doubtful cells of a picture on which this verdict depends. Ask before you give it."""
    cells, alternatives, rules = board.draft.cells, board.alternatives, board.draft.rules
    if not alternatives:
        return None
    return jobs.run(
        ("doubts", board.draft.board, alternatives, rules),
        "Trying the doubtful cells",
        lambda bar: deciding_doubt(cells, alternatives, rules, solution.verdict, progress=bar),
    )


def difficulty_of(board: Board, rules: Rules) -> Difficulty:
    return jobs.solved("Playing the board at random", partial(measure_difficulty, board, rules))


def verdict_line(board: Board, solution: Solution) -> str:
    """One line of Markdown: the headline, and the best attempt if there is no solution."""
    return f"{headline(solution)} {best_attempt(board, solution)}".rstrip()


def headline(solution: Solution) -> str:
    badge, sentence = _BADGES[solution.verdict], verdict_in_words(solution.verdict)
    if solution.verdict == Verdict.SOLVABLE:
        return f"{badge} **{sentence.rstrip('.')}** in {counted(len(solution.moves), 'move')}."
    return f"{badge} **{sentence}**"


def best_attempt(board: Board, solution: Solution) -> str:
    if solution.verdict == Verdict.SOLVABLE:
        return ""
    attempt = attempt_in_words(len(solution.moves), board.tile_count)
    return f"{attempt} The stuck tiles are marked red."


def show_difficulty(difficulty: Difficulty, verdict: str) -> None:
    """The risk of getting stuck, and par beside it. A board that can't be cleared has neither."""
    if verdict == Verdict.UNSOLVABLE:
        return
    rate = difficulty.random_clear
    with st.container(horizontal=True, gap="medium"):
        risk = risk_in_words(difficulty) if verdict == Verdict.SOLVABLE else "Unknown"
        st.metric("Getting stuck", risk, help=describe_bands(), width="content")
        if difficulty.par_seconds is not None:
            about = "The time of a simple model of a player. No people were timed for it."
            st.metric("Par time", duration(difficulty.par_seconds), help=about, width="content")
    st.caption(
        f"Random play wins {share_with_interval(rate)} of {difficulty.plays:,} games.",
        help="Each move is picked at random, and the 95% interval is in brackets. "
        f"The board starts with {counted(difficulty.opening_moves, 'possible move')} and "
        f"{counted(difficulty.neighbouring_pairs, 'pair')} side by side.",
    )
