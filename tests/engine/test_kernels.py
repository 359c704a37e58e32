import errno
import importlib
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numba
import numpy as np
import pytest
from scipy import stats

from engine.jit import kernels
from engine.jit.kernels import compiles
from engine.jit.random import branch, random_below, stream
from engine.jit.records import Record, array, integer

ROOT = Path(__file__).parents[2]


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Import `READER` afresh, as a new process would, where `source` defines what it imports."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "reader.py").write_text(READER)

    def load(source):
        (tmp_path / "imported.py").write_text(source)
        kernels._digest.cache_clear()
        for name in "reader", "imported":
            monkeypatch.delitem(sys.modules, name, raising=False)
        read = importlib.import_module("reader").read
        had_to_compile = compiles(read)
        return read(), had_to_compile

    return load


READER = """
import numpy as np
from engine.jit.kernels import kernel
from imported import TABLE, called

@kernel
def read():
    return TABLE[0] + called(1) + called(np.int32(0))
"""
IMPORTED = """
import numpy as np
from engine.jit.kernels import kernel

TABLE = {}

@kernel
def called(times):
    return {} * times
"""
FIVE = IMPORTED.format("np.array([5])", 0)


def test_a_kernel_compiles_once_and_again_when_anything_that_it_imports_changes(load):
    assert load(FIVE) == (5, True)
    assert load(FIVE) == (5, False)
    assert load(IMPORTED.format("np.array([5])", 10)) == (15, True)
    assert load(IMPORTED.format("np.array([66])", 10)) == (76, True)


def test_a_tuple_that_a_kernel_imports_is_followed_too(load):
    assert load(IMPORTED.format("(5, 0)", 0)) == (5, True)
    assert load(IMPORTED.format("(6, 0)", 0)) == (6, True)


def test_a_callee_is_only_translated_and_only_once_for_all_whole_numbers(load):
    """This leans on numba's internals, and only compile times would show that it had stopped."""
    load(FIVE)
    (translated,) = sys.modules["imported"].called.as_callee.overloads.values()
    assert isinstance(translated.library, kernels._Translation)


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_an_emptied_cache_file_is_written_again(load, tmp_path, pattern):
    load(FIVE)
    for file in tmp_path.rglob(pattern):
        file.write_bytes(b"")
    assert load(FIVE) == (5, True)
    assert load(FIVE) == (5, False)


def test_a_kernel_runs_where_no_folder_can_be_written(load, tmp_path, monkeypatch):
    blocked = tmp_path / "__pycache__"
    blocked.touch()  # a file in a folder's place stops root too
    for variable in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(variable, str(blocked))
    assert load(FIVE) == (5, True)
    assert list(tmp_path.rglob("*.nbc")) == []


def test_a_kernel_runs_where_the_disk_is_full(load, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", fail)
    assert load(FIVE) == (5, True)


def test_processes_that_compile_at_once_or_are_killed_leave_a_good_cache(load, tmp_path):
    (tmp_path / "imported.py").write_text(FIVE)
    script = "import reader; print('begun', flush=True); print(reader.read())"
    env = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": ""}
    start = partial(subprocess.Popen, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)
    killed, *others = (start([sys.executable, "-c", script]) for _ in range(3))
    with killed:
        killed.stdout.readline()
        killed.kill()
    assert [other.communicate()[0] for other in others] == ["begun\n5\n"] * 2
    assert load(FIVE) == (5, False)


def test_a_cached_kernel_loads_without_what_numba_needs_to_compile():
    """This leans on numba's internals, and only the time of a start would show that it stopped."""
    random_below(stream(1), 2)
    script = (
        "import sys; from engine.jit.random import random_below, stream;"
        "print(random_below(stream(1), 1), 'numba.np.arraymath' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) == b"0 False\n"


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
