"""The formula of the search over pairings: its learnt clauses, and the present assignment."""

import numpy as np

from engine.jit.records import Record, array, integer
from engine.lianliankan.core.position import MAX_TILES

MAX_CLAUSES = 2**16
MAX_LITERALS = 2**21
HASH_SLOTS = 2**12


class Formula(Record):
    """The *conflict clause* is the one being worked out. It lies after the last learnt clause."""

    partner = array(np.int64, MAX_TILES)  # the assignment: by tile, its partner or NO_TILE
    clauses = integer()  # how many have been learnt
    max_learnts = integer()  # at so many, the long ones are dropped
    literals = array(np.int32, MAX_LITERALS)  # those of every clause, one clause after another
    begin = array(np.int64, MAX_CLAUSES + 1)  # by clause: its first literal, which it watches
    conflict_end = integer()  # where the conflict clause ends in `literals`
    watcher = array(np.int64, MAX_TILES)  # by tile: a clause whose watched literal ends with it
    next_watcher = array(np.int64, MAX_CLAUSES)  # by clause: the next in that tile's list
    last_added = array(np.int64, HASH_SLOTS)  # by the hash of a literal: its place in `literals`
