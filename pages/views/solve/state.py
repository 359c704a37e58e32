"""What the Solve page holds, what each action does to it, and what the browser stores of it.

A picture stays in the session: no cache or store is given it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from engine.lianliankan.board import Rules
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.screenshot import (
    CAVEAT,
    Alternative,
    Box,
    Grid,
    NoBoardError,
    Reading,
    is_picture,
)
from engine.lianliankan.screenshot.pictures import Picture, open_picture
from pages.shared.board.open_board import OpenBoard, OpenFile, StoredBoard, stored_board
from pages.shared.state import Action, StoredState
from pages.shared.storage import Entry, Item, Stored
from pages.shared.undo import UNDO_STEPS, UndoStack

MOST_UNDOS = 200
MOST_FILE_BYTES = 100_000
"""Of a larger file, the browser stores only the board on show."""
_FIRST_SIZE = 8, 12  # of the grid that the user places where no board is found


@dataclass(frozen=True, eq=False)
class Screenshot:
    name: str
    picture: Picture

    @cached_property
    def preview(self) -> str:
        return self.picture.preview()


@dataclass(frozen=True)
class ToRead:
    """A picture that waits to be read, and what the user says of its grid."""

    file: OpenFile | None = None
    """None for the picture that is open."""
    box: Box | None = None
    size: tuple[int, int] | None = None
    is_size_given: bool = False
    """If not, `size` is only for a box in which no grid is found."""


class Step(NamedTuple):
    """The board after a reading or a correction, and where it lies in the picture."""

    board: OpenBoard
    grid: Grid | None = None
    is_size_given: bool = False  # rows and columns that the user set hold when the box is dragged


@dataclass(frozen=True)
class Solving:
    """The page's state."""

    steps: UndoStack[Step] | None = None
    screenshot: Screenshot | None = None
    to_read: ToRead | None = None
    file: OpenFile | None = None
    """The file that the board is from or, until it has `options`, one that is being opened."""
    index: int = 0
    """Which of the file's boards is on show."""
    is_choosing: bool = False
    """Whether the user has asked to bring another board."""
    error: str = ""
    """Why the last thing that they brought could not be opened."""
    uploads: int = 0
    """How many files have come. Each gets a new upload box, so that none lingers there."""

    @property
    def board(self) -> OpenBoard | None:
        return self.steps.present.board if self.steps else None

    @property
    def grid(self) -> Grid | None:
        return self.steps.present.grid if self.steps else None

    @property
    def rules(self) -> Rules:
        """Those of the board on show. The next board is likely to be from the same game."""
        return self.board.draft.rules if self.board else Rules()

    def opening(self, name: str, data: bytes) -> "Solving":
        """With a picture or a file that is to be read in the run that follows."""
        file = OpenFile(name, data)
        later = replace(self, is_choosing=False, error="", uploads=self.uploads + 1)
        if is_picture(data):
            return replace(later, to_read=ToRead(file))
        return replace(later, file=file, index=0)

    def showing(self, board: OpenBoard, file: OpenFile | None = None, index: int = 0) -> "Solving":
        return Solving(UndoStack((Step(board),)), file=file, index=index, uploads=self.uploads)

    def with_rules(self, rules: Rules) -> "Solving":
        """With other rules, which Undo leaves as they are."""

        def change(step: Step) -> Step:
            draft = replace(step.board.draft, rules=rules)
            return step._replace(board=replace(step.board, draft=draft, repair=None))

        return replace(self, steps=self.steps and self.steps.mapped(change))

    def corrected(self, board: OpenBoard) -> "Solving":
        """With the user's correction. A kind that is new gets its face from the picture."""
        assert self.steps, "there is a board to correct"
        faces, cells = dict(board.faces), board.draft.cells
        if self.screenshot and self.grid:
            for row, col in np.argwhere(cells > 0).tolist():
                if (kind := cells.item(row, col)) not in faces:
                    faces[kind] = self.screenshot.picture.face(self.grid, row, col)
        step = self.steps.present._replace(board=replace(board, faces=faces))
        return replace(self, steps=self.steps.then(step, MOST_UNDOS))

    def answered(self, doubt: Alternative, is_other: bool) -> "Solving":
        """With these doubtful cells as they were read, or else as they might be."""
        assert self.board, "there is a board in doubt"
        board = self.board.settled(doubt.cells)
        if is_other:
            board = board.edited(replace(board.draft, cells=doubt.applied_to(board.draft.cells)))
        return self.corrected(board)


