"""Whether a sampled share is as near to another as chance allows."""

import math

SIGMAS = 4


def allowance(share, *sample_sizes):
    """Four standard errors of a share, or of the difference between two samples of it."""
    return SIGMAS * math.sqrt(share * (1 - share) * sum(1 / size for size in sample_sizes))
