import struct
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies

from engine.inputs import InputError
from engine.maze.formats import read_mazes, write_design
from engine.maze.grid import Gate, Maze, open_sides
from engine.maze.starters import blank_maze, generate_maze
from tests.engine.maze.formats.builders import SAMPLES, design, moved, runs, sealed

COMB = (SAMPLES / "comb2.td6").read_bytes()
MAZE = generate_maze(4, 3, seed=1)


def read(data):
    (found,) = read_mazes(data)
    return found.maze


def at_origin(maze):
    return moved(maze, *(-maze.tiles.min(axis=0)).tolist())


def row_of(count, hedges=0x1010):
    tiles = np.array([(x, 0) for x in range(count)])
    return Maze(tiles, np.full(count, hedges), Gate(-1, 0, 2), (Gate(count, 0, 0),))


def test_reads_the_games_comb():
    (found,) = read_mazes(COMB)
    assert (found.ride, found.warnings) == (0, ())
    assert found.maze.tiles.tolist() == [[0, 0], [1, 0], [0, 1], [1, 1]]
    assert found.maze.hedges.tolist() == [0x1712, 0x1236, 0x3532, 0x1327]
    assert (found.maze.entrance, found.maze.exits) == (Gate(1, -1, 1), (Gate(0, -1, 1),))


@pytest.mark.parametrize("name", ["comb2.td6", "comb5_mirror.td6"])
def test_writes_the_same_bytes_as_the_game(name):
    data = (SAMPLES / name).read_bytes()
    assert write_design(read(data)) == data


def test_writes_players_designs_back_byte_for_byte(player_files):
    paths = [path for path in player_files.glob("designs/*.td6") if path.stem != "not_a_maze"]
    assert len(paths) >= 12
    for path in paths:
        assert write_design(read(path.read_bytes())) == path.read_bytes(), path.name


@pytest.mark.parametrize(
    ("version", "offset"), [(0, 0x1A650), (1, 0x1A67C), (2, 0x1D4C1), (3, 0x1D4C1)]
)
def test_reads_each_version(version, offset):
    (found,) = read_mazes(design(MAZE, version, offset=offset))
    assert (found.maze, found.warnings) == (MAZE, ())


@given(strategies.lists(strategies.integers(0, 0xFFFF), min_size=12, max_size=12))
def test_any_hedges_come_back_as_guests_see_them(hedges):
    maze = moved(replace(MAZE, hedges=np.array(hedges)), 100, 200)
    data = write_design(maze)
    assert data == sealed(data[:-4])
    again = at_origin(read(data))
    assert replace(again, hedges=maze.hedges) == at_origin(maze)
    assert (open_sides(again) == open_sides(maze)).all()


@pytest.mark.parametrize("hedges", [0x0000, 0x0801, 0x8001])
def test_a_tile_is_never_written_as_a_gate_or_as_the_end(hedges):
    assert (
        open_sides(read(write_design(row_of(3, hedges)))) == open_sides(row_of(3, hedges))
    ).all()


@pytest.mark.parametrize("maze", [row_of(253), blank_maze(50, 40)])
def test_holds_the_widest_and_the_largest_maze(maze):
    assert at_origin(read(write_design(maze))) == maze


@pytest.mark.parametrize(
    ("maze", "reason"),
    [
        (row_of(254), "256 tiles across"),
        (row_of(2001), "2,000 tiles"),
        (row_of(253, hedges=0), "needs a hedge"),
        (replace(MAZE, exits=()), "and an exit"),
        (replace(MAZE, entrance=None), "needs an entrance"),
        (replace(MAZE, exits=(*MAZE.exits, Gate(-1, 0, 2))), "one exit"),
    ],
)
def test_refuses_to_write_with_the_reason(maze, reason):
    with pytest.raises(InputError, match=reason):
        write_design(maze)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (design(MAZE, ride_type=52), "another kind of ride"),
        (design(replace(MAZE, exits=())), "no exit"),
        (design(replace(MAZE, entrance=None)), "no entrance"),
        (design(MAZE, extra=struct.pack("<bbH", 9, 9, 1) * 1989), "2,000 tiles"),
        (sealed(runs(bytes(0x1F850C)), -110_001), "RollerCoaster Tycoon 1"),
        (sealed(runs(bytes(0x1F850C)), 0x1D4C1), "RollerCoaster Tycoon 1"),
        (b"\x00\x14" + b"\x80\x00" * 2**22 + bytes(4), "512 MB"),
    ],
    ids=range(7),
)
def test_refuses_to_read_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_mazes(data)


def test_every_cut_is_called_a_cut():
    for length in range(6, len(COMB)):
        with pytest.raises(InputError, match="cut off"):
            read_mazes(COMB[:length])


def test_a_wrong_checksum_is_only_a_warning():
    (found,) = read_mazes(COMB[:-4] + bytes(4))
    assert found.maze == read(COMB)
    assert "checksum" in found.warnings[0]


def test_warns_of_missing_and_stacked_tiles():
    (found,) = read_mazes(design(replace(MAZE, tiles=MAZE.tiles[:-2], hedges=MAZE.hedges[:-2])))
    assert "missing" in found.warnings[0]
    (found,) = read_mazes(design(MAZE, extra=struct.pack("<bbH", 1, 1, 0xFFFF)))
    assert found.maze == MAZE
    assert "one place" in found.warnings[0]
