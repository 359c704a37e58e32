# MOVED
from engine.lianliankan.experiments.article import PAIRS_A_BATCH as PAIRS_A_BATCH
from engine.lianliankan.experiments.article import Rearrangements as Rearrangements
from engine.lianliankan.experiments.article import rearrangements_needed as rearrangements_needed
