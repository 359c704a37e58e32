"""The `deadends` command: parses, calls the engine, prints.

Each command imports what it needs when it runs, so that `--help` loads neither numba nor
Streamlit. The engine checks every value and words the refusal.
"""

import atexit
import gc
import io
import os
import signal
import sys

import click

from engine.inputs import InputError

from . import fix, generate, maze, solve, survey
from .start import compile_engine, start_app
from .terminal import BAD_INPUT, complain

INTERRUPTED = 130

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000  # imports and compiling make millions of objects
_HELP = ["-h", "--help"]


@click.group(options_metavar="[STREAMLIT OPTIONS]", subcommand_metavar="| deadends COMMAND ...")
@click.version_option(package_name="deadends")
def deadends() -> None:
    """Escape times of RollerCoaster Tycoon 2 mazes, and solvable Lianliankan boards.

    With no command, it starts the app. Options such as --server.port 8600 go to Streamlit.
    """


for command in maze.maze, fix.fix, solve.solve, solve.check, generate.generate, survey.survey:
    deadends.add_command(command)
deadends.add_command(compile_engine)


def main() -> None:
    """Run the command line. Bad input ends it with one line on standard error."""
    arguments = sys.argv[1:]
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin beside our own
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGINT, _stop_at_once)  # Streamlit puts its own in place of this
    try:
        if not arguments or (arguments[0][:1] == "-" and arguments[0] not in [*_HELP, "--version"]):
            start_app(arguments)
        else:
            gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
            atexit.register(gc.freeze)  # to collect them at the end would only delay it
            deadends.main(arguments, "deadends", standalone_mode=False, help_option_names=_HELP)
    except (InputError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        complain(message)
        sys.exit(BAD_INPUT)
    except OSError as error:  # those of reading are input errors by now
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or leaving would flush and fail again
        complain(f"The output can't be written: {error.strerror}.")
        sys.exit(BAD_INPUT)


def _stop_at_once(*_: object) -> None:
    """KeyboardInterrupt would wait for worker threads, and numba's compiler can swallow it."""
    if sys.stderr.isatty():
        os.write(sys.stderr.fileno(), b"\n")
    os._exit(INTERRUPTED)
