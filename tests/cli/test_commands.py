import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.inputs import MAX_FILE_BYTES
from engine.lianliankan.board import SHIFTS
from engine.lianliankan.generation.methods import METHODS

DEADENDS = str(Path(sys.executable).with_name("deadends"))


@pytest.mark.parametrize(
    "arguments",
    [
        "maze --tiles 1 --guests 1000000 --energy 128 --seed 0",
        "maze --tiles 10000 --rule rct2 --guests 1 --energy 32 --seed 4294967295",
        "generate --size 60x60 --method peel --kinds 1800",
        "generate --size 1x2 --method random --kinds 1",
        "survey --size 1x2 --count 1 --workers 1",
    ],
)
def test_options_at_the_ends_of_their_ranges(run, arguments):
    assert run(f"{arguments} --json").rows
    result = run(arguments)
    assert (result.status, result.err) == (0, "")
    assert not {"inf", "nan", "None"} & set(result.out.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("mase", "No such command"),
        ("--server.prot 1", "No such option"),
        ("maze", "Give one of"),
        ("maze --tiles 1 --whole-park", "Give one of"),
        ("maze --whole-park --mirror", "--mirror goes with"),
        ("maze --tiles ten", "not a valid integer"),
        ("maze --tiles 0", "from 1 to 10,000"),
        ("maze --tiles 10001", "from 1 to 10,000"),
        ("maze --tiles 1 --rule rct3", "--rule"),
        ("maze --tiles 1 --energy 129", "from 32 to 128"),
        ("maze --tiles 1 --guests 1000001", "from 1 to 1,000,000"),
        ("maze --tiles 1 --seed -1", "The seed"),
        ("maze missing.td6", "missing.td6: No such file"),
        ("maze .", "directory"),
        ("maze board", "board: The file is not a maze"),
        ("maze huge", "limit of 64 MB"),
        ("solve", "Missing argument"),
        ("solve huge", "limit of 64 MB"),
        ("solve -", "no board"),
        ("solve board --shift sideways", "The shift must be one of"),
        ("solve board --time 0", "more than 0 seconds"),
        ("solve board --time nan", "more than 0 seconds"),
        ("generate --size 8", "such as 8x12"),
        ("generate --size 61x60", "from 1 to 60"),
        ("generate --size 1x1", "no room for a pair"),
        ("generate --size 4x4 --kinds 9", "at most 8 kinds"),
        ("generate --size 4x4 --kinds 0", "number of kinds"),
        ("generate --size 4x4 --method luck", "The method must be one of"),
        ("generate --size 4x4 --difficulty cruel", "The difficulty must be one of"),
        ("generate --size 4x4 --count 0", "number of"),
        ("generate --size 4x4 --seed 4294967296", "The seed"),
        ("generate --size 4x4 --pack csv --json", "not both"),
        ("generate --size 16x24 --kinds 96 --method retry", "peel"),
        ("survey --size 4x4 --count -5", "number of boards"),
        ("survey --size 4x4 --workers 0", "number of workers"),
    ],
)
def test_bad_input_gives_one_line_that_names_the_cause(run, arguments, cause):
    Path("board").write_text("1 1\n")
    with Path("huge").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    status, out, err = run(arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_port_that_cannot_exist_is_refused():
    result = subprocess.run([DEADENDS, "--server.port=99999"], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "port must be" in result.stderr


def test_help_names_every_choice(run):
    text = "".join(run("survey --help").out.split())
    assert [name for name in (*METHODS, *SHIFTS) if name not in text] == []


def test_help_loads_neither_numba_nor_streamlit():
    command = [sys.executable, "-X", "importtime", DEADENDS, "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "survey" in result.stdout
    assert "click" in loaded
    assert not loaded & {"numba", "streamlit", "numpy"}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
@pytest.mark.parametrize(("stop", "status"), [("Ctrl-C", 130), ("closed pipe", 1)])
def test_an_endless_command_stops_cleanly(stop, status):
    command = [DEADENDS, "generate", "--size", "8x12", "--count", "100000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["seed"] == 1
        if stop == "Ctrl-C":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_disk_gives_one_line():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([DEADENDS, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 2
    assert ended.stderr == "deadends: The output can't be written: No space left on device.\n"
