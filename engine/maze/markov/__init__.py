"""A maze as a Markov chain: its exact figures, its sampled walks, and the game's clock."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
