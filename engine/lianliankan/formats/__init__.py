"""Lianliankan files: people's boards and tables, level packs, plans, saved games and links.

Start with `reading`, which opens any file of boards and names the module for each step.
"""

from engine.lianliankan.formats.packs import write_pack_csv, write_pack_json
from engine.lianliankan.formats.plans import read_size
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile, Puzzle
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import read_board_file, read_boards, read_document
from engine.lianliankan.formats.records import read_code, read_record, record_of, write_code
from engine.lianliankan.formats.saves import read_game, read_scores, write_game, write_scores
from engine.lianliankan.formats.text import write_board

__all__ = [
    "BadBoard",
    "BoardFile",
    "Puzzle",
    "ReadOptions",
    "read_board_file",
    "read_boards",
    "read_code",
    "read_document",
    "read_game",
    "read_record",
    "read_scores",
    "read_size",
    "record_of",
    "write_board",
    "write_code",
    "write_game",
    "write_pack_csv",
    "write_pack_json",
    "write_scores",
]
