"""Making boards. `generate` and `grading` are the ways in."""
