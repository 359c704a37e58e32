from functools import cache

import pytest
from hypothesis import given, strategies

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.maze.formats import read_mazes, write_drawing
from engine.maze.starters import generate_maze
from tests.engine.maze.formats.builders import (
    classic_park,
    design,
    moved,
    openrct2_park,
    openrct2_rides,
    pieces,
    rct1_park,
    rct2_park,
    zipped,
)

MAZE = moved(generate_maze(3, 3, seed=1), 2, 2)
BUILDERS = {
    "td4": lambda: design(MAZE, version=0),
    "td6": lambda: design(MAZE),
    "sv6": lambda: rct2_park(pieces(MAZE, 0)),
    "gzip": lambda: openrct2_park(pieces(MAZE, 0), 1),
    "zstd": lambda: openrct2_park(pieces(MAZE, 0), 2),
    "rides": lambda: openrct2_park(pieces(MAZE, 0), 0, openrct2_rides({0: ("A", 1, 2, 3)}), 0),
    "sv4": lambda: rct1_park(pieces(MAZE, 0)),
    "sea": lambda: classic_park(rct2_park(pieces(MAZE, 0), scenario=True), "maze.sea"),
    "zip": lambda: zipped({"maze.td6": design(MAZE)}),
    "text": lambda: write_drawing(MAZE).encode(),
}


@cache
def sample(kind):
    return BUILDERS[kind]()


def opens_or_is_refused_in_a_line(data, name=""):
    try:
        return len(read_mazes(data, name)) > 0
    except InputError as error:
        return str(error).endswith(".") and "\n" not in str(error)


@pytest.mark.parametrize("kind", BUILDERS)
def test_tells_files_apart_by_content(kind):
    assert [found.maze for found in read_mazes(sample(kind), f"maze.{kind}")] == [MAZE]


@pytest.mark.parametrize("kind", BUILDERS)
@given(choices=strategies.data())
def test_altered_and_cut_files_never_crash(kind, choices):
    data = bytearray(sample(kind))
    places = strategies.integers(0, min(len(data) - 1, 130)) | strategies.integers(0, len(data) - 1)
    for place, byte in choices.draw(
        strategies.dictionaries(places, strategies.integers(0, 255))
    ).items():
        data[place] = byte
    assert opens_or_is_refused_in_a_line(bytes(data), f"maze.{kind}")
    assert opens_or_is_refused_in_a_line(bytes(data[: choices.draw(places)]), f"maze.{kind}")


@given(
    strategies.sampled_from(
        [b"", b"PK\x03\x04", b"PARK", b"\x00\x14", b"\x03\x20\0\0\0", b"Dead Ends maze version 1\n"]
    ),
    strategies.binary(max_size=400),
)
def test_junk_never_crashes(start, rest):
    assert opens_or_is_refused_in_a_line(start + rest)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04 a zip file", "zip is damaged"),
        (b"a,b\n1,2\n", "not a maze design"),
        (MAX_FILE_BYTES, "not a maze design"),
        (MAX_FILE_BYTES + 1, "64 MB"),
    ],
)
def test_other_files(data, cause):
    with pytest.raises(InputError, match=cause):
        read_mazes(bytes(data))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("parks/leafy_lake.park", "no maze"),
        ("parks/volcania.sea", "no maze"),
        ("designs/not_a_maze.td6", "kind of ride"),
        ("inputs/exit_on_entrance.td6", "no exit"),
        ("inputs/flipped.park", "damaged: its checksum is wrong"),
    ],
)
def test_players_files_that_are_refused(player_files, name, cause):
    with pytest.raises(InputError, match=cause):
        read_mazes((player_files / name).read_bytes(), name)


def test_players_mazes_that_are_joined_get_a_warning(player_files):
    west, east = read_mazes((player_files / "inputs/joined.park").read_bytes())
    assert "gaps" in west.warnings[0]
    assert "gaps" in east.warnings[0]


def test_a_cut_off_rct1_park_is_known_by_its_name():
    with pytest.raises(InputError, match="cut off"):
        read_mazes(sample("sv4")[:-500], "Forest.SV4")
