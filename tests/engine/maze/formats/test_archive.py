import io
import zipfile

import pytest

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.maze.formats import read_mazes, write_drawing, write_mazes
from engine.maze.starters import generate_maze
from tests.engine.maze.formats.builders import (
    classic_park,
    design,
    moved,
    openrct2_park,
    pieces,
    rct2_park,
    zipped,
)

MAZE = moved(generate_maze(3, 2, seed=1), 2, 2)
PARK = openrct2_park(pieces(MAZE, ride=9))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("My park/OAK.PARK", PARK),
        ("saves\\Oak.sea", classic_park(rct2_park(pieces(MAZE, 9), scenario=True), "Oak.sea")),
        ("oak.td6", design(MAZE)),
        ("oak.txt", write_drawing(MAZE).encode()),
    ],
    ids=range(4),
)
def test_a_zip_stands_for_its_one_maze_file(name, data):
    clutter = {"read me.txt": b"Enjoy!", "shot.png": b"", "__MACOSX/._oak.td6": b"\0\5\x16\7"}
    alone = name.replace("\\", "/")
    assert read_mazes(zipped(clutter | {name: data})) == read_mazes(data, alone)
    assert write_mazes(zipped({name: data}), {}) == write_mazes(data, {}, alone)


def test_several_files_are_listed_together_and_the_rest_are_named():
    data = zipped({"a.park": PARK, "loop.td6": design(MAZE, ride_type=52), "b.td6": design(MAZE)})
    mazes = read_mazes(data)
    assert [(found.ride, found.name) for found in mazes] == [(0, "a"), (1, "b")]
    assert "'loop.td6' in the zip: This design is another kind" in mazes[0].warnings[0]
    with pytest.raises(InputError, match="several files"):
        write_mazes(data, {0: MAZE})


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
