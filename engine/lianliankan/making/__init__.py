"""The ways to deal a board, behind `engine.lianliankan.generators` and `grading`."""
