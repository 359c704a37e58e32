# MOVED
from engine.lianliankan.generation.band_search import SWAP_COUNTS as SWAP_COUNTS
from engine.lianliankan.generation.band_search import SWAP_RATIO as SWAP_RATIO
from engine.lianliankan.generation.band_search import Dealer as Dealer
from engine.lianliankan.generation.band_search import dealers as dealers
from engine.lianliankan.generation.band_search import surely_solvable as surely_solvable
