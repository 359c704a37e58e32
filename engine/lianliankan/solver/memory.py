"""The choices and the lessons of the search over pairings."""

import numpy as np

from engine.jit.records import Record, array, integer
from engine.lianliankan.core.position import MAX_TILES

MAX_LESSONS = 2**16
MAX_PAIRS = 2**21
SLOTS = 2**12


class Memory(Record):
    lessons = integer()
    room = integer()  # the number of lessons at which some are dropped
    drafted = integer()  # the next lesson is drafted in `pairs`, up to here
    partner = array(np.int64, MAX_TILES)
    watcher = array(np.int64, MAX_TILES)  # a lesson whose watched pair ends with this tile
    next_watcher = array(np.int64, MAX_LESSONS)
    begin = array(np.int64, MAX_LESSONS + 1)  # each lesson's first pair, which it watches
    pairs = array(np.int32, MAX_PAIRS)  # two tiles in one number, the lower first
    last_drafted = array(np.int64, SLOTS)  # by the hash of a pair: its place in `pairs`
