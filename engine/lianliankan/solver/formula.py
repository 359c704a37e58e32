# MOVED
from engine.lianliankan.solver.clauses import HASH_SLOTS as HASH_SLOTS
from engine.lianliankan.solver.clauses import MAX_CLAUSES as MAX_CLAUSES
from engine.lianliankan.solver.clauses import MAX_LITERALS as MAX_LITERALS
from engine.lianliankan.solver.clauses import Formula as Formula
