"""Analyses for the pages: remembered, and with a progress bar when they take time."""

from engine.maze import Analysis, Maze, analyse
from engine.maze.grid import MAX_EDITOR_TILES
from engine.maze.markov.clock import Energy
from engine.maze.rules import rule_name
from pages.shared import jobs


def analysis_of(maze: Maze, rule: str, energy: Energy = "tiring") -> Analysis:
    return jobs.run(
        ("analysis", maze, rule, energy),
        f"Solving the maze for {rule_name(rule)}",
        lambda progress: analyse(maze, rule, energy, progress=progress),
        heavy=maze.tile_count > MAX_EDITOR_TILES,
    )
