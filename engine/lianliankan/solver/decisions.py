# MOVED
from engine.lianliankan.solver.clauses import assign as assign
from engine.lianliankan.solver.clauses import is_false as is_false
from engine.lianliankan.solver.clauses import other_two as other_two
from engine.lianliankan.solver.clauses import unassign as unassign
from engine.lianliankan.solver.clauses import unassign_all as unassign_all
from engine.lianliankan.solver.clauses import would_falsify as would_falsify
