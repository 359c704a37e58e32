# MOVED
from engine.lianliankan.core.position import MoveArray as MoveArray
from engine.lianliankan.core.position import clears as clears
from engine.lianliankan.core.position import moves_of as moves_of
from engine.lianliankan.core.position import moves_played as moves_played
from engine.lianliankan.core.position import trace_moves as trace_moves
