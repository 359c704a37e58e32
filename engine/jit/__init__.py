"""Compiling with numba: decorators, records and random numbers."""
