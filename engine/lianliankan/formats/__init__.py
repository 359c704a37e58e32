"""Lianliankan files: people's boards and tables, level packs, plans, saved games and links.

Start with `reading`, which opens any file of boards and names the module for each step.
"""

from engine.lianliankan.formats.packs import (
    difficulty_of,
    graded_level_of,
    level_record,
    limits_of,
    par_scale_of,
    played_by,
    puzzle_of_level,
    write_pack_csv,
    write_pack_json,
)
from engine.lianliankan.formats.plans import (
    PlanTable,
    is_plan,
    read_plan,
    read_plan_table,
    write_plan,
)
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile, Puzzle, Sketch
from engine.lianliankan.formats.questions import Question, ReadOptions
from engine.lianliankan.formats.reading import (
    read_board_file,
    read_boards,
    read_document,
    read_sketches,
)
from engine.lianliankan.formats.records import (
    check_version,
    read_code,
    read_record,
    record_of,
    write_code,
)
from engine.lianliankan.formats.saves import (
    is_game_document,
    is_scores_document,
    read_game,
    read_game_document,
    read_scores,
    read_scores_document,
    write_game,
    write_scores,
)
from engine.lianliankan.formats.text import read_size, write_board

__all__ = [
    "BadBoard",
    "BoardFile",
    "PlanTable",
    "Puzzle",
    "Question",
    "ReadOptions",
    "Sketch",
    "check_version",
    "difficulty_of",
    "graded_level_of",
    "is_game_document",
    "is_plan",
    "is_scores_document",
    "level_record",
    "limits_of",
    "par_scale_of",
    "played_by",
    "puzzle_of_level",
    "read_board_file",
    "read_boards",
    "read_code",
    "read_document",
    "read_game",
    "read_game_document",
    "read_plan",
    "read_plan_table",
    "read_record",
    "read_scores",
    "read_scores_document",
    "read_size",
    "read_sketches",
    "record_of",
    "write_board",
    "write_code",
    "write_game",
    "write_pack_csv",
    "write_pack_json",
    "write_plan",
    "write_scores",
]
