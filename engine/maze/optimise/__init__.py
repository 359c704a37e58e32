"""Changing hedges for a purpose: advice on single changes, and search over many."""
