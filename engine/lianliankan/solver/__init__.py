"""Deciding whether a board can be cleared. `decide` is the way in."""
