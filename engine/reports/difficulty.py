# MOVED
from engine.reports.boards import RISK_WORDS as RISK_WORDS
from engine.reports.boards import difficulty_in_words as difficulty_in_words
from engine.reports.boards import limits_in_words as limits_in_words
from engine.reports.boards import risk_in_words as risk_in_words
