# MOVED
from engine.text import quoted as quoted
