import numpy as np
import pytest

from engine.maze.editing import remove_tile, with_open_sides
from engine.maze.optimise.graph import graph_of
from engine.maze.optimise.starts import corridors_in
from engine.maze.starters import blank_maze, example_maze, generate_maze
from tests.engine.maze import oracle
from tests.engine.maze.optimise.plain import reach


@pytest.mark.parametrize(
    "first", [generate_maze(6, 6, seed=1), example_maze(), remove_tile(blank_maze(5, 4), 2, 3)]
)
def test_a_corridor_reaches_every_cell_and_forks_only_at_the_gates(first):
    graphs = list(corridors_in(graph_of(first, "rct2"), np.random.default_rng(1)))
    assert graphs
    for graph in graphs:
        maze = with_open_sides(first, graph.open_sides)
        assert reach(maze)[0] == reach(first)[0]
        choices = oracle.decisions(maze, "openrct2").items()
        forks = {(x // 2, y // 2) for (x, y, _), moves in choices if len(moves) > 1}
        assert forks <= {gate.faced_tile for gate in maze.gates}
