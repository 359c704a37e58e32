"""The random numbers that kernels draw."""

import hashlib
from typing import cast

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import inline_kernel

Stream = NDArray[np.uint64]
"""The one-word state of a random number generator, changed in place by each draw."""


def stream(seed: int, *branch: int) -> Stream:
    """A generator for kernels. Each `branch` of one seed is independent of the others."""
    return cast(Stream, np.random.SeedSequence(seed, spawn_key=branch).generate_state(1, np.uint64))


def branch(root: Stream, number: int) -> Stream:
    """One of the many independent generators that grow from `root`. Far quicker than `stream`."""
    digest = hashlib.blake2b(b"%d %d" % (root[0], number), digest_size=8).digest()
    return np.array([int.from_bytes(digest)], np.uint64)


@inline_kernel
def random_bits(state: Stream) -> np.uint64:
    """The next 64 bits of SplitMix64 (Steele, Lea and Flood)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    bits: np.uint64 = state[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inline_kernel
def random_below(state: Stream, count: int) -> int:
    """One of 0 to `count` - 1, each as likely as the others to within 2^-32."""
    scaled = (random_bits(state) >> np.uint64(32)) * np.uint64(count)
    return int(np.int64(scaled >> np.uint64(32)))
