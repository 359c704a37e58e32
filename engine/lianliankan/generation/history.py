# MOVED
from engine.lianliankan.generation.job import Checked as Checked
from engine.lianliankan.generation.job import Event as Event
from engine.lianliankan.generation.job import History as History
from engine.lianliankan.generation.job import Measured as Measured
from engine.lianliankan.generation.job import Painted as Painted
from engine.lianliankan.generation.job import Shuffled as Shuffled
from engine.lianliankan.generation.job import Swapped as Swapped
