"""Deciding whether a board can be cleared. docs/solver.md explains the methods.

decide        the way in for one board, and `batches` for many
search        the state that both searches keep
cdcl          without a shift: who pairs with whom. It analyses `conflicts`, and learns `clauses`
depth_first   under a shift: the order of the moves
"""
