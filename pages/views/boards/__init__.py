"""The parts of the Lianliankan boards page: one board on a `stage`, and `tabs` on many."""
