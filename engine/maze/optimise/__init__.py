"""Changing hedges for a purpose: `proposals` that meet a goal, single-hedge `advice`, and `search`.

All three change a maze's `graph`, score it against an `objective`, and return `changes`. Advice
tries each single change. The other two use `annealing`.
"""
