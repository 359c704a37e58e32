import struct
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies

from engine.inputs import InputError
from engine.maze import read_mazes, write_design, write_mazes
from engine.maze.grid import Gate, Maze, open_sides
from engine.maze.layouts import whole_park
from engine.maze.starters import blank_maze, generate_maze
from tests.engine.maze.formats.builders import SAMPLES, design, moved, sealed, unpacked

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


def unrated(data):
    """The game saved the samples before it had rated them."""
    plain = unpacked(data)
    return plain[:0x5B] + plain[0x5E:]


@pytest.mark.parametrize("name", ["comb2.td6", "comb5_mirror.td6"])
def test_writes_the_same_bytes_as_the_game(name):
    data = (SAMPLES / name).read_bytes()
    assert unrated(write_design(read(data))) == unrated(data)


@pytest.mark.parametrize(
    ("maze", "version", "tenths"),
    [
        (MAZE, 2, [14, 7, 0]),
        (blank_maze(10, 10), 2, [23, 25, 0]),
        (blank_maze(50, 40), 3, [23, 25, 0]),
    ],
)
def test_writes_the_true_ratings_and_the_games_version(maze, version, tenths):
    plain = unpacked(write_design(maze))
    assert (plain[7] >> 2, list(plain[0x5B:0x5E])) == (version, tenths)


@pytest.mark.parametrize(("capacity", "written"), [(None, 16), (1, 1), (24, 24), (133, 64)])
def test_writes_the_capacity_and_the_wall(capacity, written):
    data = write_design(MAZE, capacity, "ice")
    assert (unpacked(data)[0x50], unpacked(data)[0x68]) == (written, 2)
    (found,) = read_mazes(data)
    assert (found.capacity, found.wall) == (written, "ice")


@pytest.mark.parametrize("settings", [{"capacity": 0}, {"wall": "glass"}])
def test_refuses_settings_that_the_game_lacks(settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        write_design(MAZE, **settings)


def test_writes_players_designs_back_byte_for_byte(player_files):
    paths = [path for path in player_files.glob("designs/*.td6") if path.stem != "not_a_maze"]
    assert len(paths) >= 12
    for path in paths:
        data = path.read_bytes()
        assert unrated(write_design(read(data))) == unrated(data), path.name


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


@pytest.mark.parametrize("maze", [row_of(253), whole_park()])
def test_holds_the_widest_and_the_largest_maze(maze):
    assert at_origin(read(write_design(maze))) == maze


@pytest.mark.parametrize(
    ("maze", "reason"),
    [
        (row_of(254), "256 tiles across"),
        (replace(MAZE, exits=(MAZE.entrance,)), "on the entrance"),
        (replace(MAZE, exits=(Gate(0, 1, 3),)), "an exit only outside"),
        (replace(MAZE, exits=(Gate(0, -1, 0),)), "an exit only outside"),
        (replace(MAZE, entrance=Gate(0, 1, 3)), "an entrance only outside"),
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
        (design(replace(MAZE, exits=(MAZE.entrance,))), "no exit"),
        (b"\x00\x14" + b"\x80\x00" * 2**22 + bytes(4), "512 MB"),
    ],
    ids=range(5),
)
def test_refuses_to_read_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_mazes(data)


def test_every_cut_is_called_a_cut():
    for length in range(6, len(COMB)):
        with pytest.raises(InputError, match="cut off"):
            read_mazes(COMB[:length])


@pytest.mark.parametrize("bit", range(32))
def test_a_wrong_checksum_is_only_a_warning(bit):
    (checksum,) = struct.unpack("<I", COMB[-4:])
    (found,) = read_mazes(COMB[:-4] + struct.pack("<I", checksum ^ 1 << bit))
    assert found.maze == read(COMB)
    assert "checksum" in found.warnings[0]


def test_warns_of_missing_and_stacked_tiles():
    (found,) = read_mazes(design(replace(MAZE, tiles=MAZE.tiles[:-2], hedges=MAZE.hedges[:-2])))
    assert "missing" in found.warnings[0]
    (found,) = read_mazes(design(MAZE, extra=struct.pack("<bbH", 1, 1, 0xFFFF)))
    assert found.maze == MAZE
    assert "one place" in found.warnings[0]


@pytest.mark.parametrize("name", ["exit_on_entrance", "exit_on_tile", "exit_sideways"])
def test_never_writes_an_exit_that_the_game_would_not_place(name):
    maze = read((SAMPLES / f"{name}.txt").read_bytes())
    with pytest.raises(InputError, match="place"):
        write_design(maze)


def test_the_games_large_design_opens_and_is_written_with_the_games_header(player_files):
    data = (player_files / "inputs/game2025.td7").read_bytes()
    assert read(data).tile_count == 2025
    written = write_mazes(data, {})
    assert (written.suffix, read(written.data)) == (".td7", read(data))
    assert unpacked(written.data)[:0xA3] == unpacked(data)[:0xA3]
