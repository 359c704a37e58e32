import json
import pprint
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan import Board, Rules, read_boards
from engine.lianliankan.formats import BadBoard, read_board_file
from tests.engine.lianliankan.formats.damage import check_damaged_copies

ROWS = [[1, 2, 0], [0, 2, 1]]
# What goes before the rows, around each, between them, and after them.
LANGUAGES = {
    "C": ("/* one */\nstatic const int map[2][3] = {\n  ", "{", "}", ", // a row\n  ", "\n};"),
    "C rows alone": ("", "  {", "}", ",\n", ""),
    "C++": ("std::vector<std::vector<int>> map{", "{", "}", ", ", "};"),
    "C#": ("int[,] map = new int[,] { ", "{ ", " }", ", ", " };"),
    "Java": ("int[][] map = new int[][]{", "new int[]{", "}", ",\n", "};"),
    "JavaScript": ("export const map: number[][] = [\n", "[", "]", ",\n", ",\n];"),
    "JavaScript object": ("const level = {id: 1, 'size': [2, 3], map: [", "[", "]", ",", "]}"),
    "Lua": ("-- level one\nlocal map = {\n", "{", "}", ",\n", "\n}\nreturn map"),
    "Python": ("# level (one\nMAP: list[list[int]] = [", "[", "]", ",  # a row\n", "]"),
    "Python tuples": ("(", "(", ",)", ", ", ",)"),
    "NumPy": ("np.array([", "[", "]", ", ", "], dtype=np.int32)"),
    "Go": ("m := [][]int{", "{", "}", ",\n", "}"),
    "Rust": ("let map: [[i32; 3]; 2] = [", "[", "]", ", ", "];"),
    "Rust vectors": ("vec![", "vec![", "]", ", ", "]"),
    "Kotlin": ("val map = arrayOf(", "intArrayOf(", ")", ",\n", ")"),
    "PHP": ("$map = array(", "array(", ")", ", ", ");"),
    "R": ("rbind(", "c(", ")", ", ", ")"),
    "Java class": (
        "package game;\nclass Maps {\n  static int[][] first(int n) {\n    if (n > 0) { log(n); }\n"
        "    return new int[][] {",
        *("{", "}", ",\n", "};\n  }\n}"),
    ),
    "C# lists": ("var map = new List<List<int>>() {\n", "new List<int> {", "}", ",\n", "};"),
    "C# arrays": ("int[][] map = new int[2][] {\n", "new int[3] {", "}", ",\n", "};"),
    "Dart": ("final map = <List<int>>[\n", "<int>[", "]", ",\n", "];"),
    "Lua comments": ("--[[ the\nlevels ]]\nmap = { --first\n", "{", "}", ", --row\n", "\n}"),
    "Python string": ('MAP = """\n', "", "", "\n", '\n"""'),
    "row by row": ("var map = [];\n", "map.push([", "]);", "\n", ""),
    "flat, in lines": ("int map[] = {\n", "", "", ",\n", "\n};"),
    "YAML": ("name: one\nmap:\n", "  - [", "]", "\n", ""),
    "MATLAB": ("map = [", "", "", "; ", "];"),
}


def pasted(rows, language):
    before, left, right, between, after = LANGUAGES[language]
    return before + between.join(left + ", ".join(map(str, row)) + right for row in rows) + after


@st.composite
def grids(draw):
    rows, pairs = draw(st.integers(2, 5)), draw(st.integers(1, 20))
    kinds = draw(st.lists(st.integers(0, 120), min_size=rows * pairs, max_size=rows * pairs))
    return np.reshape(draw(st.permutations(2 * kinds)), (rows, -1))


@settings(max_examples=10)
@given(grids())
def test_an_array_reads_the_same_from_any_language(grid):
    texts = [pasted(grid.tolist(), language) for language in LANGUAGES]
    texts += [str(grid), repr(grid), str(grid / 1), repr(list(map(list, grid))), repr(list(grid))]
    texts += [pprint.pformat(grid.tolist()), json.dumps(grid.tolist(), indent=2)]
    for text in texts:
        assert [puzzle.board for puzzle in read_boards(text)] == [Board(grid)], text


