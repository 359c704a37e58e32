"""The `deadends` command: parses, calls the engine, prints.

Each command imports what it needs when it runs, so that `--help` loads neither numba nor
Streamlit. The engine checks every value and words the refusal.
"""

import io
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import click

from engine.inputs import MAX_FILE_BYTES, MAX_SEED, InputError, check_range, check_seed
from engine.work import CORES, Progress, part_of, silent

BAD_INPUT, INTERRUPTED = 2, 130

Content = TypeVar("Content")

_HELP = ["-h", "--help"]
_METHODS = "random, repair, grow, retry or peel"

_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
_seed = click.option("--seed", default=1, metavar="S", help="A seed repeats a result. Default: 1.")
_size = click.option("--size", required=True, metavar="ROWSxCOLS", help="Such as 8x12.")
_kinds = click.option("--kinds", type=int, metavar="K", help="Default: as many as suit the size.")
_no_outside = click.option("--no-outside", is_flag=True, help="Links stay inside the board.")
_shift = click.option(
    "--shift",
    metavar="NAME",
    help="How tiles close up: none (the default), down, up, left, right, gather-rows, "
    "gather-cols, split-rows or split-cols.",
)


@click.group(options_metavar="[STREAMLIT OPTIONS]", subcommand_metavar="| deadends COMMAND ...")
@click.version_option(package_name="deadends")
def deadends() -> None:
    """Escape times of RollerCoaster Tycoon 2 mazes, and solvable Lianliankan boards.

    With no command, it starts the app. Options such as --server.port 8600 go to Streamlit.
    """


