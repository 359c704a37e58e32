"""Maze files: the game's designs and parks, and our own text drawing."""
