# MOVED
from engine.lianliankan.game.attempt import Score as Score
from engine.lianliankan.game.attempt import best_scores as best_scores
