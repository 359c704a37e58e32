"""Each command still prints its released keys, and the same exact figures under them."""

import json
from pathlib import Path

import pytest

RELEASED = json.loads(Path(__file__).with_name("commands.json").read_text())
BOARD = "1 2 2\n3 3 1\n"
FREE_TO_CHANGE = ("sample_mean_steps", "sample_margin", "mean_seconds", "seconds")


@pytest.mark.parametrize("command", RELEASED)
def test_released_keys_and_values(run, command):
    for released, row in zip(RELEASED[command], run(command, BOARD).rows, strict=True):
        assert released.keys() <= row.keys()
        for key in released.keys() - FREE_TO_CHANGE:
            value = released[key]
            assert row[key] == (pytest.approx(value, 1e-3) if type(value) is float else value), key
