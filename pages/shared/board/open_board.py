"""A board that is open in the studio or on the Solve page, and how the browser stores it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any
from uuid import uuid4
from zlib import crc32

import numpy as np
import streamlit as st
from msgspec import Meta, Struct

from engine.lianliankan.board import MAX_KIND, Rules
from engine.lianliankan.campaign.plan import MAX_PLANNED
from engine.lianliankan.editing.draft import BLANK, Draft
from engine.lianliankan.editing.repair import Repair
from engine.lianliankan.formats.puzzle import BadBoard, BoardFile, Puzzle
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.records import read_record, record_of
from engine.lianliankan.generation.shapes import Shape
from engine.lianliankan.screenshot.reading import Alternative, Cell, Doubts
from pages.shared.feedback import as_text


@dataclass(frozen=True)
class OpenFile:
    """A file of boards, or typed rows, with the user's answers on how to read it."""

    name: str
    data: bytes = field(repr=False)
    options: ReadOptions | None = None
    rules: Rules = field(default_factory=Rules)
    """For the boards that have none of their own."""
    key: str = field(default_factory=lambda: f"file_{uuid4().hex}")


@dataclass(frozen=True)
class OpenBoard(Doubts):
    """A board, which may be half drawn, with all that is known of it."""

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
    original: Puzzle | None = None
    """As it came, with any solution and figures."""
    number: int | None = None
    """Its place in the studio's campaign, from 1, if it was taken from there."""
    shortfall: str = ""
    """What to say if it was dealt for a risk that was out of reach."""
    repair: Repair | None = None
    """Once it has been looked for, on a board that can't be cleared."""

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

    def edited(self, draft: Draft) -> "OpenBoard":
        """With another draft. A cell that the user changes or cuts off is no longer in doubt."""
        if draft == self.draft:
            return self
        old, new = (dict(np.ndenumerate(each.cells)) for each in (self.draft, draft))
        changed = ((row, col) for row, col in old if old[row, col] != new.get((row, col)))
        board = self.settled(changed)
        return replace(board, draft=draft, is_edited=True, shortfall="", repair=None)

    def repaired(self) -> "OpenBoard":
        """After its repair, with the solution, which the solver might take long to find again."""
        if (fix := self.repair) is None:
            return self
        original = Puzzle(fix.board, self.names, self.draft.rules, fix.solution)
        return replace(self.edited(replace(self.draft, cells=fix.board.tiles)), original=original)


def open_board(entry: Puzzle | BadBoard, source: str, rules: Rules) -> OpenBoard:
    """A board that was read or dealt. It is played by `rules` unless it has its own.

    One with a worse fault than an odd count has no tiles.
    """
    if isinstance(entry, Puzzle):
        draft = Draft(entry.board.tiles, entry.rules or rules)
        return OpenBoard(draft, source, names=entry.names, notes=entry.notes, original=entry)
    if sketch := entry.sketch:
        draft = Draft(sketch.cells, sketch.rules or rules)
        return OpenBoard(draft, source, names=sketch.names, notes=entry.notes)
    return OpenBoard(Draft(np.zeros((1, 1), np.int32), rules), source, notes=entry.notes)


def shapes_in(file: BoardFile) -> list[Shape]:
    """The file's boards, if each has one kind of tile only, and so is a shape to deal on."""
    shapes = []
    for entry in file.entries[: MAX_PLANNED + 1]:
        draft = open_board(entry, "", Rules()).draft
        if not draft.is_only_a_shape:
            return []
        shapes.append(draft.shape)
    return shapes


_Row = Annotated[list[Annotated[int, Meta(ge=BLANK, le=MAX_KIND)]], Meta(min_length=1)]


class StoredBoard(Struct, omit_defaults=True):
    """An `OpenBoard` without its faces, which its steps of undo share."""

    cells: Annotated[list[_Row], Meta(min_length=1)]
    outside: bool
    shift: str
    source: str
    is_edited: bool
    names: dict[int, str]
    caveat: str
    notes: tuple[str, ...]
    number: int | None
    doubtful: tuple[Cell, ...] = ()
    alternatives: tuple[Alternative, ...] = ()
    original: dict[str, Any] | None = None  # as a level of a pack
    first_face: int | None = None  # a checksum, which tells one set of faces from another

    def opened(self, faces: Mapping[int, str]) -> OpenBoard:
        draft = Draft(np.array(self.cells), Rules(self.outside, self.shift))
        original = self.original and replace(read_record(self.original), names=self.names)
        same = {name: getattr(self, name) for name in _STORED_AS_THEY_ARE}
        return OpenBoard(draft, names=self.names, faces=faces, original=original or None, **same)


_STORED_AS_THEY_ARE = "source", "is_edited", "caveat", "notes", "number", "doubtful", "alternatives"


def stored_board(board: OpenBoard, *, with_original: bool = True) -> StoredBoard:
    draft, puzzle, original = board.draft, board.puzzle if with_original else None, None
    if puzzle and (puzzle.details or puzzle.solution):
        solution = puzzle.solution and [list(move) for move in puzzle.solution]
        original = {**puzzle.details, **record_of(puzzle.board, draft.rules), "solution": solution}
    return StoredBoard(
        draft.cells.tolist(),
        draft.rules.outside,
        draft.rules.shift,
        names=dict(board.names),
        original=original,
        first_face=crc32(board.faces.get(1, "").encode()),
        **{name: getattr(board, name) for name in _STORED_AS_THEY_ARE},
    )


def on_show(source: str, is_edited: bool) -> str:
    return f"On show: **{as_text(source)}**{', edited' if is_edited else ''}"


def show_notes(notes: Collection[str]) -> None:
    if notes:
        st.info("  \n".join(map(as_text, notes)), icon=":material/info:")
