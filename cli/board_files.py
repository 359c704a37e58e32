"""The boards in the files of `solve` and `check`: reading them, and a line for each in turn."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
import numpy as np

from engine.inputs import InputError
from engine.lianliankan.board import STANDARD_RULES, Rules
from engine.lianliankan.doubts import deciding_doubt
from engine.lianliankan.formats.puzzle import BadBoard, Entry, Puzzle, refusal_of
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import entry_of_picture, read_board_file, read_picture
from engine.lianliankan.screenshot import is_picture
from engine.lianliankan.solver.batches import Outcome, solve_all
from engine.lianliankan.solver.decide import Solution, Verdict, solve
from engine.reports import verdicts as report
from engine.reports.verdicts import INVALID
from engine.work import CORES, map_in_order

from .options import read_options, rules_with_flags
from .terminal import complain, name_of, note, progress_line, read_file, say


class _Case(NamedTuple):
    """A board, with its place in its file and the rules that it is to be played by."""

    file: str
    number: int | None  # None for a whole file that can't be read
    entry: Entry
    rules: Rules


def say_verdicts(values: Mapping[str, Any], with_difficulty: bool) -> Counter[str]:
    """Print each board's line, and count the verdicts. What boards share is said once."""
    cases, verdicts = list(_cases(values)), Counter[str]()
    unsaid = Counter((case.file, text) for case in cases for text in _remarks(case.entry))
    names = {file: name_of(file) for file in values["files"]}

    as_row = report.check_row if with_difficulty else report.solution_row
    in_words = report.check_in_words if with_difficulty else report.solution_in_words

    def result_of(solved: tuple[_Case, Outcome | None]) -> tuple[str, str | dict[str, object]]:
        (_, _, entry, rules), outcome = solved
        if isinstance(entry, BadBoard):
            return INVALID, report.invalid_row(entry, rules) if values["as_json"] else INVALID
        assert outcome
        return outcome.verdict, (as_row if values["as_json"] else in_words)(entry, rules, outcome)

    solved = zip(cases, _outcomes(cases, values["time"]), strict=True)
    results = map_in_order(result_of, solved, CORES if with_difficulty else 1)
    for case, (verdict, result) in zip(cases, results, strict=True):
        name = names[case.file] + (f", board {case.number}" if case.number else "")
        for text in _remarks(case.entry):
            if count := unsaid.pop((case.file, text), 0):
                subject = name + f" and {count - 1:,} more" * (count > 1)
                if verdict == INVALID:
                    complain(f"{subject}: {text}")
                else:
                    note(subject, text)
        verdicts[verdict] += 1
        place = {"file": case.file, "number": case.number}
        say(f"{name}: {result}" if isinstance(result, str) else _as_json(place | result))
    return verdicts


def _cases(values: Mapping[str, Any]) -> Iterator[_Case]:
    """Among other files, one that can't be read counts as a bad board. So does an open question."""
    read = partial(_entries, values, read_options(values))
    for file in values["files"]:
        try:
            entries = read_file(file, read)
        except InputError as error:
            if len(values["files"]) == 1:
                raise
            fault = str(error).removeprefix(f"{name_of(file)}: ")
            yield _Case(file, None, BadBoard(fault), rules_with_flags(STANDARD_RULES, values))
            continue
        for number, entry in enumerate(entries, 1):
            stated = entry if isinstance(entry, Puzzle) else entry.sketch
            rules = rules_with_flags((stated and stated.rules) or STANDARD_RULES, values)
            settled = BadBoard(refusal_of(entry)) if entry.questions else entry
            yield _Case(file, number, settled, rules)


def _entries(values: Mapping[str, Any], options: ReadOptions, data: bytes) -> Sequence[Entry]:
    """A picture whose verdict depends on a doubtful cell counts as a bad board."""
    if not is_picture(data):
        return read_board_file(data, options).entries
    reading, rules = read_picture(data, options), rules_with_flags(STANDARD_RULES, values)
    entry, seconds = entry_of_picture(reading, options), values["time"]
    if isinstance(entry, Puzzle) and reading.alternatives:
        verdict = solve(reading.board, rules, seconds=seconds).verdict
        if doubt := deciding_doubt(
            reading.cells, reading.alternatives, rules, verdict, seconds=seconds
        ):
            row, col = doubt.alternative.cells[0]
            advice = f"If it is right as read, use --tile {row + 1},{col + 1}."
            entry = BadBoard(f"{doubt.question} {advice} If not, correct it on the page /solve.")
    return [entry]


def _outcomes(cases: Sequence[_Case], seconds: float | None) -> Iterator[Outcome | None]:
    """In order, with None for a bad board. A solution in a file saves the search."""
    puzzles = ((entry, rules) for _, _, entry, rules in cases if isinstance(entry, Puzzle))
    games = [(each.board, rules) for each, rules in puzzles if not each.solution_under(rules)]
    found = solve_all(games, seconds=seconds, progress=progress_line("Solving"))
    for _, _, entry, rules in cases:
        if isinstance(entry, BadBoard):
            yield None
        else:
            moves = entry.solution_under(rules)
            yield Outcome.of(Solution(Verdict.SOLVABLE, moves)) if moves else next(found)


def _remarks(entry: Entry) -> Sequence[str]:
    return [" ".join([entry.error, *entry.notes])] if isinstance(entry, BadBoard) else entry.notes


def _as_json(row: dict[str, Any]) -> str:
    """The arrays come last, from msgspec: `json` takes longer over them than the solver does."""
    arrays = {key: row.pop(key).tolist() for key in list(row) if type(row[key]) is np.ndarray}
    rest = msgspec.json.format(msgspec.json.encode(arrays), indent=0).decode()
    return json.dumps(row)[:-1] + ", " * bool(arrays) + rest[1:]
