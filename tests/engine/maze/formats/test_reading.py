import pytest

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.maze.formats import read_mazes
from engine.maze.starters import blank_maze
from tests.engine.maze.formats.builders import moved, pieces, rct1_park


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
