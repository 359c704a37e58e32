# MOVED
from engine.lianliankan.difficulty.risk import count_clears as count_clears
from engine.lianliankan.difficulty.risk import play_randomly as play_randomly
