"""Telling files apart, zips, and writing mazes back."""

import gzip
import io
import struct
import zipfile
from dataclasses import replace

import numpy as np
import pytest
import zstandard
from hypothesis import given, settings, strategies

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.maze import editing, read_mazes, write_drawing, write_mazes
from engine.maze.formats import files
from engine.maze.grid import Gate
from engine.maze.starters import blank_maze, generate_maze
from tests.engine.maze.formats import builders
from tests.engine.maze.formats.builders import (
    classic_park,
    design,
    moved,
    openrct2_park,
    pieces,
    rct1_park,
    rct2_park,
    zipped,
)
from tests.engine.maze.test_editing import toggled

FIRST = moved(generate_maze(3, 2, seed=1), 2, 2)
SECOND = moved(generate_maze(2, 2, seed=2), 9, 2)
ROOF = replace(FIRST, entrance=None, exits=())
PARK = openrct2_park(pieces(FIRST, ride=9))


def park_of(first):
    """Track that guests don't read lies above and on the first maze, and has to stay as it is."""
    others = pieces(ROOF, ride=7, ghost=True) + pieces(ROOF, ride=7, height=20)
    return others + pieces(first, ride=7) + pieces(ROOF, ride=7) + pieces(SECOND, ride=8)


def openrct2_content(data):
    """All that a .park holds, once its size and checksum have been checked as the game does."""
    count, size, compression, packed_size, checksum = struct.unpack_from("<12xIQIQQ", data)
    packed = data[64 + 20 * count :]
    plain = [bytes, gzip.decompress, lambda it: zstandard.decompress(it, size)][compression](packed)
    assert (len(packed), len(plain)) == (packed_size, size)
    if size < 2**20:  # too slow for real parks
        assert builders.fnv1a(plain) == checksum
    return data[:28] + data[44 : 64 + 20 * count] + plain


def rct2_content(data):
    """The same for a park with no packed objects. Only chunks of plain runs are unpacked."""
    assert sum(data[:-4]) == int.from_bytes(data[-4:], "little")
    content, at = b"", 0
    while at < len(data) - 4:
        coding, length = struct.unpack_from("<BI", data, at)
        coded, at = data[at + 5 : at + 5 + length], at + 5 + length
        content += builders.expanded(coded) if coding == 1 else coded
    return content


def rct1_content(data):
    assert data == builders.sealed(data[:-4], -108_000)
    return builders.unpacked(data)


KINDS = {
    "plain": (lambda park: builders.openrct2_park(park, 0), openrct2_content, ".park"),
    "gzip": (lambda park: builders.openrct2_park(park, 1), openrct2_content, ".park"),
    "zstd": (lambda park: builders.openrct2_park(park, 2), openrct2_content, ".park"),
    "sv6": (lambda park: builders.rct2_park(park, 1), rct2_content, ".sv6"),
    "sc6": (lambda park: builders.rct2_park(park, 1, scenario=True), rct2_content, ".sc6"),
    "sv4": (builders.rct1_park, rct1_content, ".sv4"),
}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=2)
@given(strategies.lists(strategies.integers(0, 0xFFFF), min_size=6, max_size=6))
def test_a_written_park_is_the_park_that_had_those_hedges_all_along(kind, hedges):
    build, content, suffix = KINDS[kind]
    changed = replace(FIRST, hedges=np.array(hedges))
    written = write_mazes(build(park_of(FIRST)), {7: changed})
    assert written.suffix == suffix
    assert content(written.data) == content(build(park_of(changed)))


@pytest.mark.parametrize(
    ("kind", "name", "suffix"),
    [
        ({"classic": True}, "From my phone.SV6", ".sv6"),
        ({"classic": True}, "", ".sv6"),
        ({}, "saves/large.sv7", ".sv7"),
        ({"scenario": True}, "played.sv6", ".sv6"),
        ({"scenario": True}, "download.park", ".sc6"),
    ],
)
def test_a_park_goes_back_with_the_ending_that_it_came_with(kind, name, suffix):
    park = builders.rct2_park(pieces(FIRST, ride=7), 1, **kind)
    assert write_mazes(park, {}, name).suffix == suffix
    assert write_mazes(builders.zipped({name or "a.sv6": park}), {}, "all.zip").suffix == suffix


def with_one_hedge_changed(maze):
    cell, direction = editing.free_sides(maze)[0]
    return toggled(maze, editing.Side(*maze.cells[cell].tolist(), direction))


@pytest.mark.parametrize("name", ["evergreen_gardens.park", "garden_of_maya.park"])
def test_only_hedge_bits_differ_in_players_parks(player_files, name):
    data = (player_files / "parks" / name).read_bytes()
    before = {found.ride: found.maze for found in read_mazes(data) if found.maze.is_complete}
    after = {ride: with_one_hedge_changed(maze) for ride, maze in before.items()}
    old, new = (
        np.frombuffer(openrct2_content(each), np.uint8)
        for each in (data, write_mazes(data, after).data)
    )
    hedge_bits = sum(np.bitwise_count(before[r].hedges ^ after[r].hedges).sum() for r in before)
    assert np.bitwise_count(old ^ new).sum() == hedge_bits > 0


