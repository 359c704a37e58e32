"""What the Solve page holds, what each action does to it, and what the browser stores of it.

A picture stays in the session: no cache or store is given it.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from engine.lianliankan.board import Rules
from engine.lianliankan.editing.draft import Draft
from engine.lianliankan.screenshot.pictures import Picture, open_picture
from engine.lianliankan.screenshot.reading import (
    CAVEAT,
    Alternative,
    Box,
    Grid,
    NoBoardError,
    Reading,
    is_picture,
)
from pages.shared.board.open_board import OpenBoard, OpenFile, StoredBoard, stored_board
from pages.shared.state import Action, StoredState
from pages.shared.storage import Entry, Item, Stored
from pages.shared.undo import UNDO_STEPS, UndoStack

MOST_UNDOS = 200
MOST_EARLIER = 6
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

    file: OpenFile | None = None  # None for the picture that is open
    box: Box | None = None
    size: tuple[int, int] | None = None
    is_size_given: bool = False  # if not, `size` is only for a box in which no grid is found


class Step(NamedTuple):
    """The board after a reading or a correction, and where it lies in the picture."""

    board: OpenBoard
    grid: Grid | None = None
    is_size_given: bool = False  # rows and columns that the user set hold when the box is dragged


class Brought(NamedTuple):
    """A board with its corrections, and the file that it is from."""

    board: OpenBoard
    file: OpenFile | None
    number: int  # among the file's boards, from 0
    key: str  # when it was put on show, so a later one sorts after it


@dataclass(frozen=True)
class Solving:
    """The page's state."""

    steps: UndoStack[Step] | None = None
    screenshot: Screenshot | None = None
    file: OpenFile | None = None  # the one that the board is from
    index: int = 0  # which of the file's boards is on show
    key: str = ""
    earlier: tuple[Brought, ...] = ()

    to_read: ToRead | None = None
    to_open: OpenFile | None = None  # it becomes `file` once its questions are answered
    is_choosing: bool = False  # whether the user has asked to bring another board
    error: str = ""  # why the last thing that they brought could not be opened
    uploads: int = 0  # each file gets a new upload box, so that none lingers there

    @property
    def board(self) -> OpenBoard | None:
        return self.steps.present.board if self.steps else None

    @property
    def boards(self) -> tuple[Brought, ...]:
        on_show = [Brought(self.board, self.file, self.index, self.key)] if self.board else []
        return *on_show, *self.earlier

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
        later = replace(self, is_choosing=False, error="", uploads=self.uploads + 1, to_open=None)
        if is_picture(data):
            return replace(later, to_read=ToRead(file))
        return replace(later, to_open=file)

    def showing(self, board: OpenBoard, file: OpenFile | None = None, index: int = 0) -> "Solving":
        """With another board. The one on show joins the earlier ones, unless its file stays."""
        is_same_file = file and self.file and file.key == self.file.key
        others = self.earlier if is_same_file else self.boards
        earlier = _worth_keeping(each for each in others if each.board != board)
        steps, key = UndoStack((Step(board),)), str(time.time_ns())
        return Solving(steps, None, file, index, key, earlier, uploads=self.uploads)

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


def _worth_keeping(boards: Iterable[Brought]) -> tuple[Brought, ...]:
    """Those with corrections first, and then the latest."""
    ranked = sorted(boards, key=lambda each: (each.board.is_edited, each.key), reverse=True)
    return tuple(ranked[:MOST_EARLIER])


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
        reading = Reading(Grid(*size, box), np.zeros(size, np.int32), {})
    board = OpenBoard(
        Draft(reading.cells, solving.rules),
        shot.name,
        faces=reading.faces,
        caveat=CAVEAT,
        doubtful=reading.doubtful,
        alternatives=reading.alternatives,
    )
    step = Step(board, reading.grid, asked.is_size_given)
    if solving.steps and not file:
        return replace(solving, steps=solving.steps.then(step, MOST_UNDOS), to_read=None, error="")
    return replace(solving.showing(board), steps=UndoStack((step,)), screenshot=shot)


def act(solving: Solving, action: Action) -> Solving:
    """The state after an action of reading.js. A reload takes the picture, and so its actions."""
    if not (solving.steps and (grid := solving.grid)):
        return solving
    board, _, is_size_given = solving.steps.present
    match action:
        case {"type": "box", "box": [_, _, _, _] as sides}:
            asked = ToRead(None, Box(*map(float, sides)), (grid.rows, grid.cols), is_size_given)
            return replace(solving, to_read=asked)
        case {"type": "paint" | "new kind", "cells": list(cells)}:
            kind = action.get("value", max(0, board.draft.cells.max().item(), *board.faces) + 1)
            return solving.corrected(board.edited(board.draft.painted(cells, kind)))
        case {"type": "undo" | "redo" as step}:
            return replace(solving, steps=solving.steps.stepped(UNDO_STEPS[step]))
    return solving


class StoredBrought(Struct):
    """Each board is an entry with its file, so that a tab overwrites only its own."""

    board: StoredBoard
    faces: dict[int, str]
    file: OpenFile | None
    index: int


BOARD = Entry("board/", "one of your boards", StoredBrought)
TO_OPEN = Entry("to-open", "the file that you were opening", OpenFile)


def save(solving: Solving) -> Iterator[Item]:
    def if_small(file: OpenFile | None) -> OpenFile | None:
        return file if file and len(file.data) <= MOST_FILE_BYTES else None

    for board, file, index, key in solving.boards:
        entry = StoredBrought(stored_board(board), dict(board.faces), if_small(file), index)
        yield BOARD.item(entry, key)
    if file := if_small(solving.to_open):
        yield TO_OPEN.item(file)


def restore(stored: Stored) -> Solving:
    """On show is this tab's latest board or, in a new tab, the latest of any."""

    def load(key: str, entry: StoredBrought) -> Brought:
        return Brought(entry.board.opened(entry.faces), entry.file, entry.index, key)

    copies = [stored.copies(BOARD, partial(load, key), key) for key in sorted(stored.keys(BOARD))]
    boards = [shared for own, shared in copies if shared and not own]
    boards += [own for own, _ in copies if own]
    to_open = stored.read(TO_OPEN, replace)
    if not boards:
        return Solving(to_open=to_open)
    *earlier, (board, file, index, key) = boards
    steps = UndoStack((Step(board),))
    return Solving(steps, None, file, index, key, _worth_keeping(earlier), to_open=to_open)


SOLVING = StoredState("solve", Solving, act=act, save=save, restore=restore)
