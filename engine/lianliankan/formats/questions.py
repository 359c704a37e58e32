"""What a file can't say for itself: the questions that it raises, and the options that answer them.

A *question* is anything in a file that could change the result and that its form doesn't settle.
While one is open there is no result: a page asks it, and the command names the option.
"""

import re
import shlex
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from engine.inputs import InputError, check_range
from engine.lianliankan.board import MAX_SIDE, SHIFT_TABLE, SHIFTS
from engine.text import listed, quoted

MAX_ROWS = MAX_SIDE + 2
"""The longest side of a board in a file, which may have a margin at both ends."""

Topic = Literal["harmless", "gravity", "cells", "links"]

_TOPICS: list[tuple[Topic, str]] = [  # the first that fits decides, so `fallSpeed` is harmless
    ("harmless", "time|timer|second|duration|speed|score|reward|prize|sound|时间|分数|奖励"),
    ("gravity", "gravity|shift|fall|falling|slide|sliding|collapse|direction|dir|重力|方向"),
    ("gravity", r"movement|move type|move mode|^drop$|auto drop|\w*(?:gravity|下落|掉落)\w*"),
    ("cells", "ice|iced|frozen|freeze|lock|locked|chain|bomb|fog|crate|hole|gap|empty|void"),
    ("cells", "stone|rock|wall|block|blocked|blocker|barrier|disabled|covered"),
    ("cells", r"\w*(?:frozen|obstacle|冰|障碍|石头|墙)\w*"),
    ("links", "outside|bend|max turn|max corner"),
    ("harmless", "name|title|label|tag|note|comment|remark|memo|description|desc|author"),
    ("harmless", "名称|名字|备注"),
    ("harmless", "star|coin|gold|energy|bonus|hint|unlock|chapter|world|version|solution"),
    ("harmless", "music|theme|background|bg|palette|tileset|[hv]?align|renderorder|anchor"),
]
_LONGEST_OPTION = 60


class Answer(NamedTuple):
    """One answer to a question: its words, and the values that it adds to an option."""

    label: str
    option: str
    values: tuple[str, ...]


class Question(NamedTuple):
    """A question for a page to ask, and the `advice` that names the command's option for it."""

    text: str
    advice: str
    answers: tuple[Answer, ...]

    def __str__(self) -> str:
        return f"{self.text} {self.advice}"


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a file. It always wins over what the file looks like.

    Attributes:
        empty: The marks of an empty cell. `stone` and `tile` likewise.
        key: The keys, layers or sheets that hold the boards or the levels.
        ignore: The keys, layers, columns and lines that don't matter.
        keep: The lines that were asked about, and are rows of the board.
        column: A plan's columns under the user's names, each as "kinds=kindCount".
        gravity: Shifts under the user's values, each as "down=1".
        shift: The shift of every board, whatever the file says of gravity.
        width: A flat list, or a line, is one board with so many columns.
        margin: Whether an empty ring around a board is its outside.
        encoding: For bytes that are not UTF-8 or UTF-16.
        grid: The rows and columns of the board in a picture.
        box: Its left, top, right and bottom there.
    """

    empty: tuple[str, ...] = ()
    stone: tuple[str, ...] = ()
    tile: tuple[str, ...] = ()
    key: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    column: tuple[str, ...] = ()
    gravity: tuple[str, ...] = ()
    shift: str | None = None
    width: int | None = None
    margin: bool = False
    encoding: str | None = None
    grid: tuple[int, int] | None = None
    box: tuple[float, float, float, float] | None = None

    def __post_init__(self) -> None:
        marks = [*set(self.empty), *set(self.stone), *set(self.tile)]
        if twice := [mark for mark in marks if marks.count(mark) > 1]:
            raise InputError(f"{quoted(twice[0])} can't have both meanings. Give it one.")
        if self.width is not None:
            check_range("The width", self.width, 1, MAX_ROWS)

    def answered(self, answer: Answer) -> "ReadOptions":
        """These options with an answer, which takes the place of an earlier one on its mark."""
        marks = ("empty", "stone", "tile")
        changes: dict[str, Any] = {
            option: tuple(value for value in getattr(self, option) if value not in answer.values)
            for option in (marks if answer.option in marks else [answer.option])
        }
        changes[answer.option] += answer.values
        return replace(self, **changes)

    def pairs(self, option: Literal["column", "gravity"]) -> list[tuple[str, str]]:
        """Our name and the user's, for each value of that option."""
        return [pair.partition("=")[::2] for pair in getattr(self, option)]

    def explains(self, mark: str) -> bool:
        return mark in self.empty or mark in self.stone or mark in self.tile


DEFAULT_OPTIONS = ReadOptions()


def typed(value: str) -> str:
    """A value as it is typed after an option."""
    return shlex.quote(value) if value.isprintable() and len(value) <= _LONGEST_OPTION else "…"


def words_in(key: str) -> str:
    """A key's words in small letters: "shift dir" for `shiftDir`, `SHIFT_DIR` or `Shift dir`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])|[\W_]+", " ", key)
    return spaced.lower().strip()


@lru_cache(maxsize=1024)
def topic_of(key: str) -> Topic | None:
    """What a key or a column is about, going by its name."""
    words = words_in(key)
    found = (topic for topic, names in _TOPICS if re.search(rf"\b(?:{names})s?\b", words))
    return next(found, None)


def shift_named(value: object, options: ReadOptions) -> str | None:
    """The shift that a file's value for gravity stands for, if the user or the value says."""
    said = {theirs: shift for shift, theirs in options.pairs("gravity")}
    if (text := str(value)) in said:
        return said[text]
    name = words_in(text).replace(" ", "-")
    return name if name in SHIFTS else "none" if name in ("false", "no", "off") else None


def gravity_question(key: str, value: object, advice: str) -> Question:
    shifts = (Answer(SHIFT_TABLE[name].label, "gravity", (f"{name}={value}",)) for name in SHIFTS)
    said = "may be about gravity" if key == value else f"is {quoted(str(value))}"
    return Question(
        f"{quoted(key)} {said}. Which way do the tiles move?",
        f"{advice} If it is not about gravity, use --ignore {typed(key)}.",
        (*shifts, Answer("It is not about gravity", "ignore", (key,))),
    )


def ignore_question(
    key: str, doubt: str = "may change how the board is played, and is not read"
) -> Question:
    return Question(
        f"{quoted(key)} {doubt}.",
        f"If it doesn't matter, use --ignore {typed(key)}.",
        (Answer("It doesn’t matter", "ignore", (key,)),),
    )


def line_question(text: str, line: str, what: str) -> Question:
    """The question whether to keep a line as `what`, such as "a row", or to skip it."""
    return Question(
        text,
        f"If it is, use --tile {typed(line)}. If not, use --ignore {typed(line)}.",
        (Answer(f"It is {what}", "keep", (line,)), Answer("Skip it", "ignore", (line,))),
    )


def key_questions(keys: Sequence[str], may_be_all: bool) -> list[Question]:
    """The question which of these keys or sheets to read, if there are several."""
    answers = [Answer(key, "key", (key,)) for key in keys]
    answers += [Answer("All of them", "key", tuple(keys))] * may_be_all
    advice = f"Say which with --key, as in --key {typed(keys[0])}."
    question = Question(
        f"There are tables under {listed(keys)}. Which is it?", advice, tuple(answers)
    )
    return [question] * (len(keys) > 1)


def check_keys(wanted: Iterable[str], known: Collection[str]) -> None:
    for key in wanted:
        if key not in known:
            raise InputError(f"No table is under {quoted(key)}. There is {listed(known)}.")
