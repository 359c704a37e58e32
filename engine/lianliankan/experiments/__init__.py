"""Questions that take many boards to answer. Each rests on a `survey` of one recipe."""
