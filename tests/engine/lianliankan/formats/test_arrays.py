import json
import pprint
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan import Board, Rules, read_boards
from engine.lianliankan.formats.puzzle import BadBoard
from engine.lianliankan.formats.reading import read_board_file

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
    "Ruby": ("MAP = [\n", "%w[", "]", ",\n", "\n]"),
    "Haskell": ("board :: [[Int]]\nboard = [", "[", "]", "\n  , ", "]"),
    "MATLAB": ("map = [", "", "", "; ", "];"),
}


def pasted(rows, language):
    before, left, right, between, after = LANGUAGES[language]
    return before + between.join(left + ", ".join(map(str, row)) + right for row in rows) + after


@st.composite
def grids(draw):
    rows, pairs = draw(st.integers(2, 5)), draw(st.integers(1, 16))
    kinds = draw(st.lists(st.integers(0, 40), min_size=rows * pairs, max_size=rows * pairs))
    return np.reshape(draw(st.permutations(2 * kinds)), (rows, -1))


@settings(max_examples=5)
@given(grids())
def test_an_array_reads_the_same_from_any_language(grid):
    texts = [pasted(grid.tolist(), language) for language in LANGUAGES]
    texts += [str(grid), repr(grid), str(grid / 1), repr(list(map(list, grid))), repr(list(grid))]
    texts += [pprint.pformat(grid.tolist()), json.dumps(grid.tolist(), indent=2)]
    for text in texts:
        puzzles = read_boards(text, empty=0, tile=range(1, 41))
        assert [puzzle.board for puzzle in puzzles] == [Board(grid)], text


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"levels": [{"id": 1, "tiles": ROWS}, {"id": 2, "tiles": ROWS}]}),
        json.dumps({"level1": ROWS, "level2": ROWS}),
        json.dumps({"chapters": [{"levels": {"a": {"data": ROWS}, "b": {"data": ROWS}}}]}),
        json.dumps([{"map": ROWS, "stars": [1, 2], "solution": [[0, 1, 1, 1]]}] * 2),
        json.dumps([{"layout": ["12.", ".21"]}] * 2),
        json.dumps([ROWS, ROWS]),
        json.dumps({name: {"map": ROWS, "rewards": [[1, 1, 5], [2, 2, 5]]} for name in "ab"}),
        json.dumps([{"id": 1, "width": 3, "height": 2, "tiles": [1, 2, 0, 0, 2, 1]}] * 2),
        json.dumps([{"rows": [{"cells": row} for row in ROWS]}] * 2),
        json.dumps([{"map": "1,2,0;0,2,1"}] * 2),
        "[1, 2, 0]\n[0, 2, 1]\n\n[1, 2, 0]\n[0, 2, 1]",
        f"switch (level) {{ case 1: map = {ROWS}; break; case 2: map = {ROWS}; break; }}",
        f"steps = [[0, 1], [1, 0], [0, -1]]\nmap1 = {ROWS}\nmap2 = {ROWS}",
        f"LEVELS = [Level('one', {ROWS}, time=60), Level('two', {ROWS}, time=50)]",
        "a[0] = [1, 2, 0]\na[1] = [0, 2, 1]\n\na[0] = [1, 2.0f, 0]\na[1] = [0, 2, 1]",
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


def test_minus_one_is_a_stone_in_our_own_record_and_a_question_elsewhere():
    rows = [[1, -1, -1, 1]]
    ours = {"board": rows, "shift": "none", "outside": True}
    assert read_boards(json.dumps(ours))[0].board == Board(rows)
    assert read_boards(json.dumps(ours), empty=[-1, 0])[0].board == Board([[1, 0, 0, 1]])
    for value in {"board": rows}, {"map": rows}, rows:
        with pytest.raises(InputError, match="--stone -1"):
            read_boards(json.dumps(value))


