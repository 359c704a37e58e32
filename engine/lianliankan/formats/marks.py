"""Which names mean an empty cell or a stone, and which of them the user should be asked about."""

import re
import shlex
import string
from collections.abc import Mapping

from engine.lianliankan.board import EMPTY, STONE
from engine.lianliankan.formats.names import BLANKS, NOTHINGS, is_number, quoted
from engine.lianliankan.formats.options import (
    A_STONE,
    A_TILE,
    AN_EMPTY_CELL,
    PART_OF_THE_BOARD,
    THE_OUTSIDE,
    Question,
    ReadOptions,
)

_SYMBOLS = string.punctuation + "·•×○●□■▢█▓░⬜⬛🧱🪨–—\N{FULLWIDTH HYPHEN-MINUS}"
_LIKELIEST = ("-", "_", "-1", "·", "*", "#")
_MOST_SYMBOLS = 4
"""A board with more different symbols has them as its tiles. Only the likeliest are doubted."""
_WORDS = ("empty", "blank", "gap", "none", "stone", "wall", "block", "rock", "obstacle", *"空墙石")
_FAR_ABOVE = 99  # makers write 99, 101 or 255 for what is no tile
_MOST_APART = 3
_SMALLEST_SHAPE = 16

MARGIN_QUESTION = Question(
    "The board has an empty ring around it. What is that ring?",
    (PART_OF_THE_BOARD, THE_OUTSIDE),
    "The empty ring around the board was read as part of it, so tiles can slide into it and links "
    "can use it. If it is the outside, use --margin.",
    assumed=PART_OF_THE_BOARD,
)
ASSUMED_STONE = Question(
    "What does “-1” mean in this file?",
    (A_STONE, AN_EMPTY_CELL, A_TILE),
    "“-1” was read as a stone. If it is an empty cell, use --empty -1.",
    "-1",
)


def meaning_of(name: str, options: ReadOptions) -> int | None:
    """EMPTY or STONE, or None for the name of a tile."""
    if name in options.stone:
        return STONE
    if name in options.tile:
        return None
    if name in BLANKS or name in NOTHINGS or name in options.empty:
        return EMPTY
    return EMPTY if name == "0" and not options.empty else None


def questions_about(tiles: Mapping[str, int], zeros: int, options: ReadOptions) -> list[Question]:
    """What to ask, given how often each tile's name comes, and how often 0 does."""
    doubted = dict.fromkeys(_like_marks(tiles) + _standing_out(tiles))
    questions = [_mark_question(name) for name in doubted if not options.explains(name)]
    if zeros and not options.explains("0"):
        if "0" in tiles:
            questions.append(_ZERO_AS_A_TILE)
        elif _is_dealt_like(zeros, set(tiles.values())) and len(tiles) > 1:
            questions.append(_ZERO_AS_EMPTY)
    return questions


def _is_symbol(name: str) -> bool:
    return not name.strip(_SYMBOLS) or (name.startswith("-") and is_number(name))


def _like_marks(tiles: Mapping[str, int]) -> list[str]:
    symbols = [name for name in tiles if _is_symbol(name)]
    if len(symbols) > _MOST_SYMBOLS:
        symbols = [name for name in symbols if name in _LIKELIEST]
    # An X among other letters is one of them, unless it has no partner.
    has_letters = any(name.isalpha() and name.strip("xX") for name in tiles)
    return symbols + [
        name
        for name, count in tiles.items()
        if re.split(r"[._]", name.lower())[-1] in _WORDS  # also Tile.EMPTY
        or (not name.strip("xX") and (count % 2 or not has_letters))
    ]


def _standing_out(tiles: Mapping[str, int]) -> list[str]:
    """A few names among the many like tiles of a shape, or a few numbers far above the kinds."""
    total, commonest = sum(tiles.values()), max(tiles, key=tiles.__getitem__, default="")
    if total >= _SMALLEST_SHAPE and 3 * tiles[commonest] > 2 * total:
        apart = [name for name in tiles if name != commonest]
    else:
        numbers = [int(name) for name in tiles if name.isdecimal()]
        apart = [str(number) for number in numbers if number >= _FAR_ABOVE]
        others = [number for number in numbers if number < _FAR_ABOVE]
        apart *= len(others) > len(apart) and 2 * max(others) <= _FAR_ABOVE
    return apart if len(apart) <= _MOST_APART else []


def _is_dealt_like(count: int, counts: set[int]) -> bool:
    """Games deal their kinds in turn, so the counts differ by one pair at most."""
    return count in counts and max(counts) - min(counts) <= 2


def _mark_question(name: str) -> Question:
    typed = shlex.quote(name) if name.isprintable() else "MARK"
    return Question(
        f"What does {quoted(name)} mean in this file?",
        (AN_EMPTY_CELL, A_STONE, A_TILE),
        f"{quoted(name)} was read as a tile. If it is an empty cell, use --empty {typed}. "
        f"If it is a stone, use --stone {typed}.",
        name,
    )


_ZERO_AS_EMPTY = Question(
    "“0” comes as often as the other kinds. What does it mean in this file?",
    (AN_EMPTY_CELL, A_TILE),
    "“0” was read as an empty cell, but it comes as often as the other kinds. "
    "If it is a tile, use --empty none.",
    "0",
    assumed=AN_EMPTY_CELL,
)
_ZERO_AS_A_TILE = Question(
    "Another mark is the empty cell. What does “0” mean in this file?",
    (A_TILE, AN_EMPTY_CELL),
    "“0” was read as a tile, since another mark is the empty cell. "
    "If it is empty too, add --empty 0.",
    "0",
    assumed=A_TILE,
)
