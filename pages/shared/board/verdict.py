"""A board with its verdict: the answer in words, the playback, and how hard the board is."""

from functools import partial

import streamlit as st

from engine.lianliankan.board import Board, Rules
from engine.lianliankan.difficulty.risk import BANDS, Difficulty, measure_difficulty
from engine.lianliankan.formats import Puzzle, write_board
from engine.lianliankan.generation.grading import make_level
from engine.lianliankan.solver.decide import Solution, Verdict, solve
from engine.reports.levels import missed_band
from engine.text import counted
from pages.shared import jobs
from pages.shared.board import words
from pages.shared.board.drawing import playback
from pages.shared.board.settings import Settings
from pages.shared.controls import download
from pages.shared.handover import play_button


def show_level(settings: Settings) -> None:
    """The board that the controls ask for."""
    make = partial(make_level, settings.recipe, settings.band, settings.seed)
    graded = jobs.run(("levels", settings), "Making the board", make)
    level = graded.level
    if not graded.reached:
        st.warning(missed_band(graded, settings.band), icon=":material/near_me:")
    kinds = counted(int(level.board.ranks.max()), "kind")
    how = words.METHOD_WORDS.get(level.method, "Searched for by its difficulty.")
    origin = f"{kinds}. {how} It took {words.describe_work(level.work)}."
    puzzle = Puzzle(level.board, rules=level.rules, solution=level.solution)
    show_verdict("level", puzzle, level.rules, origin, graded.difficulty)


def show_verdict(
    key: str, puzzle: Puzzle, rules: Rules, origin: str = "", difficulty: Difficulty | None = None
) -> None:
    board = puzzle.board
    solution = _solution_of(puzzle, rules)
    difficulty = difficulty or _difficulty_of(board, rules)
    solved = solution.verdict == "solvable"
    st.markdown(_in_words(board, solution))
    table, facts = st.columns([2, 1], gap="medium")
    with table, st.container(gap=None):
        playback(key, board, rules, solution.moves, puzzle.names, stuck=not solved)
    with facts:
        _show_difficulty(difficulty, solution.verdict)
        st.caption(f"{origin} {words.describe_rules(rules)}")
        with st.container(horizontal=True):
            moves = solution.moves if solved else None
            play_button(Puzzle(board, puzzle.names, rules, moves), key=f"play_{key}")
            text = partial(write_board, board, puzzle.names)
            download("As text", f"lianliankan-{key}.txt", text)


def _solution_of(puzzle: Puzzle, rules: Rules) -> Solution:
    if moves := puzzle.solution_under(rules):
        return Solution(Verdict.SOLVABLE, moves)
    return jobs.run(
        ("solutions", puzzle.board, rules),
        "Solving the board",
        lambda progress: solve(puzzle.board, rules, progress=progress),
    )


def _difficulty_of(board: Board, rules: Rules) -> Difficulty:
    return jobs.run(
        ("difficulties", board, rules),
        "Playing the board at random",
        lambda progress: measure_difficulty(board, rules, progress=progress),
    )


def _in_words(board: Board, solution: Solution) -> str:
    moves = counted(len(solution.moves), "move")
    if solution.verdict == "solvable":
        return f":green-badge[:material/check: Solvable] **This board can be cleared** in {moves}."
    left = board.tile_count - 2 * len(solution.moves)
    attempt = f"Our best attempt makes {moves}, and then the {left:,} tiles marked red are stuck."
    if solution.verdict == "unknown":
        return (
            ":gray-badge[:material/question_mark: Unknown] **The solver ran out of budget** "
            f"before it could tell. {attempt}"
        )
    why = attempt if solution.moves else "No pair can be linked, even at the start."
    return f":red-badge[:material/block: Unsolvable] **No order of moves clears this board.** {why}"


def _show_difficulty(difficulty: Difficulty, verdict: str) -> None:
    rate = difficulty.random_clear
    interval = f"95%: {100 * rate.low:.1f} to {rate.high:.1%}"
    with st.container(horizontal=True, gap="medium"):
        st.metric(
            "Random play clears it",
            words.percent(rate.value),
            "exact" if verdict == "unsolvable" else interval,
            delta_color="off",
            delta_arrow="off",
            help=f"Sampled from {difficulty.plays:,} plays that pick evenly among the legal moves.",
            width=150,
        )
        if verdict == "solvable" and difficulty.band:
            about = words.describe_band(BANDS[difficulty.band])
            st.metric("Difficulty", difficulty.band.capitalize(), help=about, width=150)
        elif verdict == "solvable":
            st.metric("Difficulty", "No band", help=words.describe_bands(), width=150)
    with st.container(horizontal=True, gap="medium"):
        about = "Tiles of a kind that lie side by side. Exact."
        st.metric("Neighbouring pairs", difficulty.neighbouring_pairs, help=about, width=150)
        about = "The moves that are legal at the start. Exact."
        st.metric("Opening moves", difficulty.opening_moves, help=about, width=150)
