"""A maze as a Markov chain: its exact figures, its sampled walks, and the game's clock.

The home page waits for these kernels to compile. So NumPy makes their arrays: each kind that a
kernel made would be one more thing to compile.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
