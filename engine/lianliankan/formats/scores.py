"""The file of a player's progress and records, which is also what their browser keeps."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from engine.inputs import InputError, check_range
from engine.lianliankan.formats.records import check_version, compact, field_of, json_values
from engine.lianliankan.game.attempt import MAX_SECONDS
from engine.lianliankan.game.scores import Score, best_scores
from engine.text import decode

FORMAT = "deadends-progress"
VERSION = 1
MAX_SCORES = 20_000
"""About as many as a browser has room for."""
_MAX_CATEGORY = 40


def write_scores(scores: Iterable[Score]) -> str:
    lines = ",\n".join(compact(asdict(score)) for score in scores)
    return f'{{"format":"{FORMAT}","version":{VERSION},"scores":[\n{lines}\n]}}\n'


def read_scores(data: bytes | str) -> tuple[Score, ...]:
    return read_scores_document(next(json_values(decode(data)), None))


def is_scores_document(document: object) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_scores_document(document: Any) -> tuple[Score, ...]:
    if not is_scores_document(document):
        raise InputError("That is not a file of progress.")
    check_version("file of progress", document.get("version"), VERSION)
    records = field_of(document, "scores", list[Any]())
    check_range("The number of scores", len(records), 0, MAX_SCORES)
    scores = []
    for number, record in enumerate(records, 1):
        try:
            scores.append(_read_score(record))
        except InputError as error:
            raise InputError(f"Score {number} of the file: {error}") from None
    return best_scores(scores)


def _read_score(record: Any) -> Score:
    category = field_of(record, "category", "")
    if not 0 < len(category) <= _MAX_CATEGORY or not category.isprintable():
        raise InputError("Its “category” must be a name such as “journey/3”.")
    seconds, stars = record.get("seconds"), record.get("stars")
    check_range("Its “seconds”", seconds, 0, MAX_SECONDS)
    check_range("Its “stars”", stars, 1, 3)
    return Score(category, field_of(record, "helped", False), seconds, stars)
