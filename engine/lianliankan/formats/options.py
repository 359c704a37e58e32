"""What a file can't say for itself: the user's options, and the questions that lead to them.

A *mark* is the text of a cell that holds no tile. It differs from game to game: `-1` is an empty
cell in one, a stone in another and a tile in a third.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.inputs import InputError
from engine.lianliankan.formats.names import BLANKS, name_in, quoted

AN_EMPTY_CELL, A_STONE, A_TILE = "An empty cell", "A stone", "A tile"
THE_OUTSIDE, PART_OF_THE_BOARD = "The outside", "Part of the board"

Marks = str | Iterable[str] | None


class Question(NamedTuple):
    """Something that the file leaves open. Give `ReadOptions.answered` one of the `answers`."""

    text: str
    answers: tuple[str, ...]
    note: str
    """For those who can't be asked: what was assumed, and the option that says otherwise."""
    mark: str = ""
    assumed: str | None = None
    """The answer that is nearly always right, if one is. A page need not wait for it."""


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. By default 0 is empty, nothing is a stone, and the text is Unicode."""

    empty: tuple[str, ...] = ()
    """Marks that take the place of 0, which is then a kind unless it is among them."""
    stone: tuple[str, ...] = ()
    tile: tuple[str, ...] = ()
    """Names that only look like marks."""
    margin: bool | None = None
    """Whether an empty ring around a board is its outside. None if the user hasn't said."""
    encoding: str | None = None
    grid: tuple[int, int] | None = None
    """For a picture: its rows and columns, and the box around them."""
    box: tuple[float, float, float, float] | None = None
    asks: bool = True
    """False for a file of ours, in which no name is in doubt."""

    @classmethod
    def from_flags(
        cls,
        empty: Marks = None,
        stone: Marks = None,
        margin: bool = False,
        encoding: str | None = None,
    ) -> "ReadOptions":
        """The options as a user types them. An `empty` of "none" makes 0 a kind."""
        empties, stones = _names(empty), _names(stone)
        for mark in stones:
            if mark in empties:
                raise InputError(f"{quoted(mark)} can't be both an empty cell and a stone.")
        tiles = ("0",) if "none" in empties else ()
        empties = tuple(mark for mark in empties if mark != "none")
        return cls(empties, stones, tiles, margin or None, encoding)

    def answered(self, question: Question, answer: str) -> "ReadOptions":
        """These options with the answer to a question, ready for reading the file again."""
        if answer in (THE_OUTSIDE, PART_OF_THE_BOARD):
            return replace(self, margin=answer == THE_OUTSIDE)

        def marks(known: tuple[str, ...], meaning: str) -> tuple[str, ...]:
            others = tuple(mark for mark in known if mark != question.mark)
            return (*others, question.mark) if answer == meaning else others

        return replace(
            self,
            empty=marks(self.empty, AN_EMPTY_CELL),
            stone=marks(self.stone, A_STONE),
            tile=marks(self.tile, A_TILE),
        )

    def explains(self, name: str) -> bool:
        return not self.asks or name in self.empty or name in self.stone or name in self.tile


DEFAULT_OPTIONS = ReadOptions()


def _names(marks: Marks) -> tuple[str, ...]:
    listed = () if marks is None else [marks] if isinstance(marks, str | int) else marks
    return tuple(name_in(str(mark)) or BLANKS[-1] for mark in listed)
