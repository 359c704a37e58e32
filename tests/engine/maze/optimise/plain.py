"""What a fix must keep, checked with the oracle's rules and none of the engine's."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from engine.inputs import InputError
from engine.maze import write_drawing
from engine.maze.editing import Side, set_hedges
from engine.maze.grid import open_sides, with_clear_gates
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


@cache
def ways_out(maze):
    """Each (x, y, heading) from which a guest can get out, whether or not any comes there."""
    everywhere = [(x, y, heading) for x, y in maze.cells.tolist() for heading in range(4)]
    comes_from = defaultdict(set)
    for state, moves in oracle.decisions(maze, "rct2", everywhere).items():
        for _, following, _ in moves:
            comes_from[following].add(state)
    found, waiting = set(), [oracle.OUT]
    while waiting:
        waiting += (new := comes_from[waiting.pop()] - found)
        found |= new
    return found


def shut_in(first, maze):
    return {(x, y) for x, y, _ in ways_out(first) - ways_out(maze)}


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