@deadends.command()
@click.argument("file", required=False)
@click.option("--tiles", type=int, metavar="N", help="The comb of dead ends, 2 x N tiles.")
@click.option("--mirror", is_flag=True, help="With --tiles: dead ends on the right.")
@click.option("--whole-park", is_flag=True, help="The comb that fills 254 x 254 tiles.")
@click.option("--rule", type=click.Choice(["rct2", "openrct2"]), help="Default: both.")
@click.option("--energy", default="tiring", metavar="32..128|tiring", help="Default: tiring.")
@click.option("--guests", type=int, metavar="N", help="Also sample this many guests.")
@_seed
@_json
def maze(
    file: str | None,
    tiles: int | None,
    mirror: bool,
    whole_park: bool,
    rule: str | None,
    energy: str,
    guests: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """How long guests take to escape a maze.

    FILE is a design, a saved park or a text drawing; - is standard input.
    """
    if (file is not None) + (tiles is not None) + whole_park != 1:
        raise InputError("Give one of FILE, --tiles N or --whole-park.")
    if mirror and tiles is None:
        raise InputError("--mirror goes with --tiles N.")
    from engine.maze import layouts, report
    from engine.maze.clock import read_energy
    from engine.maze.formats import FoundMaze, read_mazes
    from engine.maze.rules import RULES

    question = report.Question(read_energy(energy), guests, seed)
    if file is not None:
        mazes = _read(file, read_mazes)
    elif tiles is not None:
        mazes = [FoundMaze(0, layouts.comb(tiles, mirror))]
    else:
        mazes = [FoundMaze(0, layouts.whole_park())]
    for found in mazes:
        if not as_json:
            _print(report.heading(found))
        _note(f"ride {found.ride}", *found.warnings)
        for name in [rule] if rule else RULES:
            answer = report.answer(found, name, question, _progress("Solving"))
            _print(answer.as_row() if as_json else answer.in_words())


@deadends.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@_no_outside
@_shift
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="A clock for each board.")
@_json
def solve(
    files: tuple[str, ...],
    no_outside: bool,
    shift: str | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    """Whether Lianliankan boards can be cleared, and how.

    FILE holds boards as rows of tiles, a level pack or a saved game; - is standard input.
    A pack or a game brings its own rules, which the options override.
    """
    from engine.lianliankan import Rules, Solution, read_boards, report, solver

    boards = [(file, *each) for file in files for each in enumerate(_read(file, read_boards), 1)]
    progress = _progress("Solving")
    for done, (file, number, puzzle) in enumerate(boards):
        own = puzzle.rules or Rules()
        rules = Rules(own.outside and not no_outside, own.shift if shift is None else shift)
        if moves := puzzle.solution_under(rules):
            solution = Solution("solvable", moves)
        else:
            share = part_of(progress, done, len(boards))
            solution = solver.solve(puzzle.board, rules, seconds=seconds, progress=share)
        name = f"{_name(file)}, board {number}"
        _note(name, *puzzle.notes)
        if as_json:
            _print({"file": file, "number": number, **report.solution_row(solution, rules)})
        else:
            _print(f"{name}: {report.solution_in_words(solution, puzzle.board, rules)}")


@deadends.command()
@_size
@_kinds
@click.option("--method", metavar="NAME", help=f"{_METHODS}. Default: retry.")
@click.option("--difficulty", metavar="NAME", help="easy, medium, hard, expert or rising.")
@click.option("--count", default=1, metavar="N", help="So many boards, from seed S, S + 1, ...")
@click.option(
    "--pack",
    type=click.Choice(["json", "csv"]),
    help="Print a level pack: N different boards in rising difficulty. With neither --method "
    "nor --difficulty, it runs from easy to expert.",
)
@_seed
@_no_outside
@_shift
@_json
def generate(
    size: str,
    kinds: int | None,
    method: str | None,
    difficulty: str | None,
    count: int,
    pack: str | None,
    seed: int,
    no_outside: bool,
    shift: str | None,
    as_json: bool,
) -> None:
    """Make Lianliankan boards, with their solutions and difficulty."""
    if pack and as_json:
        raise InputError("Give --pack or --json, not both.")
    from engine.lianliankan import Recipe, Rules, formats, grading, report

    rules = Rules(not no_outside, "none" if shift is None else shift)
    recipe = Recipe(*formats.read_size(size), kinds, "retry" if method is None else method, rules)
    band = grading.RISING if pack and method is None and difficulty is None else difficulty
    check_range("The number of boards", count, 1, grading.MAX_LEVELS)
    check_seed(seed)
    # Outside a pack each board is made alone, so that it is printed as soon as it is there.
    batch, progress = count if pack or band == grading.RISING else 1, _progress("Making boards")
    for done in range(count // batch):
        first, share = (seed + done) % (MAX_SEED + 1), part_of(progress, done, count // batch)
        levels = grading.level_pack(recipe, batch, first, band=band, progress=share)
        for graded in levels:
            if not graded.reached:
                _note(f"seed {graded.level.seed}", report.missed_band(graded, band))
            if not pack:
                _print(formats.level_record(graded) if as_json else report.level_in_words(graded))
    if pack:
        write = formats.write_pack_json if pack == "json" else formats.write_pack_csv
        _print(write(levels).rstrip("\n"))
    if method and difficulty:
        _note("--method", "--difficulty has a method of its own, which was used instead.")


@deadends.command()
@_size
@_kinds
@click.option("--method", metavar="NAME", help=f"{_METHODS}. Default: each in turn.")
@click.option("--count", default=200, metavar="N", help="Boards for each method. Default: 200.")
@_seed
@click.option("--workers", default=CORES, metavar="N", help="Threads. Default: one a core.")
@_no_outside
@_shift
@_json
def survey(
    size: str,
    kinds: int | None,
    method: str | None,
    count: int,
    seed: int,
    workers: int,
    no_outside: bool,
    shift: str | None,
    as_json: bool,
) -> None:
    """Compare ways of making Lianliankan boards."""
    from engine.lianliankan import Recipe, Rules, report, survey
    from engine.lianliankan.formats import read_size
    from engine.lianliankan.generators import METHODS

    rules = Rules(not no_outside, "none" if shift is None else shift)
    for name in METHODS if method is None else [method]:
        recipe, progress = Recipe(*read_size(size), kinds, name, rules), _progress(name)
        for found in survey(recipe, count, seed, workers=workers):
            progress(found.boards / count)
        _print(found.as_row() if as_json else report.survey_in_words(found))


def main() -> None:
    """Run the command line. Bad input ends it with one line on standard error."""
    arguments = sys.argv[1:]
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGINT, _stop_at_once)  # Streamlit puts its own in place of this
    try:
        if not arguments or (arguments[0][:1] == "-" and arguments[0] not in [*_HELP, "--version"]):
            _start_app(arguments)
        else:
            deadends.main(arguments, "deadends", standalone_mode=False, help_option_names=_HELP)
    except (InputError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        _print(f"deadends: {' '.join(message.split())}", err=True)
        sys.exit(BAD_INPUT)


def _start_app(options: list[str]) -> None:
    from streamlit.web.cli import main as streamlit

    app = Path(__file__).with_name("app.py")
    try:
        streamlit.main(["run", str(app), *options], "deadends", standalone_mode=False)
    except (OSError, OverflowError) as error:  # an address or a port that can't be used
        raise InputError(f"The app can't start: {error}") from None


def _stop_at_once(*_: object) -> None:
    """KeyboardInterrupt would wait for worker threads, and numba's compiler can swallow it."""
    if sys.stderr.isatty():
        os.write(sys.stderr.fileno(), b"\n")
    os._exit(INTERRUPTED)


def _read(file: str, reader: Callable[[bytes], Content]) -> Content:
    """Read up to just past the size limit, which the reader checks. A refusal names the file."""
    try:
        with click.open_file(file, "rb") as stream:
            return reader(stream.read(MAX_FILE_BYTES + 1))
    except (InputError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"{_name(file)}: {cause}") from None


def _name(file: str) -> str:
    return "standard input" if file == "-" else click.format_filename(file)


def _progress(label: str) -> Progress:
    """A percentage on the terminal, for work that lasts."""
    due = time.monotonic() + 0.5

    def show(share: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            click.echo(f"\r{label} {share:4.0%}", nl=False, err=True)
            due = time.monotonic() + 0.1

    return show if sys.stderr.isatty() else silent


def _print(result: str | Mapping[str, object], err: bool = False) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r{'':30}\r", nl=False, err=True)  # over the progress
    click.echo(result if isinstance(result, str) else json.dumps(result, allow_nan=False), err=err)


def _note(subject: str, *notes: str) -> None:
    for note in notes:
        _print(f"Note on {subject}: {note}", err=True)
