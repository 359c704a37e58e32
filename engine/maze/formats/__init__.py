"""Maze files: the game's designs and parks, and our own text drawing."""

from engine.maze.formats.design_writing import write_design
from engine.maze.formats.drawing import write_drawing
from engine.maze.formats.found import FoundMaze
from engine.maze.formats.reading import read_mazes
from engine.maze.formats.writing import WrittenFile, write_mazes

__all__ = ["FoundMaze", "WrittenFile", "read_mazes", "write_design", "write_drawing", "write_mazes"]
