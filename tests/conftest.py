import gc
import io
import json
import shlex
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

import cli

gc.set_threshold(50_000)  # compiling makes millions of objects, and collecting them is slow
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def player_files():
    """Players' parks and designs. They are not ours to ship, so they lie outside the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not (folder / "parks").is_dir():
        pytest.skip("players' parks and designs are not on this machine")
    return folder


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """The command in this process, which saves loading the engine for each case."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def run(arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["deadends", *shlex.split(arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            cli.main()
        except SystemExit as stop:
            return Run(stop.code, *capsys.readouterr())
        return Run(0, *capsys.readouterr())

    return run
