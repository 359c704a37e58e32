from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.inputs import InputError
from engine.lianliankan import Board, Rules, read_boards, write_board
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.formats.marks import name_in
from engine.lianliankan.formats.reading import read_board_file

SAMPLES = Path(__file__).with_name("samples")
AWKWARD = ["0", "-1", "NA", "X", "XX", "#", "---", "[1]", ",", "1:", "a,b", 'say "hi"', "it's", "*"]
AWKWARD += ["V1", "猫", "a // b", "a # note", "<b>", "</b>"]
AWKWARD += ["red dragon", "// x", "```", "a=[", "1", "2", "3", "A", "B", "{", "version", "wall"]

any_name = st.sampled_from(AWKWARD) | st.text("ab1 ,;|#'\"[(=-.“", min_size=1, max_size=4).filter(
    lambda name: name == name_in(name) and name != "."
)


@st.composite
def boards(draw):
    rows, cols = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    pairs = draw(st.lists(st.sampled_from([1, 2, 3, 40]), max_size=rows * cols // 2))
    rest = rows * cols - 2 * len(pairs)
    marks = draw(st.lists(st.sampled_from([0, 0, -1]), min_size=rest, max_size=rest))
    cells = draw(st.permutations(2 * pairs + marks))
    return Board([cells[at : at + cols] for at in range(0, len(cells), cols)])


def named_cells(board, names):
    return [[names.get(kind, kind) for kind in row] for row in board.tiles.tolist()]


@settings(max_examples=150)
@given(
    boards(),
    st.just(Rules()) | st.builds(Rules, st.booleans(), st.sampled_from(SHIFTS)),
    st.just(["1", "2", "3", "40"]) | st.lists(any_name, min_size=4, max_size=4, unique=True),
)
def test_whatever_is_written_reads_back_as_the_same_game(board, rules, words):
    names = dict(zip([1, 2, 3, 40], words, strict=True))
    read = read_board_file("\n".join([write_board(board, names, rules)] * 2))
    assert len(read.puzzles) == len(read.entries) == 2
    for puzzle in read.puzzles:
        assert named_cells(puzzle.board, puzzle.names) == named_cells(board, names)
        assert (puzzle.rules or Rules(), puzzle.notes) == (rules, ())
    assert read.questions == []


@pytest.mark.parametrize("words", [["a // b", "c"], ["<b>", "</b>"]])
def test_a_name_is_never_taken_for_a_comment_or_for_xml(words):
    for board in Board([[1, -1, 2], [2, 0, 1]]), Board([[1, 2], [2, 1]]):
        (puzzle,) = read_boards(write_board(board, dict(enumerate(words, 1))))
        assert (puzzle.board, list(puzzle.names.values())) == (board, words)


def test_the_first_line_is_written_only_when_it_is_needed():
    assert write_board(Board([[1, 0, 1]]), rules=Rules()) == "1 . 1\n"
    assert write_board(Board([[1, -1, 1]])) == "# deadends-board version=2 stone=X\n1 X 1\n"


def test_names_that_would_read_alike_give_way_to_numbers():
    assert write_board(Board([[1, 2, 2, 1]]), {1: "7", 2: "07"}) == "1 2 2 1\n"


def test_each_version_opens():
    (first,) = read_boards((SAMPLES / "board_version_1.txt").read_bytes())
    assert (first.board, first.rules) == (Board([[1, 0, 1], [2, 2, 0]]), None)
    (second,) = read_boards((SAMPLES / "board_version_2.txt").read_bytes())
    assert second.board == Board([[1, -1, 1], [2, 0, 2]])
    assert (second.names, second.rules) == ({1: "0", 2: "cat"}, Rules(False, "down"))


def test_a_newer_version_is_refused():
    with pytest.raises(InputError, match="version 3"):
        read_boards("# deadends-board version=3\n1 1")


def test_tiles_that_count_up_are_not_taken_for_labels():
    board = Board([[0, 1, 2, 3], [1, 4, 4, 0], [2, 5, 0, 5], [3, 0, 6, 6]])
    assert read_boards(write_board(board))[0].board == board
