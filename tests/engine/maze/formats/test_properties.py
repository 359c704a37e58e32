"""What holds for every kind of file: any maze comes back, and any damage gets our own error."""

import tracemalloc
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings, strategies

from engine.inputs import MEGABYTE, InputError
from engine.maze import read_mazes, write_drawing, write_mazes
from engine.maze.starters import generate_maze
from tests.engine.maze.formats.builders import (
    any_mazes,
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
RIDES = openrct2_rides({0: ("A", 1, 2, 3)})
PARKS = {
    "gzip": lambda track: openrct2_park(track, 1),
    "zstd": lambda track: openrct2_park(track, 2),
    "unchecked": lambda track: openrct2_park(track, 0, RIDES, version=0),  # it has no checksum
    "sv6": rct2_park,
    "sc4": lambda track: rct1_park(track, version=120_001, scenario=True),
    "sea": lambda track: classic_park(rct2_park(track, scenario=True), "maze.sea"),
    "zip": lambda track: zipped({"parks/maze.park": openrct2_park(track)}),
}
OTHERS = {
    "td4": design(MAZE, version=0),
    "td6": design(MAZE),
    "txt": write_drawing(MAZE).encode(),
}


@cache
def sample(kind):
    return OTHERS.get(kind) or PARKS[kind](pieces(MAZE, 0))


@pytest.mark.parametrize("kind", [*PARKS, *OTHERS])
def test_tells_files_apart_by_content(kind):
    name = "maze.sea" if kind == "sea" else "maze.dat"
    assert [found.maze for found in read_mazes(sample(kind), name)] == [MAZE]


@pytest.mark.parametrize("kind", PARKS)
@settings(max_examples=4)
@given(any_mazes(), strategies.integers(0, 254))
def test_any_maze_is_read_from_a_park_and_written_back(kind, maze, ride):
    maze, name = moved(maze, 4, 4), f"maze.{kind}"
    data = PARKS[kind](pieces(maze, ride))
    assert [(found.ride, found.maze) for found in read_mazes(data, name)] == [(ride, maze)]
    changed = replace(maze, hedges=~maze.hedges)
    assert read_mazes(write_mazes(data, {ride: changed}, name).data)[0].maze == changed


@settings(max_examples=6)
@given(strategies.text("abcXYZ 09-_'é庭", min_size=1, max_size=30))
def test_any_name_is_the_key_to_its_sea_file(stem):
    data = classic_park(sample("sv6"), f"{stem}.sea")
    assert read_mazes(data, f"{stem}.sea") == read_mazes(sample("sv6"))


def assert_is_handled(data, name=""):
    """The file is read and written again, or refused in a line, and takes little memory."""
    refusal = "None."
    tracemalloc.start()
    try:
        first = read_mazes(data, name)[0]
        write_mazes(data, {first.ride: replace(first.maze, hedges=~first.maze.hedges)}, name)
    except InputError as error:
        refusal = str(error)
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert refusal.endswith(".")
    assert "\n" not in refusal
    assert peak < 64 * MEGABYTE


@pytest.mark.parametrize("kind", [*PARKS, *OTHERS])
@settings(max_examples=15)
@given(choices=strategies.data())
def test_altered_and_cut_files(kind, choices):
    data = bytearray(sample(kind))
    in_header = strategies.integers(0, min(len(data) - 1, 130))
    places = in_header | strategies.integers(0, len(data) - 1)
    changes = strategies.dictionaries(places, strategies.integers(0, 255), min_size=1)
    for place, byte in choices.draw(changes).items():
        data[place] = byte
    assert_is_handled(bytes(data), f"maze.{kind}")
    assert_is_handled(bytes(data[: choices.draw(places)]), f"maze.{kind}")


@given(
    strategies.sampled_from(
        [b"", b"PK\x03\x04", b"PARK", b"\x00\x14", b"\x03\x20\0\0\0", b"Dead Ends maze version 1\n"]
    ),
    strategies.binary(max_size=400),
)
def test_junk(start, rest):
    assert_is_handled(start + rest)
