"""Packs of levels that a player has opened, in a form small enough for the browser to keep."""

import base64
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.inputs import MAX_FILE_BYTES, MEGABYTE, InputError
from engine.lianliankan.board import STANDARD_RULES, check_has_tiles
from engine.lianliankan.formats import Puzzle
from engine.lianliankan.formats.packs import limits_of
from engine.lianliankan.formats.saves import read_game, write_game
from engine.lianliankan.game.attempt import Attempt, Source, checksum
from engine.lianliankan.game.game import new_game
from engine.work import Progress

MAX_PACKS = 3
MAX_LEVELS = 1000
_MAX_CHARACTERS = 3 * MEGABYTE  # deflated, MAX_PACKS of these fit in a browser's 5 MB


@dataclass(frozen=True)
class Pack:
    """`levels` is a saved game with no moves on each line, deflated and in base 64."""

    id: str
    count: int
    levels: str

    def level(self, number: int) -> Attempt:
        """Levels count from 1."""
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(self.levels), MAX_FILE_BYTES)
            saved = text.split(b"\n")[number - 1]
        except (ValueError, IndexError, zlib.error):
            raise InputError("What this browser kept of the pack is damaged.") from None
        return replace(read_game(saved), source=Source(level=number, pack=self.id))


def pack_of(puzzles: Sequence[Puzzle], progress: Progress) -> Pack:
    """As many of these levels, from the first, as a browser has room for."""
    lines, boards, size = list[str](), list[str](), 0
    for puzzle in puzzles[:MAX_LEVELS]:
        progress(len(lines) / min(len(puzzles), MAX_LEVELS))
        attempt = attempt_at(puzzle)
        lines.append(write_game(attempt))
        boards.append(attempt.category)
        if (size := size + len(lines[-1])) > _MAX_CHARACTERS:
            break
    levels = base64.b64encode(zlib.compress("".join(lines).encode())).decode()
    return Pack(checksum(boards), len(lines), levels)


def attempt_at(puzzle: Puzzle) -> Attempt:
    check_has_tiles(puzzle.board)
    game = new_game(puzzle.board, puzzle.rules or STANDARD_RULES, puzzle.solution)
    return Attempt(game, puzzle.names, limits=limits_of(puzzle))
