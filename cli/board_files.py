"""The boards in the files of `solve` and `check`: reading them, and a line for each in turn."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import msgspec
import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.doubts import deciding_doubt
from engine.lianliankan.formats import BadBoard, Puzzle, ReadOptions, read_board_file, read_size
from engine.lianliankan.formats.puzzle import Entry, refusal_of, sketch_of
from engine.lianliankan.formats.reading import entry_of_picture, read_picture
from engine.lianliankan.screenshot import is_picture
from engine.lianliankan.solver.batches import Outcome, solve_all
from engine.lianliankan.solver.decide import Solution, Verdict, solve
from engine.reports.verdicts import INVALID, Solved, invalid_row

from .options import read_options
from .terminal import complain, name_of, note, progress_line, read_file, say


class Case(NamedTuple):
    """A board, with its place in its file and the rules that it is to be played by."""

    file: str
    number: int | None
    """None for a whole file that can't be read."""
    entry: Entry
    rules: Rules


class BoardFiles:
    """All the boards that a command's options name."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        options = _read_options(values)
        self.cases = [
            Case(file, number, _refused(entry) if entry.questions else entry, self._rules_of(entry))
            for file in values["files"]
            for number, entry in self._entries_in(file, options)
        ]
        self.has_bad_input = any(isinstance(case.entry, BadBoard) for case in self.cases)
        self._names = {file: name_of(file) for file in values["files"]}
        self._unsaid = Counter(
            (file, text)
            for file, _, entry, _ in self.cases
            if isinstance(entry, Puzzle)
            for text in entry.notes
        )
        self._complaints = set[tuple[str, str]]()

    def answers(self) -> Iterator[tuple[Case, Solved | None]]:
        """In order, with None for a bad board. A solution in a file saves the search."""
        games = [
            (entry.board, rules)
            for _, _, entry, rules in self.cases
            if isinstance(entry, Puzzle) and not entry.solution_under(rules)
        ]
        found = solve_all(games, seconds=self._values["time"], progress=progress_line("Solving"))
        for case in self.cases:
            if isinstance(case.entry, BadBoard):
                yield case, None
                continue
            moves = case.entry.solution_under(case.rules)
            outcome = Outcome.of(Solution(Verdict.SOLVABLE, moves)) if moves else next(found)
            yield case, Solved(case.entry, case.rules, outcome)

    def say(self, case: Case, result: str | dict[str, object] | None) -> None:
        """Print a board's result, or that it has none. What boards share is said once."""
        name = self._names[case.file] + (f", board {case.number}" if case.number else "")
        if isinstance(case.entry, BadBoard):
            complaint = " ".join([case.entry.error, *case.entry.notes])
            if not case.entry.questions or (case.file, complaint) not in self._complaints:
                complain(f"{name}: {complaint}")
            self._complaints.add((case.file, complaint))
            result = invalid_row(case.entry, case.rules) if self._values["as_json"] else INVALID
        else:
            for text in case.entry.notes:
                if count := self._unsaid.pop((case.file, text), 0):
                    note(name + f" and {count - 1:,} more" * (count > 1), text)
        if isinstance(result, dict):
            say(_as_json({"file": case.file, "number": case.number, **result}))
        else:
            say(f"{name}: {result}")

    def _entries_in(self, file: str, options: ReadOptions) -> Iterable[tuple[int | None, Entry]]:
        """Among other files, one that can't be read counts as a bad board."""
        try:
            return enumerate(read_file(file, partial(self._read, options=options)), 1)
        except InputError as error:
            if len(self._values["files"]) == 1:
                raise
            return [(None, BadBoard(str(error).removeprefix(f"{name_of(file)}: ")))]

    def _read(self, data: bytes, options: ReadOptions) -> Sequence[Entry]:
        """A picture whose verdict depends on a doubtful cell counts as a bad board."""
        if not is_picture(data):
            return read_board_file(data, options).entries
        reading = read_picture(data, options)
        entry, seconds = entry_of_picture(reading, options), self._values["time"]
        if isinstance(entry, BadBoard) or not reading.alternatives:
            return [entry]
        rules = self._rules_of(entry)
        verdict = solve(reading.board, rules, seconds=seconds).verdict
        if (doubt := deciding_doubt(reading, rules, verdict, seconds=seconds)) is None:
            return [entry]
        row, col = doubt.alternative.cells[0]
        advice = f"If it is right as read, use --tile {row + 1},{col + 1}. "
        advice += "If not, correct it on the page “Solve a board” (/solve)."
        return [BadBoard(f"{doubt.question} {advice}", sketch=sketch_of(entry))]

    def _rules_of(self, entry: Entry) -> Rules:
        stated = entry if isinstance(entry, Puzzle) else entry.sketch
        own = (stated and stated.rules) or STANDARD_RULES
        no_outside, shift = self._values["no_outside"], self._values["shift"]
        if shift is None and not no_outside:
            return own
        return Rules(own.outside and not no_outside, own.shift if shift is None else shift)


def _refused(entry: Entry) -> BadBoard:
    """A board with an open question gets no verdict, and so counts as a bad one."""
    sketch = entry.sketch if isinstance(entry, BadBoard) else None
    return BadBoard(refusal_of(entry), sketch=sketch, questions=entry.questions)


def _as_json(row: dict[str, Any]) -> str:
    """The arrays come last, from msgspec: `json` takes longer over them than the solver does."""
    arrays = {key: row.pop(key).tolist() for key in list(row) if type(row[key]) is np.ndarray}
    rest = msgspec.json.format(msgspec.json.encode(arrays), indent=0).decode()
    return json.dumps(row)[:-1] + ", " * bool(arrays) + rest[1:]


def _read_options(values: Mapping[str, Any]) -> ReadOptions:
    marks = read_options(values)
    grid = None if values["grid"] is None else read_size(values["grid"])
    return replace(marks, grid=grid, box=None if values["box"] is None else _box(values["box"]))


def _box(text: str) -> tuple[float, float, float, float]:
    try:
        left, top, right, bottom = map(float, text.split(","))
    except ValueError:
        raise InputError(
            "Write --box as LEFT,TOP,RIGHT,BOTTOM in pixels, such as 40,120,680,600."
        ) from None
    return left, top, right, bottom
