"""Changing hedges for a purpose: proposals that meet a goal, single-hedge advice, and search.

All three change a `draft`, check with `routes` that it is still the maze that it was, and score
it against an `aim`. Advice tries each single change. The other two use `annealing`.
"""
