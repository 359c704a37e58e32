"""Questions that take many boards to answer."""
