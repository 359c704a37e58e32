"""Questions that take many boards to answer.

A `survey` makes and measures boards of one recipe. The other files ask one question each: how the
methods compare, where shuffles stop being solvable, how often a game must rearrange, and whether
the article is right.
"""
