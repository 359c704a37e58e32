# MOVED
from engine.lianliankan.generation.generate import HARMLESS_STONES as HARMLESS_STONES
from engine.lianliankan.generation.generate import LINK_LENGTH as LINK_LENGTH
from engine.lianliankan.generation.generate import RECTANGLE as RECTANGLE
from engine.lianliankan.generation.generate import Level as Level
from engine.lianliankan.generation.generate import Recipe as Recipe
