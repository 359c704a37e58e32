# MOVED
from engine.lianliankan.solver.cdcl import ACTIVITY_DECAY as ACTIVITY_DECAY
from engine.lianliankan.solver.cdcl import PLAYS_BEFORE_MINIMISING as PLAYS_BEFORE_MINIMISING
from engine.lianliankan.solver.cdcl import search_pairings as search_pairings
