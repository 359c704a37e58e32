import csv

import pytest
from hypothesis import given, settings, strategies

from engine.maze import read_mazes
from engine.maze.formats.found import WALLS
from engine.maze.starters import generate_maze
from tests.engine.maze.formats.builders import (
    moved,
    openrct2_park,
    openrct2_rides,
    pieces,
    rct2_park,
)

MAZE = moved(generate_maze(2, 2, seed=1), 3, 3)
TWO = pieces(MAZE, ride=1) + pieces(moved(MAZE, 5, 0), ride=254)

names = strategies.text("abcdeé '!7", max_size=31).map(str.strip)
records = strategies.dictionaries(
    strategies.integers(0, 254),
    strategies.tuples(
        names, strategies.integers(1, 999), strategies.integers(1, 255), strategies.integers(0, 3)
    ),
    max_size=6,
)


def expected(written):
    return {
        ride: (name or f"Maze {number}", capacity, WALLS[wall])
        for ride, (name, number, capacity, wall) in written.items()
    }


def listed(data):
    return [(found.name, found.capacity, found.wall) for found in read_mazes(data)]


def with_a_maze_each(written):
    return [
        piece for n, ride in enumerate(written) for piece in pieces(moved(MAZE, 5 * n, 0), ride)
    ]


def by_ride(data):
    return {found.ride: (found.name, found.capacity, found.wall) for found in read_mazes(data)}


@settings(max_examples=25)
@given(
    records.filter(len),
    strategies.sampled_from([(4, 396), (8, 396), (20, 400), (33, 404), (61, 412)]),
)
def test_openrct2_records_come_back(written, version_and_tail):
    chunk = openrct2_rides(written, *version_and_tail)
    park = openrct2_park(with_a_maze_each(written), rides=chunk, version=version_and_tail[0])
    assert by_ride(park) == expected(written)


@settings(max_examples=25)
@given(records.filter(len))
def test_original_records_come_back(written):
    coded = {ride: (name.encode("latin-1"), *rest) for ride, (name, *rest) in written.items()}
    park = rct2_park(with_a_maze_each(written), coding=1, scenario=True, rides=coded)
    assert by_ride(park) == expected(written)


@settings(max_examples=40)
@given(strategies.data())
def test_a_park_opens_whatever_its_records_hold(choices):
    chunk = bytearray(openrct2_rides({1: ("Yew", 1, 8, 0), 254: ("", 2, 9, 3)}))
    places = strategies.integers(0, len(chunk) - 1)
    for place in choices.draw(strategies.lists(places, max_size=4)):
        chunk[place] = choices.draw(strategies.sampled_from([0, 1, 0x7F, 0xFF]))
    cut = choices.draw(strategies.none() | places)
    assert len(read_mazes(openrct2_park(TWO, rides=bytes(chunk[:cut])))) == 2


@given(strategies.binary(max_size=32))
def test_any_bytes_make_a_name_that_prints(name):
    (ride,) = read_mazes(rct2_park(pieces(MAZE, 3), 1, scenario=True, rides={3: (name, 1, 8, 200)}))
    assert ride.name
    assert ride.name.isprintable()


def test_names_lose_their_colours():
    chunk = openrct2_rides({1: ("{GREEN}Yew {RED}庭", 1, 8, 0), 254: ("", 2, 9, 3)})
    assert listed(openrct2_park(TWO, rides=chunk)) == [
        ("Yew 庭", 8, "brick"),
        ("Maze 2", 9, "wood"),
    ]


@pytest.mark.parametrize("kind", [{}, {"scenario": True}, {"classic": True}])
def test_each_kind_of_rct2_park_has_its_rides_elsewhere(kind):
    written = {1: (b"\x92All\xe9e \xff\x01\x00", 1, 133, 2), 254: (b"", 2, 9, 1)}
    data = rct2_park(TWO, rides=written, **kind)
    assert listed(data) == [("Allée Ā", 133, "ice"), ("Maze 2", 9, "hedge")]


def test_players_parks(player_files):
    rows = list(csv.DictReader((player_files / "park_rides.csv").read_text().splitlines()))
    wanted = {(row["file"], int(row["ride"]), row["name"], int(row["capacity"])) for row in rows}
    wanted |= {
        ("parks/johnland.sv4", 21, "Garden Maze", 4),
        ("parks/tumbledown.sc6", 6, "Natham's Wilderness", 16),
    }
    assert wanted == {
        (file, found.ride, found.name, found.capacity)
        for file in {file for file, *_ in wanted}
        for found in read_mazes((player_files / file).read_bytes())
    }
