import base64
import re
import struct
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, strategies

from engine.inputs import InputError
from engine.maze import comb
from engine.maze.formats.codes import read_code, write_code
from tests.engine.maze.formats.builders import any_mazes

VERSION_1 = "1.eJxjYWBgYETC_4EARDOgsdHlYGIgICTOwGAmxMBgZMrAoC7MwAAAiKMNEw"


def code_of(plain):
    return "1." + base64.urlsafe_b64encode(zlib.compress(plain)).decode()


def test_the_sample_of_version_1():
    assert read_code(VERSION_1) == [comb(2)]


@given(strategies.lists(any_mazes(), min_size=1, max_size=3))
def test_any_mazes_come_back_from_a_code_that_a_url_can_hold(mazes):
    code = write_code(mazes)
    assert read_code(code) == mazes
    assert re.fullmatch(r"1\.[\w-]+", code)


def test_every_cut_is_refused():
    for length in range(len(VERSION_1)):
        with pytest.raises(InputError, match="cut off"):
            read_code(VERSION_1[:length])


@given(strategies.lists(strategies.integers(-1, 3) | strategies.integers(-(2**31), 2**31 - 1)))
def test_any_numbers_give_mazes_or_our_error(numbers):
    with suppress(InputError):
        assert read_code(code_of(struct.pack(f"<{len(numbers)}i", *numbers)))


@pytest.mark.parametrize(
    ("code", "cause"),
    [("2.abc", "newer"), ("1.迷", "damaged"), (code_of(bytes(2**25)), "damaged")],
    ids=range(3),
)
def test_refusals(code, cause):
    with pytest.raises(InputError, match=cause):
        read_code(code)
