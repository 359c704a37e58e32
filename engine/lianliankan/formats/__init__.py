"""Lianliankan files: people's boards and tables, level packs, plans, saved games and links.

Start with `reading`, which opens any file of boards and names the module for each step.
"""
