"""Maze files."""