@pytest.mark.parametrize("language", ["C", "Java", "Lua", "NumPy", "MATLAB"])
def test_damaged_code_gives_our_error(language):
    check_damaged_copies(read_boards, pasted(ROWS, language))


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"levels": [{"id": 1, "tiles": ROWS}, {"id": 2, "tiles": ROWS}]}),
        json.dumps({"easy": ROWS, "hard": ROWS}),
        json.dumps({"chapters": [{"levels": {"a": {"data": ROWS}, "b": {"data": ROWS}}}]}),
        json.dumps([{"map": ROWS, "stars": [1, 2], "solution": [[0, 1, 1, 1]]}] * 2),
        json.dumps([{"layout": ["12.", ".21"]}] * 2),
        json.dumps([ROWS, ROWS]),
        json.dumps({name: {"map": ROWS, "drops": [[1, 1, 5], [2, 2, 5]]} for name in "ab"}),
        json.dumps([{"id": 1, "width": 3, "height": 2, "tiles": [1, 2, 0, 0, 2, 1]}] * 2),
        json.dumps([{"rows": [{"cells": row} for row in ROWS]}] * 2),
        json.dumps([{"map": "1,2,0;0,2,1"}] * 2),
        "[1, 2, 0]\n[0, 2, 1]\n\n[1, 2, 0]\n[0, 2, 1]",
        f"switch (level) {{ case 1: map = {ROWS}; break; case 2: map = {ROWS}; break; }}",
        f"steps = [[0, 1], [1, 0], [0, -1]]\neasy = {ROWS}\nhard = {ROWS}",
        f"LEVELS = [Level('one', {ROWS}, time=60), Level('two', {ROWS}, time=50)]",
        "a[0] = [1, 2, 0]\na[1] = [0, 2, 1]\nb[0] = [1u, 2.0f, 0]\nb[1] = [0, 2L, 1]",
        f"one = {ROWS}\ntwo = {ROWS}",
        f"int maps[2][2][3] = {[ROWS, ROWS]};".replace("= [[[", "= {[[").replace("]]];", "]]};"),
        "return {[1] = {{1, 2, 0}, {0, 2, 1}}, [2] = {{1, 2, nil}, {nil, 2, 1}}}",
    ],
)
def test_boards_are_found_under_any_key(text):
    assert [puzzle.board for puzzle in read_boards(text)] == [Board(ROWS)] * 2


def test_a_levels_other_grid_is_named():
    (puzzle,) = read_boards(json.dumps([{"prizes": [[1, 9]], "map": ROWS, "shift": "down"}]))
    assert (puzzle.board, puzzle.rules) == (Board(ROWS), Rules(shift="down"))
    assert "“prizes”" in puzzle.notes[0]


def test_a_level_without_its_board_keeps_its_place():
    entries = read_board_file(json.dumps([{"map": ROWS}, {"map": None}, {"map": ROWS}])).entries
    assert [isinstance(entry, BadBoard) for entry in entries] == [False, True, False]


def test_minus_one_is_a_stone_under_our_key_and_a_question_elsewhere():
    rows = [[1, -1, -1, 1]]
    ours = read_board_file(json.dumps({"board": rows, "shift": "none", "outside": True}))
    assert (ours.puzzles[0].board, ours.questions) == (Board(rows), [])
    assert read_boards(json.dumps({"board": rows}))[0].board == Board(rows)
    for value in {"board": rows}, {"map": rows}, rows:
        assert [each.mark for each in read_board_file(json.dumps(value)).questions] == ["-1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("int map[2][2] = {1, 2, 2, 1};", "one flat list"),
        (str(np.ones((40, 40), int)), "leaves out cells"),
        ("map = [[1, 2], [2, 1]]]", "line 1 closes nothing"),
        ("map = [[1, 2], [2, 1], 3]", "list of rows"),
        ('{"format": "deadends-pack", "version": 1, "levels": [', "JSON is broken"),
        ("map = [" + "[1, 1], " * 300_000 + "]", "up to 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_code_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_boards(text)


def test_minus_one_in_a_variable_called_board_is_still_a_question():
    read = read_board_file("board = [[1, -1], [-1, 1]]")
    assert (read.puzzles[0].board.stone_count, read.questions[0].mark) == (0, "-1")


@pytest.mark.parametrize("item", ["1.5,", "[1, 2, 3],"])
def test_a_huge_flat_list_is_refused_before_it_is_built(item):
    text = "[" + item * 500_000 + "1]"
    tracemalloc.start()
    with pytest.raises(InputError, match="limit of 60×60"):
        read_boards(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(text)
