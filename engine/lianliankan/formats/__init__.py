"""Lianliankan files: people's boards, level packs, saved games and the code in a link.

`reading` opens any of them, by the rules in docs/board-files.md. It takes one of two ways:

    text        cuts plain text into `blocks`, and each into a `table`, with the help of `cells`,
                `comments`, `titles` and `labels`. `plain_numbers` is its short cut
    documents   takes JSON, or `arrays` and their `brackets` from a program, and finds the
                `nested` boards and their `records`

Both end in `rows`. There the `names` in the cells and the user's `options` on `marks` give a
`legend`, and so a `puzzle`.
"""

from engine.lianliankan.formats.codes import read_code, write_code
from engine.lianliankan.formats.options import Question, ReadOptions
from engine.lianliankan.formats.packs import level_record, write_pack_csv, write_pack_json
from engine.lianliankan.formats.puzzle import BadBoard, Puzzle, Sketch
from engine.lianliankan.formats.reading import (
    BoardFile,
    read_board_file,
    read_boards,
    read_document,
    read_sketches,
)
from engine.lianliankan.formats.saves import SavedGame, read_game, write_game
from engine.lianliankan.formats.text import read_size
from engine.lianliankan.formats.writing import write_board

__all__ = [
    "BadBoard",
    "BoardFile",
    "Puzzle",
    "Question",
    "ReadOptions",
    "SavedGame",
    "Sketch",
    "level_record",
    "read_board_file",
    "read_boards",
    "read_code",
    "read_document",
    "read_game",
    "read_size",
    "read_sketches",
    "write_board",
    "write_code",
    "write_game",
    "write_pack_csv",
    "write_pack_json",
]
