"""One cell mistyped, dropped or added gives that board with that change, or a refusal."""

import json
import random

import pytest

from engine.lianliankan.formats.puzzle import BadBoard
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import read_board_file
from tests.engine.lianliankan.formats.test_arrays import LANGUAGES, pasted

NUMBERS = [str(number) for number in range(1, 13)]
LETTERS = list("ABCDEFGH")
WORDS = ["cat", "dog", "owl", "fox", "bee", "ant"]
JUNK = ["0", "7", "14", "x", "A", "l", "#", "//", "-", "?", ".", "cta", "oops"]


def lines(rows, separator=" "):
    return "".join(separator.join(row) + "\n" for row in rows)


def labelled(rows, width, first=0, separator=","):
    header = ["", *map(str, range(first, first + width))]
    return lines([header, *([str(at), *row] for at, row in enumerate(rows, first))], separator)


def as_json(rows):
    return [[int(cell) if cell.isdecimal() else cell for cell in row] for row in rows]


LAYOUTS = {
    "spaces": (NUMBERS, lambda rows, _: lines(rows)),
    "commas": (NUMBERS, lambda rows, _: lines(rows, ",")),
    "tabs": (LETTERS, lambda rows, _: lines(rows, "\t")),
    "letters": (LETTERS, lambda rows, _: lines(rows)),
    "words": (WORDS, lambda rows, _: lines(rows)),
    "words and semicolons": (WORDS, lambda rows, _: lines(rows, ";")),
    "mixed names": ([*WORDS[:2], *LETTERS[:2], *NUMBERS[:4]], lambda rows, _: lines(rows)),
    "characters": (LETTERS, lambda rows, _: lines(rows, "")),
    "digits": (NUMBERS[:9], lambda rows, _: lines(rows, "")),
    "title": (NUMBERS, lambda rows, _: "My very first board\n" + lines(rows)),
    "numbered title": (WORDS, lambda rows, _: "Level 7\n" + lines(rows)),
    "comments": (NUMBERS, lambda rows, _: f"# from seed 12\n{lines(rows)}# the very end\n"),
    "after a board": (NUMBERS, lambda rows, _: f"1 1 2 2\n3 3 4 4\n\n{lines(rows)}"),
    "pandas": (NUMBERS, labelled),
    "sheet": (LETTERS, lambda rows, width: labelled(rows, width, 1, "\t")),
    "our text": (NUMBERS, lambda rows, _: "# deadends-board version=2 stone=X\n" + lines(rows)),
    "JSON": (NUMBERS, lambda rows, _: json.dumps(as_json(rows))),
    "JSON level": (WORDS, lambda rows, _: json.dumps([{"id": 1, "map": rows, "stars": [1, 2]}])),
    "JSON lines": (LETTERS, lambda rows, _: json.dumps({"map": lines(rows, "").split()})),
    "flat": (NUMBERS, lambda rows, width: json.dumps({"cols": width, "map": sum(rows, [])})),  # noqa: RUF017
    "NumPy's printout": (NUMBERS, lambda rows, _: "[[" + "]\n [".join(map(" ".join, rows)) + "]]"),
} | {name: (NUMBERS, lambda rows, _, name=name: pasted(rows, name)) for name in LANGUAGES}


def valid_rows(draw, names):
    """Rows often pair up by themselves, which is when a row could go missing unnoticed."""
    height, width = draw.randint(2, 5), draw.randint(2, 6)
    marks = draw.choice([["0"], ["0", "0", "#"]]) if draw.random() < 0.6 else []

    def cells(count):
        pairs = draw.choices(names[: draw.randint(2, len(names))] + marks, k=count // 2)
        return draw.sample(2 * pairs + ["0"] * (count % 2), count)

    if draw.random() < 0.5:
        return [cells(width) for _ in range(height)]
    flat = cells(height * width)
    return [flat[at : at + width] for at in range(0, len(flat), width)]


def with_a_typo(draw, rows, junk):
    rows = [list(row) for row in rows]
    row = rows[draw.choice([0, -1, draw.randrange(len(rows))])]
    at, cell = draw.choice([0, draw.randrange(len(row))]), draw.choice(junk)
    row[at : at + draw.randint(0, 1)] = draw.choice([[cell], [cell], []])
    return rows


def last_board(text):
    """Its cells by name, or None if it gets no verdict."""
    try:
        file = read_board_file(text, ReadOptions(stone=("#",)))
    except ValueError:
        return None
    if file.questions or any(isinstance(entry, BadBoard) for entry in file.entries):
        return None
    *others, puzzle = file.puzzles
    assert len(others) == text.startswith("1 1 2 2\n3 3 4 4\n\n"), text
    names = {0: "0", -1: "#", **puzzle.names}
    return [[names[kind] for kind in row] for row in puzzle.board.tiles.tolist()]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_typo_never_gives_another_board(layout):
    draw, (names, write) = random.Random(layout), LAYOUTS[layout]
    is_by_character = layout in ("characters", "digits", "JSON lines")
    junk = [cell for cell in JUNK + names if len(cell) == 1 or not is_by_character]
    opened = boards = 25 if layout in LANGUAGES else 150
    for _ in range(boards):
        rows = valid_rows(draw, names)
        if layout in LANGUAGES or layout.startswith("NumPy"):  # where # starts a comment
            rows = [[cell.replace("#", "0") for cell in row] for row in rows]
        clean = last_board(write(rows, len(rows[0])))
        assert clean in (None, rows), write(rows, len(rows[0]))
        opened -= clean is None
        for _ in range(4):
            changed = with_a_typo(draw, rows, junk)
            text = write(changed, len(rows[0]))
            expected = [["0" if cell == "." else cell for cell in row] for row in changed]
            assert last_board(text) in (None, expected), text
    assert opened >= 0.9 * boards
