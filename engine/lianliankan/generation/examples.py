# MOVED
from engine.lianliankan.generation.generate import EXAMPLE as EXAMPLE
from engine.lianliankan.generation.generate import EXAMPLE_SEED as EXAMPLE_SEED
from engine.lianliankan.generation.generate import had_work as had_work
