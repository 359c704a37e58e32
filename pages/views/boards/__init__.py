"""The parts of the Lianliankan boards page: one board on a `stage`, and `experiments` on many."""
