"""Mazes of RollerCoaster Tycoon 2, and how long guests take to escape them."""
