"""Lianliankan."""
