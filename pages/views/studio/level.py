"""The level on show, with all that is known of it, and its undo history."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from uuid import uuid4

import numpy as np

from engine.lianliankan.board import Rules
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.editing.repair import Repair
from engine.lianliankan.formats import BadBoard, Puzzle, ReadOptions
from pages.views.studio.picture_state import Screenshot

MOST_UNDOS = 200

NOTHING = np.zeros((1, 1), np.int32)
"""The cells of a level whose file has no board to show."""


@dataclass(frozen=True)
class OpenFile:
    """A file or a paste. `shown` says how it was read, and which of its boards is on show."""

    name: str
    data: bytes | str = field(repr=False)
    shown: tuple[ReadOptions, int] | None = None
    key: str = field(default_factory=lambda: f"studio_file_{uuid4().hex}")


@dataclass(frozen=True)
class Level:
    draft: Draft
    source: str
    """Where it came from, such as "board 2 of levels.json"."""
    is_edited: bool = False
    names: Mapping[int, str] = field(default_factory=dict)
    faces: Mapping[int, str] = field(default_factory=dict)
    """The tiles' own pictures, by kind."""
    caveat: str = ""
    """What every verdict on it rests on."""
    notes: tuple[str, ...] = ()
    error: str = ""
    original: Puzzle | None = None
    """As it came, with any solution and figures."""
    file: OpenFile | None = None
    screenshot: Screenshot | None = None
    number: int | None = None
    """Its place in the campaign, from 1, if it was taken from there."""
    shortfall: str = ""
    """What to say if it was dealt for a risk that was out of reach."""
    repair: Repair | None = None
    """Once it has been looked for, on a level that can't be cleared."""

    @property
    def puzzle(self) -> Puzzle | None:
        """None while it is half drawn. It has its own solution and figures until it is changed."""
        board, rules, original = self.draft.board, self.draft.rules, self.original
        if original and (original.board, original.rules or Rules()) == (board, rules):
            return replace(original, rules=rules)
        return None if board is None else Puzzle(board, self.names, rules)

    @property
    def cells_to_swap(self) -> list[int]:
        places = np.reshape(self.repair.swaps if self.repair else (), (-1, 2)).tolist()
        return [row * self.draft.cells.shape[1] + col for row, col in places]

    def edited(self, draft: Draft) -> "Level":
        if draft == self.draft:
            return self
        return replace(self, draft=draft, is_edited=True, error="", shortfall="", repair=None)

    def repaired(self) -> "Level":
        """It comes with its solution, which the solver might take long to find again."""
        if (fix := self.repair) is None:
            return self
        original = Puzzle(fix.board, self.names, self.draft.rules, fix.solution)
        return replace(self.edited(replace(self.draft, cells=fix.board.tiles)), original=original)


def level_of(entry: Puzzle | BadBoard, source: str, rules: Rules) -> Level:
    """A board that was read or dealt. It is played by `rules` unless it has its own."""
    if isinstance(entry, Puzzle):
        draft = Draft(entry.board.tiles, entry.rules or rules)
        return Level(draft, source, names=entry.names, notes=entry.notes, original=entry)
    if sketch := entry.sketch:
        draft = Draft(sketch.cells, sketch.rules or rules)
        return Level(draft, source, names=sketch.names, notes=entry.notes)
    return Level(Draft(NOTHING, rules), source, notes=entry.notes, error=entry.error)


@dataclass(frozen=True)
class History:
    """Opening another board is a step too, so it never loses the one that was being drawn."""

    present: Level
    past: tuple[Level, ...] = ()
    future: tuple[Level, ...] = ()

    def then(self, level: Level) -> "History":
        if level is self.present:
            return self
        is_unread = self.present.file is not None and self.present.file.shown is None
        past = self.past if is_unread else (*self.past, self.present)
        return History(level, past[-MOST_UNDOS:])

    def without(self, file: OpenFile) -> "History":
        """Its boards stay, but no longer follow the answers to its questions."""

        def freed(level: Level) -> Level:
            is_from_it = level.file and level.file.key == file.key and level.file.shown
            return replace(level, file=None) if is_from_it else level

        return History(freed(self.present), tuple(map(freed, self.past)), self.future)

    def undone(self) -> "History":
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        return History(self.future[0], (*self.past, self.present), self.future[1:])
