"""Lianliankan files."""