@pytest.mark.parametrize("text", [json.dumps({"a": ROWS, "b": ROWS}), f"a = {ROWS}\nb = {ROWS}"])
def test_under_two_keys_the_user_says_which(text):
    for answers, option in (
        ({}, "--key a"),
        ({"key": "a"}, "--ignore b"),
        ({"key": "c"}, "“a”, “b”"),
    ):
        with pytest.raises(InputError, match=option):
            read_boards(text, **answers)
    assert len(read_boards(text, key="a", ignore="b")) == len(read_boards(text, ignore="a")) == 1
    assert len(read_boards(text, key=["a", "b"])) == 2


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("iceCells", [[0, 1]]),
        ("locked", [4]),
        ("bombs", 2),
        ("extras", [{"x": 1, "y": 0}]),
        ("special", [[1, 2]]),
        ("overlay", [0, 0, 1, 0, 0, 0]),
        ("top", ["..#", "..."]),
        ("shiftDir", 5),
        ("gravity", True),
        ("outside", "sometimes"),
        ("allowOutside", False),
        ("maxTurns", 3),
        ("hasIce", True),
        ("drop", 1),
        ("pull", "down"),
        ("mode", "fall_left"),
    ],
)
def test_a_key_about_cells_or_gravity_is_a_question_wherever_it_stands(key, value):
    for level in (
        {"map": ROWS, key: value},
        {key: value, "levels": [{"map": ROWS}]},
        [{"map": ROWS, "rules": {key: value}}],
    ):
        with pytest.raises(InputError, match=f"--ignore {key}"):
            read_boards(json.dumps(level))
        assert read_boards(json.dumps(level), ignore=key)[0].board == Board(ROWS)


def test_a_levels_number_name_score_and_time_are_no_question():
    level = {"id": 1, "name": "Ice cave", "locked": True, "time": 60, "stars": [[1, 2], [2, 3]]}
    level |= {"size": [2, 3], "blockSize": 32, "fallSpeed": 2, "ice": [], "tags": ["a", "b"]}
    (puzzle,) = read_boards(json.dumps({**level, "map": ROWS}))
    assert (puzzle.board, puzzle.rules, puzzle.details["time"]) == (Board(ROWS), None, 60)


def test_a_tiled_maps_properties_and_every_other_layer_count():
    tiles = {"name": "tiles", "data": [1, 2, 0, 0, 2, 1], "x": 0, "y": 0}
    tiled = {"width": 3, "height": 2, "renderorder": "right-down", "layers": [tiles]}
    tiled["properties"] = [{"name": "gravity", "type": "string", "value": "down"}]
    (puzzle,) = read_boards(json.dumps(tiled))
    assert (puzzle.board, puzzle.rules) == (Board(ROWS), Rules(shift="down"))
    tiled["layers"].insert(0, {"name": "background", "data": [9] * 6})
    with pytest.raises(InputError, match="--ignore background"):
        read_boards(json.dumps(tiled))


def test_plain_gravity_is_read_and_a_levels_own_wins():
    levels = [{"map": ROWS}, {"map": ROWS, "Gravity": "LEFT"}, {"map": ROWS, "gravity": False}]
    puzzles = read_boards(json.dumps({"gravity": "down", "levels": levels}))
    assert [puzzle.rules.shift for puzzle in puzzles] == ["down", "left", "none"]
    assert read_boards(f"GRAVITY = 'up'\nMAP = {ROWS}")[0].rules == Rules(shift="up")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("int map[] = {1, 2, 0, 0, 2, 1};", 1),
        ("[1, 2, 0, 0, 2, 1]", 1),
        ("[[1, 2, 0, 0, 2, 1], [1, 2, 0, 0, 2, 1]]", 2),
        ('{"levels": ["12..21", "12..21"]}', 2),
        ('[{"id": "a", "map": "12..21", "stars": [1, 2, 3]}]', 1),
        ("1,2,0,0,2,1\n1,2,0,0,2,1", 2),
    ],
)
def test_with_a_width_each_flat_list_or_line_is_a_board(text, count):
    assert [puzzle.board for puzzle in read_boards(text, width=3)] == [Board(ROWS)] * count


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("int map[2][2] = {1, 2, 2, 1};", "--width"),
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


@pytest.mark.parametrize("item", ["1.5,", "[1, 2, 3],"])
def test_a_huge_flat_list_is_refused_before_it_is_built(item):
    text = "[" + item * 500_000 + "1]"
    tracemalloc.start()
    with pytest.raises(InputError, match="limit of 60×60"):
        read_boards(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * len(text)  # built, it would take eight times the text or more