def with_reading(solving: Solving, asked: ToRead) -> Solving:
    """Read a picture. Where no tiles are found, it gets an empty grid for the user to place."""
    from engine.lianliankan.screenshot.recognition import read_picture

    file = asked.file
    shot = Screenshot(file.name, open_picture(file.data)) if file else solving.screenshot
    assert shot, "only a picture that is open is read again"
    for size in [asked.size] if asked.is_size_given else dict.fromkeys([None, asked.size]):
        with suppress(NoBoardError):
            reading = read_picture(shot.picture, size, asked.box)
            break
    else:
        box = asked.box or Grid(10, 10, shot.picture.box).part(1, 1, 8, 8).box  # the middle 80%
        size = asked.size or _FIRST_SIZE
        reading = Reading(Grid(*size, box), np.zeros(size, np.int32), (), {})
    board = OpenBoard(
        Draft(reading.cells, solving.rules),
        shot.name,
        faces=reading.faces,
        caveat=CAVEAT,
        doubtful=reading.doubtful,
        alternatives=reading.alternatives,
    )
    step = Step(board, reading.grid, asked.is_size_given)
    steps = solving.steps.then(step, MOST_UNDOS) if solving.steps and not file else None
    return Solving(steps or UndoStack((step,)), shot, uploads=solving.uploads)


def act(solving: Solving, action: Action) -> Solving:
    """The state after an action of reading.js. A reload takes the picture, and so its actions."""
    if not (solving.steps and solving.grid):
        return solving
    board, grid, is_size_given = (
        solving.steps.present.board,
        solving.grid,
        solving.steps.present.is_size_given,
    )
    match action:
        case {"type": "box", "box": [_, _, _, _] as sides}:
            asked = ToRead(None, Box(*map(float, sides)), (grid.rows, grid.cols), is_size_given)
            return replace(solving, to_read=asked)
        case {"type": "paint", "cells": list(cells), "value": kind}:
            return solving.corrected(board.edited(board.draft.painted(cells, kind)))
        case {"type": "new kind", "cells": list(cells)}:
            kind = max(0, board.draft.cells.max().item(), *board.faces) + 1
            return solving.corrected(board.edited(board.draft.painted(cells, kind)))
        case {"type": "undo" | "redo" as step}:
            return replace(solving, steps=solving.steps.stepped(UNDO_STEPS[step]))
    return solving


class StoredWork(Struct):
    """The board and its file are one entry, so that two tabs never mix them."""

    board: StoredBoard | None
    faces: dict[int, str]
    file: OpenFile | None
    index: int


WORK = Entry("work", "your board", StoredWork)


def save(solving: Solving) -> Iterator[Item]:
    board, file = solving.board, solving.file
    file = file if file and len(file.data) <= MOST_FILE_BYTES else None
    if board or file:
        stored, faces = (stored_board(board), dict(board.faces)) if board else (None, {})
        yield WORK.item(StoredWork(stored, faces, file, solving.index))


def restore(stored: Stored) -> Solving:
    def load(work: StoredWork) -> Solving:
        steps = UndoStack((Step(work.board.opened(work.faces)),)) if work.board else None
        return Solving(steps, file=work.file, index=work.index)

    return stored.read(WORK, load) or Solving()


SOLVING = StoredState("solve", Solving, act=act, save=save, restore=restore)
