"""Making boards.

A `recipe` says what to make. `generate` deals it by one of the `methods`, and `grading` looks for
a board of a chosen difficulty. Both begin with a `blank` board: one of the `shapes` with its
stones. `history` keeps what happened on the way, so that it can be played back.

A new method is a function and an entry in the table of `methods.py`.
"""
