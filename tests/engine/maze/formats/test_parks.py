import gzip
import struct
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import zstandard

from engine.inputs import MEGABYTE, InputError
from engine.maze import read_mazes, write_mazes
from engine.maze.formats.files import open_file
from engine.maze.formats.packing import fnv1a
from engine.maze.grid import Gate, Maze
from engine.maze.starters import blank_maze, generate_maze
from tests.engine.maze.formats import builders
from tests.engine.maze.formats.builders import (
    chunk,
    classic_park,
    moved,
    openrct2_park,
    park_around,
    pieces,
    rct1_park,
    rct2_park,
)

FIRST = moved(generate_maze(4, 3, seed=1), 10, 20)
SECOND = moved(generate_maze(2, 5, seed=2), 250, 245)
BOTH = pieces(SECOND, ride=200) + pieces(FIRST, ride=7)

either_park = pytest.mark.parametrize("park", [openrct2_park, rct2_park])


def by_ride(data):
    return [(found.ride, found.maze) for found in read_mazes(data)]


@pytest.mark.parametrize("compression", range(3))
def test_reads_each_compression(compression):
    far = moved(FIRST, 980, 970)
    data = openrct2_park(BOTH + pieces(far, ride=999), compression)
    assert by_ride(data) == [(7, FIRST), (200, SECOND), (999, far)]


@pytest.mark.parametrize("coding", range(4))
def test_reads_each_coding(coding):
    assert by_ride(rct2_park(BOTH, coding)) == [(7, FIRST), (200, SECOND)]


def test_reads_a_scenario_with_packed_objects_and_leftovers_past_its_map():
    leftovers = pieces(moved(blank_maze(2, 2), 3, 3), ride=9)
    data = rct2_park(BOTH, scenario=True, objects=3, leftovers=leftovers)
    assert by_ride(data) == [(7, FIRST), (200, SECOND)]


@either_park
def test_only_the_exits_height_counts_and_ghosts_never(park):
    roof = replace(moved(blank_maze(6, 6), 9, 19), entrance=None, exits=())
    others = pieces(roof, ride=7, height=20) + pieces(roof, ride=7, ghost=True)
    (found,) = read_mazes(park(others + pieces(FIRST, ride=7)))
    assert found.maze == FIRST
    assert "heights" in found.warnings[0]


@either_park
def test_keeps_two_exits_and_lists_scenery(park):
    two_exits = replace(FIRST, exits=(*FIRST.exits, Gate(9, 21, 2)))
    scenery = replace(SECOND, entrance=None, exits=())
    data = park(pieces(two_exits, ride=0) + pieces(scenery, ride=1))
    assert by_ride(data) == [(0, two_exits), (1, scenery)]


def square(count):
    tiles = np.column_stack(np.divmod(np.arange(count), 256)) + 1
    return Maze(tiles, np.full(count, 0x1234), Gate(1, 0, 1), (Gate(2, 0, 1),))


def test_the_limit_of_tiles():
    assert by_ride(openrct2_park(pieces(square(65_536), 0))) == [(0, square(65_536))]
    one_more = (900, 900, "track", 0, 0, 14, False)
    with pytest.raises(InputError, match="65,536"):
        read_mazes(openrct2_park([*pieces(square(65_536), 0), one_more]))


@either_park
def test_a_park_with_no_maze(park):
    with pytest.raises(InputError, match="no maze"):
        read_mazes(park([]))


@either_park
def test_a_cut_anywhere_is_called_a_cut(park):
    data = park(BOTH)
    for length in 20, 70, len(data) // 2, len(data) - 6:
        with pytest.raises(InputError, match="cut off"):
            read_mazes(data[:length])


