"""Deciding whether a board can be cleared. docs/solver.md explains the methods.

decide        the way in for one board, and `batches` for many
search        the state that both searches keep
pairings      without a shift: conflict-driven search over who pairs with whom. It uses
              `greedy_play`, `decisions`, `conflicts`, `clauses` and their `formula`
orders        under a shift: depth-first search over the order of the moves
"""
