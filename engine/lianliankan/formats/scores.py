# MOVED
from engine.lianliankan.formats.saves import PROGRESS_VERSION as VERSION  # noqa: F401
from engine.lianliankan.formats.saves import is_scores_document as is_scores_document
from engine.lianliankan.formats.saves import read_scores as read_scores
from engine.lianliankan.formats.saves import read_scores_document as read_scores_document
from engine.lianliankan.formats.saves import write_scores as write_scores
