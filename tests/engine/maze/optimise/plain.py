"""What a fix must keep, checked with the oracle's rules and none of the engine's."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from engine.inputs import InputError
from engine.maze import write_drawing
from engine.maze.editing import Side, set_hedges, with_clear_gates
from engine.maze.grid import open_sides
from tests.engine.maze import oracle


@cache
def reach(maze, rule="openrct2"):
    """The cells that guests come to, and the steps of the shortest escape (0 if there is none)."""
    table = oracle.decisions(maze, rule)
    steps, waiting = dict.fromkeys(oracle.starts(maze), 0), oracle.starts(maze)
    for state in waiting:
        for _, following, taken in table.get(state, ()):
            if steps[state] + taken < steps.get(following, np.inf):
                steps[following] = steps[state] + taken
                waiting.append(following)
    return {state[:2] for state in table}, steps.get(oracle.OUT, 0)


def keeps(first, maze, route=0.75):
    (cells, steps), (new_cells, new_steps) = reach(first), reach(maze)
    return cells <= new_cells and new_steps >= route * steps


def assert_ordinary(change, first):
    """The same footprint and gates, hedges that the game could make, and a true count of them."""
    maze = change.maze
    assert replace(maze, hedges=first.hedges) == first
    assert with_clear_gates(maze) == maze
    _title, _key, *rows = write_drawing(maze).splitlines()
    assert set("".join(rows)) <= set("#./EX")
    assert np.bitwise_count(open_sides(first) ^ open_sides(maze)).sum() == 2 * change.changes


def every_change(maze):
    """Each maze that one click of the editor makes, found without the optimiser's own lists."""
    for (x, y), direction, grown in product(maze.cells.tolist(), (1, 2), (True, False)):
        with suppress(InputError):
            side = Side(x, y, direction)
            set_hedges(maze, [side], not grown)  # a side that can go only one way is not free
            if (changed := set_hedges(maze, [side], grown)) != maze:
                yield changed
