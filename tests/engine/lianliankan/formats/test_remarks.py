"""Titles, comments and legends that speak of cells or of gravity."""

import pytest

from engine.inputs import InputError
from engine.lianliankan import Board, Rules, read_boards
from engine.lianliankan.formats.questions import ReadOptions
from engine.lianliankan.formats.reading import read_board_file

ROWS, ARRAY = "1 9 2\n2 9 1\n", "[[1, 9, 2], [2, 9, 1]]"
BOARD = Board([[1, 9, 2], [2, 9, 1]])
LAYER = "0 1 0\n0 0 0\n"


def answered(text, label):
    (question,) = read_board_file(text).questions
    answer = {each.label: each for each in question.answers}[label]
    file = read_board_file(text, ReadOptions().answered(answer))
    assert file.questions == []
    (puzzle,) = file.entries
    return puzzle


@pytest.mark.parametrize(
    "text",
    [
        f"# 9 is a stone\n{ROWS}",
        f"# legend: 0 = empty, -1 = hole, 9 = wall\n{ROWS}",
        f"// 0: blank, 9: Rock\nvar map = {ARRAY};",
        f"map = {ARRAY}  # 其中9表示障碍物",
        f'{{"legend": {{"1": "apple", "9": "stone"}}, "board": {ARRAY}}}',
    ],
)
def test_a_tile_that_a_legend_calls_no_tile_is_asked_about(text):
    with pytest.raises(InputError, match="--stone 9"):
        read_boards(text)
    assert answered(text, "A stone").board == Board([[1, -1, 2], [2, -1, 1]])
    assert read_boards(text, tile=9)[0].board == BOARD


@pytest.mark.parametrize(
    "text",
    [
        f"# the tiles fall down\n{ROWS}",
        f"Level 1 (gravity down)\n{ROWS}",
        f"{ROWS}\ngravity down",
        f"map = {ARRAY}  # gravity: down",
        f'{{"board": {ARRAY}, "rule": "Tiles slide down"}}',
        f'{{"board": {ARRAY}, "mode": "fall"}}',
        f'{{"board": {ARRAY}, "autoDrop": 1}}',
        f'{{"board": {ARRAY}, "hasgravity": 1}}',
        f'{{"board": {ARRAY}, "是否下落": 1}}',
    ],
)
def test_gravity_in_other_words_is_asked_about(text):
    with pytest.raises(InputError, match="--shift"):
        read_boards(text)
    assert answered(text, "↓ Down").rules == Rules(shift="down")
    assert answered(text, "It is not about gravity").rules is None


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (f"{ROWS}\nice\n{LAYER}", "ice"),
        (f"[tiles]\n{ROWS}[locked]\n{LAYER}", "locked"),
        (f"tiles:\n{ROWS}\n# frozen cells\n{LAYER}", "frozen cells"),
        (f'{{"board": {ARRAY}, "frozentiles": [1, 4]}}', "frozentiles"),
        (f'{{"board": {ARRAY}, "冰块": [1, 4]}}', "冰块"),
    ],
)
def test_a_layer_is_asked_about_and_is_no_board(text, key):
    with pytest.raises(InputError, match=f"--ignore '?{key}"):
        read_boards(text)
    assert [each.board for each in read_boards(text, ignore=key)] == [BOARD]
    assert answered(text, "It doesn’t matter").board == BOARD


def test_a_table_under_the_name_of_a_layer_is_a_board_if_the_user_says_so():
    assert len(read_boards(f"{ROWS}\nRock\n1 1 2\n2 1 1", key="Rock")) == 2


@pytest.mark.parametrize(
    "text",
    [
        f"Level 9: Rock garden\n{ROWS}",
        f"Level 1: Zero Gravity\n{ROWS}",
        f"Level 2: Falling Down\n{ROWS}",
        f"Green forest\n{ROWS}\nIce cave\n{ROWS}",
        f"# 0 = empty, -1 = wall, 7 = stone\n{ROWS}",
        f'{{"name": "Fall", "title": "All fall down", "dropRate": 2, "board": {ARRAY}}}',
    ],
)
def test_a_levels_name_and_a_legend_of_other_marks_raise_no_question(text):
    assert {(each.board, each.rules) for each in read_boards(text)} == {(BOARD, None)}


@pytest.mark.parametrize(
    ("text", "key", "message"),
    [
        (f'{{"rows": 3, "cols": 3, "board": {ARRAY}}}', "rows", "is “3”, but the board has 2"),
        (f'{{"rows": 2, "cols": 4, "board": {ARRAY}}}', "cols", "is “4”, but the board has 3"),
        ('{"columns": 8, "board": ["192", "291"]}', "columns", "is “8”, but the board has 3"),
        (f"# rows: 7\n{ROWS}", "rows", "is “7”, but the board has 2"),
    ],
)
def test_a_stated_size_that_the_board_does_not_have_is_asked_about(text, key, message):
    with pytest.raises(InputError, match=f"{message}.*--ignore {key}"):
        read_boards(text)
    assert [each.board for each in read_boards(text, ignore=key)] == [BOARD]


@pytest.mark.parametrize(("rows", "cols"), [(2, 3), (3, 2), (4, 5)])
def test_a_stated_size_may_be_turned_or_count_a_margin(rows, cols):
    (puzzle,) = read_boards(f'{{"rows": {rows}, "cols": {cols}, "board": {ARRAY}}}')
    assert puzzle.board == BOARD
