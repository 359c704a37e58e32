# MOVED
from engine.lianliankan.solver.depth_first import CELLS as CELLS
from engine.lianliankan.solver.depth_first import FIRST as FIRST
from engine.lianliankan.solver.depth_first import OTHER as OTHER
from engine.lianliankan.solver.depth_first import TABLE_SLOTS as TABLE_SLOTS
from engine.lianliankan.solver.depth_first import TILE as TILE
from engine.lianliankan.solver.depth_first import WRAPPED as WRAPPED
from engine.lianliankan.solver.depth_first import Stack as Stack
from engine.lianliankan.solver.depth_first import TranspositionTable as TranspositionTable
from engine.lianliankan.solver.depth_first import new_stack as new_stack
from engine.lianliankan.solver.depth_first import search_orders as search_orders
