"""Changing hedges for a purpose: `proposals` that meet a goal, single-hedge `advice`, and `search`.

All three change a maze's `graph`, check with `routes` that it is still the maze that it was, and
evaluate it against an `objective`. Advice tries each single change. The other two use `annealing`.
"""
