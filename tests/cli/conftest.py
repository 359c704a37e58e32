import io
import json
import signal
import sys
from typing import NamedTuple

import pytest

import cli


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
        monkeypatch.setattr(sys, "argv", ["deadends", *arguments.split()])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            cli.main()
        except SystemExit as stop:
            return Run(stop.code, *capsys.readouterr())
        return Run(0, *capsys.readouterr())

    return run
