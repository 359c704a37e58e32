"""The parts of the level studio."""
