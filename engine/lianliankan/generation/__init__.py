"""Making boards.

`generate` deals a recipe by one of the `methods`, and `grading` looks for a board of a chosen
difficulty. Both run a `job` that begins with a `blank` board: one of the `shapes` with its stones.

A new method is a function and an entry in the table of `methods.py`.
"""
