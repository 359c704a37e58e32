"""The sections of the page that solves a board."""
