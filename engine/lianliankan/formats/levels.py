# MOVED
from engine.lianliankan.formats.packs import graded_level_of as graded_level_of
from engine.lianliankan.formats.packs import par_scale_of as par_scale_of
from engine.lianliankan.formats.packs import played_by as played_by
from engine.lianliankan.formats.packs import puzzle_of_level as puzzle_of_level
