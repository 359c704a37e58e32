from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies

from engine.inputs import InputError
from engine.maze import editing, read_mazes, write_drawing
from engine.maze.editing import Side
from engine.maze.grid import Gate
from engine.maze.starters import blank_maze, generate_maze


def drawn(picture):
    return read_mazes("Dead Ends maze, version 1\n" + "\n".join(picture.split()))[0].maze


MAZE = drawn("#####.X.# #...#...# #.#.#.#.# #...>...# #.E.#####")


def toggled(maze, side):
    """With a hedge grown on this side, or cut if it has one."""
    grown = editing.set_hedges(maze, [side], True)
    return (
        grown if editing.changed_sides(maze, grown)[1] else editing.set_hedges(maze, [side], False)
    )


@pytest.mark.parametrize(
    ("edit", "arguments", "after"),
    [
        (
            toggled,
            [Side(1, 1, 2)],
            "#####.X.# #.......# #.#.#.#.# #...>...# #.E.#####",
        ),
        (
            toggled,
            [Side(2, 0, 0)],
            "#####.X.# #...#...# #.#.#.#.# #...#...# #.E.#####",
        ),
        (
            editing.set_hedges,
            [[Side(1, 0, 2)], False],
            "#####.X.# #...#...# #.#.#.#.# #.......# #.E.#####",
        ),
        (
            editing.move_entrance,
            [Gate(-1, 0, 2)],
            "#####.X.# ....#...# E.#.#.#.# ....>...# #########",
        ),
        (editing.move_exit, [Gate(1, -1, 1)], "######### #...#...# #.#.#.#.# #...>...# #.E.#.X.#"),
        (
            editing.toggle_tile,
            [2, 0],
            "#####.X.##### #...#...#...# #.#.#.#.#.#.# #...>...#...# #.E.#########",
        ),
    ],
)
def test_each_edit(edit, arguments, after):
    assert edit(MAZE, *arguments) == drawn(after)


def test_a_cell_shut_on_all_sides_becomes_a_block_until_it_is_opened():
    shut = toggled(toggled(MAZE, Side(0, 1, 2)), Side(0, 1, 3))
    assert shut == drawn("#####.X.# ###.#...# ###.#.#.# #...>...# #.E.#####")
    assert toggled(toggled(shut, Side(0, 1, 2)), Side(0, 1, 3)) == MAZE


def test_a_missing_tile_is_joined_up_again():
    field = blank_maze(3, 3)
    holed = replace(field, tiles=np.delete(field.tiles, 4, 0), hedges=np.delete(field.hedges, 4))
    assert editing.add_tile(holed, 1, 1) == field


def test_moving_the_exit_leaves_one():
    two = drawn("#.X.#.X.# #.......# #.#.#.#.# #.......# #.E.#####")
    one = drawn("#####.X.# #.......# #.#.#.#.# #.......# #.E.#####")
    assert editing.move_exit(two, Gate(1, 1, 3)) == one


@pytest.mark.parametrize(
    ("edit", "arguments", "reason"),
    [
        (toggled, [Side(0, 1, 0)], "outer hedge"),
        (toggled, [Side(0, 0, 2)], "keeps the way"),
        (toggled, [Side(0, 0, 3)], "keeps the way"),
        (toggled, [Side(9, 9, 0)], "no tile"),
        (editing.toggle_tile, [0, 0], "opens onto"),
        (editing.toggle_tile, [0, -1], "stands there"),
        (editing.move_exit, [Gate(0, -1, 1)], "same place"),
        (editing.move_exit, [Gate(0, 0, 2)], "outside the maze"),
        (editing.move_entrance, [Gate(5, 5, 2)], "outside the maze"),
    ],
)
def test_refusals(edit, arguments, reason):
    with pytest.raises(InputError, match=reason):
        edit(MAZE, *arguments)


def test_the_limit_of_tiles():
    full = editing.add_tile(editing.remove_tile(blank_maze(50, 40), 9, 9), 9, 9)
    with pytest.raises(InputError, match="2,000"):
        editing.add_tile(full, 50, 0)


def test_free_sides_are_those_that_can_be_both_cut_and_grown():
    maze, expected = generate_maze(3, 2, seed=1), []
    for cell, (x, y) in enumerate(maze.cells.tolist()):
        for direction in 1, 2:
            with suppress(InputError):
                for grown in True, False:
                    editing.set_hedges(maze, [Side(x, y, direction)], grown)
                expected.append([cell, direction])
    assert editing.free_sides(maze).tolist() == expected


@given(strategies.randoms(use_true_random=True))
def test_no_edits_make_a_one_way_gap_a_stray_gap_or_a_blocked_gate(random):
    maze = generate_maze(3, 2, seed=1)
    for _ in range(40):
        x, y, direction = random.randint(-1, 3), random.randint(-1, 2), random.randrange(4)
        edit, *arguments = random.choice(
            [
                (toggled, Side(2 * x + random.randrange(2), 2 * y, direction)),
                (editing.toggle_tile, x, y),
                (editing.move_entrance, Gate(x, y, direction)),
                (editing.move_exit, Gate(x, y, direction)),
            ]
        )
        with suppress(InputError):
            maze = edit(maze, *arguments)
    text = write_drawing(maze)
    assert "one way" not in text
    assert "facing" not in text
    assert read_mazes(text)[0].warnings == ()
    assert maze.is_complete


def test_a_run_of_hedges_passes_over_those_that_must_stay():
    run = [Side(x, 0, 2) for x in range(-2, 4)]
    assert editing.set_hedges(MAZE, run, grown=False) == drawn(
        "#####.X.# #...#...# #.#.#.#.# #.......# #.E.#####"
    )
    assert editing.set_hedges(MAZE, run, grown=True) == drawn(
        "#####.X.# #...#...# #.#.#.#.# #...#.#.# #.E.#####"
    )


def test_changed_sides_names_each_change_once():
    changed = editing.set_hedges(
        editing.set_hedges(MAZE, [Side(2, 1, 0)], False), [Side(1, 0, 2)], True
    )
    assert editing.changed_sides(MAZE, changed) == ((Side(1, 1, 2),), (Side(1, 0, 2),))
    assert editing.changed_sides(MAZE, editing.add_tile(MAZE, -1, 0)) == ((), ())