@pytest.mark.parametrize(("compression", "pack"), [(1, gzip.compress), (2, zstandard.compress)])
@pytest.mark.parametrize(("claimed", "cause"), [(1000, "size"), (513 * MEGABYTE, "512 MB")])
def test_unpacking_stops_early_whatever_the_header_claims(compression, pack, claimed, cause):
    data = park_around(pack(bytes(MEGABYTE)) * 4096, compression, claimed, [(0x30, 0, 100)])
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        read_mazes(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 32 * MEGABYTE


def test_an_rct2_map_past_the_limit():
    coded = b"\x80\x00" * 2**22
    bomb = b"\x01" + len(coded).to_bytes(4, "little") + coded
    with pytest.raises(InputError, match="512 MB"):
        read_mazes(chunk(3, bytes(32)) * 3 + bomb + bytes(4))


@pytest.mark.parametrize("scenario", [False, True])
@pytest.mark.parametrize("version", [108_000, 110_001, 120_001])
def test_reads_each_kind_of_rct1_park(version, scenario):
    data = rct1_park(pieces(FIRST, ride=7), {7: (b"Yew", 1, 4, 0)}, version, scenario)
    (found,) = read_mazes(data)
    assert (found.ride, found.maze, found.name, found.capacity) == (7, FIRST, "Yew", 4)


def test_a_classic_park_opens_under_its_own_name_only():
    data = classic_park(rct2_park(pieces(FIRST, ride=7), scenario=True), "Old Oak.sea")
    (found,) = read_mazes(data, "scenarios/Old Oak.sea")
    assert (found.maze, found.warnings) == (FIRST, ())
    with pytest.raises(InputError, match="exact name"):
        read_mazes(data, "Old Oak (1).sea")


def with_byte(data, at, byte):
    return data[:at] + bytes([byte]) + data[at + 1 :]


def test_a_wrong_checksum_is_refused_as_the_game_refuses_it():
    data = openrct2_park(pieces(FIRST, ride=7), compression=0)
    flipped = with_byte(data, len(data) - 1, 0)
    with pytest.raises(InputError, match="checksum is wrong"):
        read_mazes(flipped)
    assert by_ride(with_byte(flipped, 4, 0)) == [(7, FIRST)]  # version 0 has none


def test_a_wrong_sum_of_an_rct2_park_is_a_warning():
    (found,) = read_mazes(rct2_park(pieces(FIRST, ride=7))[:-4] + bytes(4))
    assert "checksum" in found.warnings[0]


def test_a_newer_park_opens_and_goes_back_with_its_own_version():
    data = openrct2_park(pieces(FIRST, ride=7), version=72, rows=1001)
    changed = replace(FIRST, hedges=FIRST.hedges ^ 4)
    written = write_mazes(data, {7: changed}).data
    assert (by_ride(data), by_ride(written)) == ([(7, FIRST)], [(7, changed)])
    assert struct.unpack_from("<4xII", written) == (72, 70)
    with pytest.raises(InputError, match="version 70"):
        read_mazes(with_byte(data, 36, data[36] ^ 1))  # the checksum


@pytest.mark.parametrize("novelty", [{"rows": 1000}, {"width": 2000}, {"more": bytes(16)}])
def test_a_newer_park_with_other_sizes_is_refused_by_its_version(novelty, monkeypatch):
    monkeypatch.setattr(builders, "fnv1a", fnv1a)  # the plain one is slow, and is tested above
    data = openrct2_park(pieces(FIRST, ride=7), version=72, **{"rows": 1001} | novelty)
    with pytest.raises(InputError, match="version 70"):
        read_mazes(data)
    assert by_ride(with_byte(data, 8, 61)) == [(7, FIRST)]


def test_players_parks_have_the_sizes_that_are_asked_of_newer_ones(player_files):
    for name in "evergreen_gardens.park", "garden_of_maya.park":
        data = (player_files / "parks" / name).read_bytes()
        assert by_ride(with_byte(data, 8, 99)) == by_ride(data)


@either_park
def test_warns_of_a_gap_in_the_outer_hedge(park):
    hedges = FIRST.hedges.copy()
    hedges[-1] = 0
    data = park(pieces(replace(FIRST, hedges=hedges), ride=1) + pieces(SECOND, ride=2))
    gapped, whole = read_mazes(data)
    assert "outer hedge has gaps" in gapped.warnings[0]
    assert whole.warnings == ()


def test_a_limit_on_mazes_keeps_the_largest_that_guests_can_use():
    scenery = replace(moved(blank_maze(9, 9), 30, 30), entrance=None, exits=())
    small = moved(blank_maze(1, 2), 2, 2)
    data = rct2_park(pieces(scenery, ride=0) + pieces(small, ride=1) + pieces(FIRST, ride=2))
    (found,) = open_file(data, "", most=1).mazes
    assert (found.ride, found.warnings) == (
        2,
        ("The park has 3 mazes. Only the largest 1 are listed.",),
    )
