"""Figures and verdicts as words and rows, for the pages and the command alike."""
