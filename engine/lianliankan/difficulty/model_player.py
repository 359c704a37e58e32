# MOVED
from engine.lianliankan.difficulty.par import COPIES_IN_MIND as COPIES_IN_MIND
from engine.lianliankan.difficulty.par import CORNER_FACTOR as CORNER_FACTOR
from engine.lianliankan.difficulty.par import GLANCE_SECONDS as GLANCE_SECONDS
from engine.lianliankan.difficulty.par import HALF_SIGHT as HALF_SIGHT
from engine.lianliankan.difficulty.par import TAP_SECONDS as TAP_SECONDS
from engine.lianliankan.difficulty.par import time_plays as time_plays
