import errno
import importlib
import os
import sys
import threading

import numba
import numpy as np
import pytest
from scipy import stats

from engine.jit import kernels
from engine.jit.kernels import announce_compiling, on_compile
from engine.jit.random import branch, random_below, stream
from engine.jit.records import Record, array, integer
from engine.work import map_in_order


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Import `READER` afresh, as a new process would, where `source` defines what it imports."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "reader.py").write_text(READER)

    def load(source):
        (tmp_path / "imported.py").write_text(source)
        kernels._source.cache_clear()
        for name in "reader", "imported":
            monkeypatch.delitem(sys.modules, name, raising=False)
        compiles = []
        with on_compile(lambda: compiles.append(True)):
            return importlib.import_module("reader").read(), bool(compiles)

    return load


READER = """
from engine.jit.kernels import kernel
from imported import TABLE, called

@kernel
def read():
    return TABLE[0] + called()
"""
IMPORTED = """
import numpy as np
from engine.jit.kernels import kernel

TABLE = {}

@kernel
def called():
    return {}
"""
FIVE = IMPORTED.format("np.array([5])", 0)


def test_a_kernel_compiles_once_and_again_when_anything_that_it_imports_changes(load):
    assert load(FIVE) == (5, True)
    assert load(FIVE) == (5, False)
    assert load(IMPORTED.format("np.array([5])", 10)) == (15, True)
    assert load(IMPORTED.format("np.array([66])", 10)) == (76, True)


@pytest.mark.parametrize("constant", ["np.array([{}])", "({}j, 0j)", "(({}, 1), (2, 3))"])
def test_the_name_in_the_cache_follows_an_imported_constant(constant):
    functions = [eval("lambda: 0", {"TABLE": eval(constant.format(each))}) for each in (5, 6, 5)]
    first, other, same = map(kernels._digest_of_imports, functions)
    assert first == same != other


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


def test_only_those_who_wait_for_a_compile_hear_of_it():
    heard = []
    with on_compile(lambda: heard.append("own worker")):
        stranger = threading.Thread(target=announce_compiling)
        stranger.start()
        stranger.join()
        assert heard == []
        list(map_in_order(lambda _: announce_compiling(), [1], workers=2))
    assert heard == ["own worker"]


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
