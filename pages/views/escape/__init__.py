"""The parts of the maze escape page."""
