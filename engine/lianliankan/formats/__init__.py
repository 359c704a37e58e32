"""Lianliankan files: people's boards, level packs, saved games and the code in a link."""

from engine.lianliankan.formats.codes import read_code, write_code
from engine.lianliankan.formats.packs import level_record, write_pack_csv, write_pack_json
from engine.lianliankan.formats.puzzle import Puzzle
from engine.lianliankan.formats.reading import read_boards
from engine.lianliankan.formats.saves import SavedGame, read_game, write_game
from engine.lianliankan.formats.text import read_size, write_board

__all__ = [
    "Puzzle",
    "SavedGame",
    "level_record",
    "read_boards",
    "read_code",
    "read_game",
    "read_size",
    "write_board",
    "write_code",
    "write_game",
    "write_pack_csv",
    "write_pack_json",
]