@pytest.mark.parametrize("name", ["phann.sv6", "tumbledown.sc6", "johnland.sv4"])
def test_players_older_parks_come_back_with_their_rides(player_files, name):
    data = (player_files / "parks" / name).read_bytes()
    first, *others = read_mazes(data)
    changed = with_one_hedge_changed(first.maze)
    written = write_mazes(data, {first.ride: changed})
    assert name.endswith(written.suffix)
    assert read_mazes(written.data) == [replace(first, maze=changed), *others]


def test_a_classic_park_is_written_as_the_scenario_inside_it():
    scenario = builders.rct2_park(park_of(FIRST), scenario=True)
    written = write_mazes(builders.classic_park(scenario, "a.sea"), {}, "a.sea")
    assert written == write_mazes(scenario, {})


@pytest.mark.parametrize(
    ("mazes", "cause"),
    [
        ({7: editing.add_tile(FIRST, 2, 4)}, "only hedges"),
        ({7: editing.move_exit(FIRST, Gate(1, 2, 2))}, "only hedges"),
        ({3: FIRST}, "ride 3"),
    ],
)
def test_refuses_what_a_park_cannot_take(mazes, cause):
    with pytest.raises(InputError, match=cause):
        write_mazes(builders.openrct2_park(park_of(FIRST)), mazes)


def test_a_park_that_does_not_read_back_is_not_offered(monkeypatch):
    monkeypatch.setattr(files, "set_hedges", lambda park, mazes: None)
    with pytest.raises(InputError, match="read back"):
        write_mazes(builders.openrct2_park(park_of(FIRST)), {7: with_one_hedge_changed(FIRST)})


def test_a_design_keeps_its_settings_and_its_scenery_beside_the_same_tile():
    maze = generate_maze(3, 3, seed=1)
    plain = bytearray(builders.unpacked(builders.design(maze)))
    plain[0x50], plain[0x68], plain[0x49] = 24, 3, 5  # capacity, wall and the entrance's style
    plain[-1:] = b"a fountain's name"[:16] + struct.pack("<bb4x", 5, 6) + b"\xff"
    open_corner = replace(blank_maze(3, 3), hedges=np.arange(9))  # (0, 0) has to move
    written = write_mazes(builders.sealed(builders.runs(plain)), {0: open_corner})
    (found,), again = read_mazes(written.data), builders.unpacked(written.data)
    assert (written.suffix, found.capacity, found.wall, again[0x49]) == (".td6", 24, "wood", 5)
    assert found.maze == moved(open_corner, -1, 0)
    assert again[-23:] == b"a fountain's name"[:16] + struct.pack("<bb4x", 4, 6) + b"\xff"


def test_a_drawing_comes_back_as_a_drawing():
    assert write_mazes(write_drawing(FIRST), {0: SECOND}) == (
        write_drawing(SECOND).encode(),
        ".txt",
    )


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
        read_mazes(rct1_park(pieces(moved(blank_maze(2, 2), 2, 2), 0))[:-500], "Forest.SV4")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("My park/OAK.PARK", PARK),
        ("saves\\Oak.sea", classic_park(rct2_park(pieces(FIRST, 9), scenario=True), "Oak.sea")),
        ("oak.td6", design(FIRST)),
        ("oak.txt", write_drawing(FIRST).encode()),
    ],
    ids=range(4),
)
def test_a_zip_stands_for_its_one_maze_file(name, data):
    clutter = {"read me.txt": b"Enjoy!", "shot.png": b"", "__MACOSX/._oak.td6": b"\0\5\x16\7"}
    alone = name.replace("\\", "/")
    assert read_mazes(zipped(clutter | {name: data})) == read_mazes(data, alone)
    assert write_mazes(zipped({name: data}), {}) == write_mazes(data, {}, alone)


def test_several_files_are_listed_together_and_the_rest_are_named():
    data = zipped({"a.park": PARK, "loop.td6": design(FIRST, ride_type=52), "b.td6": design(FIRST)})
    mazes = read_mazes(data)
    assert [(found.ride, found.name) for found in mazes] == [(0, "a"), (1, "b")]
    assert "'loop.td6' in the zip: This design is another kind" in mazes[0].warnings[0]
    with pytest.raises(InputError, match="several files"):
        write_mazes(data, {0: FIRST})


def test_a_name_from_a_zip_is_one_short_line():
    mazes = read_mazes(zipped({"a\n\x1b[2J.park": PARK, f"{'b' * 999}.park": PARK}))
    assert [found.name for found in mazes] == ["a[2J", "b" * 100]


def test_a_file_that_lies_past_the_end_of_any_zip():
    entry, stream = zipfile.ZipInfo("a.park"), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(entry, PARK)
        entry.header_offset = 2**64 - 1
    with pytest.raises(InputError, match="zip is damaged"):
        read_mazes(stream.getvalue())


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "holds no park"),
        ({"inner.zip": zipped({"a.park": PARK})}, "holds no park"),
        ({"a.park": PARK[:-9]}, "'a.park' in the zip: The park is cut off"),
        ({f"{number}.park": PARK for number in range(17)}, "16 parks"),
        ({"a.park": MAX_FILE_BYTES + 1}, "64 MB"),
    ],
    ids=range(5),
)
def test_refusals(files, cause):
    with pytest.raises(InputError, match=cause):
        read_mazes(zipped({name: bytes(data) for name, data in files.items()}))


def test_a_packing_that_cannot_be_unpacked_in_pieces():
    with pytest.raises(InputError, match="Unzip it first"):
        read_mazes(zipped({"a.park": PARK}, zipfile.ZIP_BZIP2))
