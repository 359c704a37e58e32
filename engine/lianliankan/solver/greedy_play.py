# MOVED
from engine.lianliankan.solver.cdcl import PLENTY as PLENTY
from engine.lianliankan.solver.cdcl import play_greedily as play_greedily
