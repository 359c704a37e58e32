"""Mazes of RollerCoaster Tycoon 2, and how long guests take to escape them.

The names here are the public ones. The modules behind them may change.
"""

from engine.maze.analysis import Analysis, analyse
from engine.maze.formats.design import write_design
from engine.maze.formats.drawing import write_drawing
from engine.maze.formats.files import WrittenFile, read_mazes, write_mazes
from engine.maze.formats.found import FoundMaze
from engine.maze.grid import Gate, Maze
from engine.maze.guests import Sample, sample_guests
from engine.maze.layouts import comb, whole_park
from engine.maze.optimise.proposals import Proposal, propose_fixes
from engine.maze.rules import biased

__all__ = [
    "Analysis",
    "FoundMaze",
    "Gate",
    "Maze",
    "Proposal",
    "Sample",
    "WrittenFile",
    "analyse",
    "biased",
    "comb",
    "propose_fixes",
    "read_mazes",
    "sample_guests",
    "whole_park",
    "write_design",
    "write_drawing",
    "write_mazes",
]
