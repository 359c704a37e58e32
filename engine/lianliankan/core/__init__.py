"""A board as kernels see it: the link test, the position, and playing a move."""
