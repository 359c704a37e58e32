"""The parts of the Lianliankan boards page."""
