"""Lianliankan as people play it: the game, the boards on offer, and a player's records."""

from engine.lianliankan.game.game import Game, new_game

__all__ = ["Game", "new_game"]
