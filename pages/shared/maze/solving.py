"""Analyses for the pages: remembered, and with a progress bar when they take time."""

import threading

from engine.maze import Analysis, Maze, analyse
from engine.maze.grid import MAX_EDITOR_TILES
from engine.maze.markov.clock import Energy
from engine.maze.rules import rule_name
from engine.work import Progress
from pages.shared.memo import Memo

# An analysis holds some 60 bytes a tile, so few of the large ones are kept.
_small: Memo[Analysis] = Memo(128)
_large: Memo[Analysis] = Memo(4)
_turn = threading.Lock()


def analysis_of(maze: Maze, rule: str, energy: Energy = "tiring") -> Analysis:
    memo, work = (_small, analyse) if maze.tile_count <= MAX_EDITOR_TILES else (_large, _in_turn)
    label = f"Solving the maze for {rule_name(rule)}"
    return memo.get(
        (maze, rule, energy), label, lambda progress: work(maze, rule, energy, progress=progress)
    )


def _in_turn(maze: Maze, rule: str, energy: Energy, *, progress: Progress) -> Analysis:
    """Solving a maze that fills a park can take gigabytes, so the server solves one at a time."""
    while not _turn.acquire(timeout=0.1):
        progress(0)
    try:
        return analyse(maze, rule, energy, progress=progress)
    finally:
        _turn.release()
