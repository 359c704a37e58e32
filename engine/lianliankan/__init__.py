"""Lianliankan boards: solving them, making them, and measuring how hard they are.

The names here are the public ones. The modules behind them may change.
"""

from engine.lianliankan.board import Board, Move, Rules
from engine.lianliankan.difficulty import Difficulty, measure_difficulty
from engine.lianliankan.formats import (
    Puzzle,
    read_boards,
    write_board,
    write_pack_csv,
    write_pack_json,
)
from engine.lianliankan.generators import GaveUpError, Level, Recipe, generate, rearrange
from engine.lianliankan.grading import GradedLevel, generate_graded, level_pack
from engine.lianliankan.moves import legal_moves, play_move
from engine.lianliankan.solver import Solution, solve
from engine.lianliankan.survey import Survey, survey

__all__ = [
    "Board",
    "Difficulty",
    "GaveUpError",
    "GradedLevel",
    "Level",
    "Move",
    "Puzzle",
    "Recipe",
    "Rules",
    "Solution",
    "Survey",
    "generate",
    "generate_graded",
    "legal_moves",
    "level_pack",
    "measure_difficulty",
    "play_move",
    "read_boards",
    "rearrange",
    "solve",
    "survey",
    "write_board",
    "write_pack_csv",
    "write_pack_json",
]
