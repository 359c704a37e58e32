# MOVED
from engine.lianliankan.experiments.article import CLAIM_COUNT as CLAIM_COUNT
from engine.lianliankan.experiments.article import RANGE_BOARDS as RANGE_BOARDS
from engine.lianliankan.experiments.article import SHARE as SHARE
from engine.lianliankan.experiments.article import Claim as Claim
from engine.lianliankan.experiments.article import Look as Look
from engine.lianliankan.experiments.article import article_claims as article_claims
