"""Reading the files that are named, and printing results, notes and progress."""

import json
import sys
import time
from collections.abc import Callable, Mapping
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
