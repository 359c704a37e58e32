"""Lianliankan as people play it: the game, the boards on offer, and a player's records."""
