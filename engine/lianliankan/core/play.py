# MOVED
from engine.lianliankan.core.position import next_move as next_move
from engine.lianliankan.core.position import play as play
