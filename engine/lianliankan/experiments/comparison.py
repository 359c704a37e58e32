# MOVED
from engine.lianliankan.experiments.article import TRIAL as TRIAL
from engine.lianliankan.experiments.article import compare_methods as compare_methods
