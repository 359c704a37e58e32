import os
import subprocess
import sys

import numba
import numpy as np
from scipy import stats

from engine.jit.random import branch, random_below, stream
from engine.jit.records import Record, array, integer

CALLER = """
from engine.jit.kernels import kernel
from called import called

@kernel
def caller():
    return called()

print(caller(), sum(caller.stats.cache_misses.values()))
"""
CALLED = "from engine.jit.kernels import kernel\n@kernel\ndef called():\n    return {}\n"


def run_caller(folder, result, **env):
    """What the kernel returns, and how often it was compiled."""
    for name, source in ("caller.py", CALLER), ("called.py", CALLED.format(result)):
        if not (folder / name).exists() or (folder / name).read_text() != source:
            (folder / name).write_text(source)
    env = {**os.environ, "NUMBA_CACHE_DIR": "", **env}
    return subprocess.check_output([sys.executable, folder / "caller.py"], env=env).split()


def test_a_kernel_compiles_once_and_again_when_one_that_it_calls_changes(tmp_path):
    assert run_caller(tmp_path, 5) == [b"5", b"1"]
    assert run_caller(tmp_path, 5) == [b"5", b"0"]
    assert run_caller(tmp_path, 66) == [b"66", b"1"]


def test_a_kernel_runs_where_no_folder_can_be_written(tmp_path):
    blocked = tmp_path / "__pycache__"
    blocked.touch()  # a file in a folder's place stops root too
    assert run_caller(tmp_path, 5, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == [b"5", b"1"]
    assert list(tmp_path.rglob("*.nbc")) == []


def test_draws_are_even_and_branches_independent():
    one, other = stream(1, 0), stream(1, 1)
    pairs = [6 * random_below(one, 6) + random_below(other, 6) for _ in range(20_000)]
    assert stats.chisquare(np.bincount(pairs, minlength=36)).pvalue > 1e-4


def test_branches_of_a_stream_are_independent_and_repeatable():
    root = stream(1)
    draws = [random_below(branch(root, number), 10) for number in range(2000)]
    assert (
        stats.chisquare(np.bincount(np.add(draws[::2], np.multiply(draws[1::2], 10)))).pvalue
        > 0.001
    )
    assert branch(root, 7) == branch(stream(1), 7) != branch(stream(2), 7)


def test_records_of_two_kinds_reach_one_kernel_each_with_its_own_layout():
    @numba.njit
    def double(record):
        record.count *= 2

    class Alone(Record):
        count = integer()

    class Behind(Record):
        before = array(np.int32, 3)
        count = integer()

    for record in Alone(), Behind():
        record.count = 21
        double(record)
        assert record.count == 42
