import base64
import re
import zlib

import pytest
from hypothesis import given

from engine.inputs import InputError
from engine.lianliankan.board import Board, Rules
from engine.lianliankan.formats.records import read_code, read_record, write_code
from tests.engine.lianliankan.formats.damage import check_damage_is_refused_or_harmless
from tests.engine.lianliankan.game.test_game import any_rules, boards

VERSION_1 = (
    "1.eNqrVsovLSnOTElVskpLzClO1VEqzshMK1GyUspJBVI6Skn5iUUpSlbR0Y"
    "Y6RjoGsTrRBjpAVmysjlJeYm5qsZJVtZIhUHVyIkixEZD1vHu6Um0tANh4Gxw"
)
VERSION_2 = "2.eNqrVsovLSnOTElVsiopKk3VUSrOyEwrUbJSysvPS1XSUUrKTyxKUbKKjjbU0TXUMYyNrQUAtXgQKg"


def test_version_1_opens():
    puzzle = read_code(VERSION_1)
    assert puzzle.board == Board([[1, 2, 0], [0, 1, 2]])
    assert puzzle.rules == Rules(outside=False, shift="left")
    assert puzzle.names == {1: "cat", 2: "狗"}


def test_version_2_opens():
    assert read_code(VERSION_2).board == Board([[1, -1, 1]])


@given(boards(side=12), any_rules)
def test_a_code_needs_no_escaping_and_gives_the_board_back(board, rules):
    code = write_code(board, rules)
    assert re.fullmatch(r"[\w.-]+", code, re.ASCII)
    puzzle = read_code(code)
    assert (puzzle.board, puzzle.rules, puzzle.names) == (board, rules, {})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (VERSION_1[:-8], "cut short"),
        ("3" + VERSION_1[1:], "version 3"),
        ("1." + base64.urlsafe_b64encode(zlib.compress(bytes(10**7))).decode(), "damaged"),
    ],
    ids=["cut", "newer", "swelling"],
)
def test_a_fault_is_named(code, message):
    with pytest.raises(InputError, match=message):
        read_code(code)


def test_damage_never_gives_another_board():
    check_damage_is_refused_or_harmless(lambda code: [read_code(code)], VERSION_1)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ([], "The board's record must be an object."),
        ({}, "The board's record needs “board”."),
        ({"board": [[1, 1], 2]}, "In the board's record, “board”, item 2 must be a list."),
        (
            {"board": [[1, 1]], "outside": 1},
            "In the board's record, “outside” must be true or false.",
        ),
    ],
)
def test_a_value_of_the_wrong_type_is_named_in_plain_words(record, message):
    with pytest.raises(InputError) as refusal:
        read_record(record)
    assert str(refusal.value) == message
