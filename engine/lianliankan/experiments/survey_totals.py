# MOVED
from engine.lianliankan.experiments.survey import PLAYS as PLAYS
from engine.lianliankan.experiments.survey import SHARES as SHARES
from engine.lianliankan.experiments.survey import WORK as WORK
from engine.lianliankan.experiments.survey import Survey as Survey
from engine.lianliankan.experiments.survey import mean_work as mean_work
