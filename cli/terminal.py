"""Reading and writing the files that are named, and printing results, notes and progress."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import click

from engine.inputs import MAX_FILE_BYTES, InputError
from engine.work import Progress, silent

Content = TypeVar("Content")

BAD_INPUT = 2
"""The exit status after a complaint."""


def read_file(file: str, reader: Callable[[bytes], Content]) -> Content:
    """Read up to just past the size limit, which the reader checks. A refusal names the file."""
    try:
        with click.open_file(file, "rb") as stream:
            return reader(stream.read(MAX_FILE_BYTES + 1))
    except (InputError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"{name_of(file)}: {cause}") from None


def file_writer(output: str, force: bool, inputs: Mapping[str, bytes]) -> Callable[[bytes], None]:
    """Check now that `output` may be written, and return what writes it once the work is done.

    Every command writes its files with this. A file is replaced only with `force`, and never if
    it is one of the `inputs`, which are contents by name. A failure leaves what was there.
    """

    def write(data: bytes | None) -> None:
        try:
            _write(Path(output), data, force, inputs)
        except (InputError, OSError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise InputError(f"{click.format_filename(output)} is not written: {cause}") from None

    if output == "-":
        raise InputError("--output needs a file's name, since the results are printed.")
    if not output or output.endswith(("/", os.sep)):  # a `Path` would drop the slash of "fixed/"
        raise InputError("--output needs a file's name, and not only a folder.")
    write(None)
    return write


def _write(path: Path, data: bytes | None, force: bool, inputs: Mapping[str, bytes]) -> None:
    """Write beside `path` and rename. With no `data`, only see that nothing is in the way."""
    if path.is_char_device() or path.is_fifo():  # such as /dev/null, which a rename would remove
        if data is not None:
            path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))  # a link stays a link
    if not path.parent.is_dir():
        raise InputError("There is no such folder.")
    if path.exists():
        _check_replaceable(path, force, inputs)
    with TemporaryDirectory(prefix=".deadends-", dir=path.parent) as folder:
        if data is None:
            return
        with (draft := Path(folder, path.name)).open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _check_replaceable(path: Path, force: bool, inputs: Mapping[str, bytes]) -> None:
    if path.is_dir():
        raise InputError("It is a folder.")
    for name, data in inputs.items():
        if name == "-":  # a pipe doesn't say which file it came from
            is_input = path.stat().st_size == len(data) and path.read_bytes() == data
        else:
            is_input = Path(name).exists() and path.samefile(name)
        if is_input:
            raise InputError("It is the file that came in. Give --output a new name.")
    if not force:
        raise InputError("It exists already. Give --output a new name, or --force to replace it.")
    if not os.access(path, os.W_OK):
        raise InputError("It is read-only.")


def name_of(file: str) -> str:
    return "standard input" if file == "-" else click.format_filename(file)


def progress_line(label: str) -> Progress:
    """A percentage on the terminal, for work that lasts."""
    due = time.monotonic() + 0.5

    def show(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            click.echo(f"\r{label} {share:4.0%}", nl=False, err=True)
            due = time.monotonic() + 0.1

    return show if sys.stderr.isatty() else silent


def say(result: str | Mapping[str, object], err: bool = False) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{'':30}\r", nl=False, err=True)  # over the progress
    line = result if isinstance(result, str) else json.dumps(result, allow_nan=False)
    stream = sys.stderr if err else sys.stdout
    stream.write(line + "\n")
    stream.flush()


def complain(message: str) -> None:
    say(f"deadends: {' '.join(message.split())}", err=True)


def note(subject: str, *notes: str) -> None:
    for note in notes:
        say(f"Note on {subject}: {note}", err=True)
