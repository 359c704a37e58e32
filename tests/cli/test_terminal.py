import os
import resource
import stat
from pathlib import Path

import pytest

from cli.terminal import file_writer
from engine.inputs import InputError
from engine.maze import comb, write_drawing

DRAWING = write_drawing(comb(2))


@pytest.fixture(autouse=True)
def old_park(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.park").write_bytes(b"old")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_file_is_replaced_only_by_force_and_the_refusal_comes_before_the_work(run):
    status, out, err = run("fix - --output old.park", DRAWING)
    assert (status, out, files()) == (2, "", {"old.park": b"old"})
    assert "--force" in err
    assert run("fix - --output old.park --force", DRAWING).status == 0
    assert files() == {"old.park": DRAWING.encode()}


@pytest.mark.parametrize("source", ["in.txt", "./in.txt", "link.txt", "-"])
def test_the_input_is_never_replaced(run, source):
    Path("in.txt").write_text(DRAWING + "\n")
    Path("link.txt").symlink_to("in.txt")
    before = files()
    status, out, err = run(f"fix {source} --output in.txt --force", DRAWING + "\n")
    assert (status, out, files()) == (2, "", before)
    assert "the file that came in" in err


def test_a_full_disk_leaves_what_was_there():
    write = file_writer("old.park", True, {})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, limits[1]))
    try:
        with pytest.raises(InputError, match="too large"):
            write(bytes(2**21))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert files() == {"old.park": b"old"}


def test_a_file_that_appears_during_the_work_is_kept():
    write = file_writer("new.park", False, {})
    Path("new.park").write_bytes(b"theirs")
    with pytest.raises(InputError, match="exists already"):
        write(b"ours")
    assert files() == {"old.park": b"old", "new.park": b"theirs"}


def test_a_replaced_file_keeps_its_permissions_and_the_links_to_it():
    Path("old.park").chmod(0o640)
    Path("link.park").symlink_to("old.park")
    file_writer("link.park", True, {})(b"new")
    assert files() == {"old.park": b"new", "link.park": b"new"}
    assert stat.S_IMODE(Path("old.park").stat().st_mode) == 0o640


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        file_writer("pipe", False, {})(b"new")
        assert pipe.read() == b"new"


@pytest.mark.parametrize(
    ("output", "cause"),
    [(".", "a folder"), ("new/", "a folder"), ("no/a", "no such folder"), ("-", "a file's name")],
)
def test_a_name_that_cannot_be_a_file_is_refused_at_once(output, cause):
    with pytest.raises(InputError, match=cause):
        file_writer(output, True, {})
