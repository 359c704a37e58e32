"""Analyses for the pages: remembered, and with a progress bar when they take time."""

from engine.maze import Analysis, Maze, analyse
from engine.maze.grid import MAX_EDITOR_TILES
from engine.maze.markov.clock import Energy
from engine.maze.rules import rule_name
from engine.work import Progress
from pages.shared import jobs


def analysis_of(
    maze: Maze, rule: str, energy: Energy = "tiring", progress: Progress | None = None
) -> Analysis:
    """A caller that has a progress bar of its own gives its `progress`."""

    def solve(progress: Progress) -> Analysis:
        return analyse(maze, rule, energy, progress=progress)

    key, heavy = ("analysis", maze, rule, energy), maze.tile_count > MAX_EDITOR_TILES
    return jobs.run(key, f"Solving the maze for {rule_name(rule)}", solve, progress, heavy=heavy)
