import html

import pytest
from hypothesis import given

from engine.inputs import InputError
from engine.maze import read_mazes, write_drawing
from engine.maze.grid import Gate, open_sides
from engine.maze.starters import generate_maze
from tests.engine.maze.formats.builders import SAMPLES, any_mazes

SAMPLE = (SAMPLES / "drawing_version_1.txt").read_text()
TITLE = "Dead Ends maze, version 1\n"


def read(text):
    (found,) = read_mazes(text)
    return found.maze


def each_line(form):
    return "".join(form.format(line) for line in SAMPLE.splitlines())


def ways_out(maze, x, y):
    sides = open_sides(maze)[maze.cells.tolist().index([x, y])]
    return [direction for direction in range(4) if sides >> direction & 1]


def test_the_sample_of_version_1():
    maze = read(SAMPLE)
    assert maze.tiles.tolist() == [[10, 20], [11, 20], [10, 21]]
    assert (maze.entrance, maze.exits) == (Gate(10, 19, 1), (Gate(10, 22, 3), Gate(12, 20, 0)))
    assert ways_out(maze, 21, 41) == [1, 2]
    assert ways_out(maze, 22, 41) == [2]
    assert ways_out(maze, 22, 40) == []
    assert write_drawing(maze) == SAMPLE


@given(any_mazes())
def test_any_maze_comes_back_bit_for_bit(maze):
    assert read(write_drawing(maze).encode()) == maze


def test_a_generated_maze_needs_no_notes():
    lines = write_drawing(generate_maze(5, 4, seed=3)).splitlines()
    assert [len(line) for line in lines[2:]] == [21] * 17


@pytest.mark.parametrize(
    "pasted",
    [
        f"PARK of the week!\n\n```text\n{SAMPLE}```\nEnjoy :)\n-----\nmy signature".encode(),
        f"[code]{SAMPLE.strip()}[/code]",
        each_line("> > {}\r\n"),
        each_line("    {}  \n\n"),
        each_line("\xa0\xa0{}<br>\n"),
        each_line('"{}",,\n'),
        html.escape(SAMPLE),
        SAMPLE.replace("...", "…"),
        SAMPLE.replace("#...#", "#   #"),
        SAMPLE.replace("#", "\\#"),
        SAMPLE.lower(),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-8-sig"),
        f"Voilà\n{SAMPLE}".encode("cp1252"),
        each_line("\xa0{}\r\n").replace("...", "…").replace("maze,", "maze –").encode("cp1252"),
        f"我的迷宫\n{SAMPLE}".encode("gbk"),
        f"{SAMPLE}.........\n",
        f"{SAMPLE}#########\n",
        f"{SAMPLE}\n{'#' * 40}\nmy signature\n. . . . . . .\n",
        f"{SAMPLE}\n........ wow\n",
        f"{SAMPLE}e.g. this one\nxxxxx\n",
        SAMPLE.replace("10,20", "(10, 20)."),
        SAMPLE.replace("Corner at ", "Corner  at\t"),
    ],
    ids=range(23),
)
def test_survives_being_pasted_and_saved(pasted):
    assert read(pasted) == read(SAMPLE)


def test_a_hedge_typed_on_a_cell_blocks_it():
    maze = read(TITLE + "#####\n#.#.#\n#.#.#\n#...#\n#####".replace("#...#", "##..#"))
    assert ways_out(maze, 0, 0) == ways_out(maze, 0, 1) == []
    assert ways_out(maze, 1, 0) == [1]


def test_a_typed_gate_opens_the_hedge_as_the_game_does():
    typed = read(TITLE + "##X##\n#####\n#.#.#\n#####\n##E##")
    assert typed == read(TITLE + "#.X.#\n#...#\n#####\n#...#\n#.E.#")


def test_a_row_may_start_with_a_gate_in_lower_case():
    text = TITLE + "#####\n.....\nE.#.X\n.....\n#####"
    assert read(text.lower()) == read(text)


@pytest.mark.parametrize("line", ["Exit at 10,19 facing north", "Corner: 3 4", "exit at 1;2"])
def test_warns_of_a_note_that_it_cannot_read(line):
    (found,) = read_mazes(SAMPLE + line)
    assert found.maze == read(SAMPLE)
    assert "Line 13 of the drawing was left out" in found.warnings[0]


def test_gates_that_are_named_count_towards_the_limit():
    with pytest.raises(InputError, match="1,000 gates"):
        read_mazes(SAMPLE + "Exit at 9,20 facing right\n" * 1_000)


def test_warns_of_a_second_drawing():
    (found,) = read_mazes(SAMPLE + write_drawing(generate_maze(2, 2, seed=1)))
    assert found.maze == read(SAMPLE)
    assert "several drawings" in found.warnings[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version 1", "version 2", "version 2. Update"),
        (TITLE, "", "starts with the line"),
        ("#.#####.X", "#.####.X", "Line 10 .* 8 characters"),
        ("#.#####.X", "#.##?##.X", "Line 10, character 5 .* no meaning"),
        ("#.#####.X\n", "", "8 high"),
        ("#.E.#####", "#...#...#\n#########", "10 high"),
        ("#...#////", "#...#//./", "Line 5, character 8 .* all four"),
        ("#.#.>....", "#.>......", "Line 9, character 3 .* one-way"),
        ("#.E.#####", "#E..#####", "Line 12, character 2 .* middle"),
        ("#.X.#", "#.E.#", "2 entrances"),
        ("Corner at", "Exit at", "facing up"),
        ("10,20", "99999,0", "to 10,000"),
    ],
)
def test_a_slip_is_named(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_mazes(SAMPLE.replace(old, new))
