"""Making one level by hand: a draft, and the repair of a board that can't be cleared."""
