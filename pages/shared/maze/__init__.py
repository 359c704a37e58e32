"""Mazes in the browser, and the figures that go with them."""
