"""Analyses for the pages: remembered, and with a progress bar when they take time."""

from engine.maze import Analysis, Maze, analyse
from engine.maze.clock import Energy
from engine.maze.grid import MAX_DESIGN_TILES
from engine.maze.rules import RULE_NAMES
from pages.views.memo import Memo

# An analysis holds some 60 bytes a tile, so few of the large ones are kept.
_small: Memo[Analysis] = Memo(128)
_large: Memo[Analysis] = Memo(4)


def analysis_of(maze: Maze, rule: str, energy: Energy = "tiring") -> Analysis:
    memo = _small if maze.tile_count <= MAX_DESIGN_TILES else _large
    return memo.get(
        (maze, rule, energy),
        f"Solving the maze for {RULE_NAMES[rule]}",
        lambda progress: analyse(maze, rule, energy, progress),
    )
