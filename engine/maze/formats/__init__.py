"""Maze files: the game's designs and parks, and our own text drawing."""

from engine.maze.formats.design import write_design
from engine.maze.formats.drawing import write_drawing
from engine.maze.formats.files import WrittenFile, read_mazes, write_mazes
from engine.maze.formats.found import FoundMaze

__all__ = ["FoundMaze", "WrittenFile", "read_mazes", "write_design", "write_drawing", "write_mazes"]
