"""`deadends solve`."""

import click

from engine.work import part_of

from . import options
from .terminal import name_of, note, progress_line, read_file, say


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.no_outside
@options.shift
@click.option("--time", "seconds", type=float, metavar="SECONDS", help="A clock for each board.")
@options.as_json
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
    from engine.lianliankan import Rules, Solution, Verdict, read_boards
    from engine.lianliankan.solver import decide as solver
    from engine.reports import verdicts as report

    boards = [
        (file, *each) for file in files for each in enumerate(read_file(file, read_boards), 1)
    ]
    progress = progress_line("Solving")
    for done, (file, number, puzzle) in enumerate(boards):
        own = puzzle.rules or Rules()
        rules = Rules(own.outside and not no_outside, own.shift if shift is None else shift)
        if moves := puzzle.solution_under(rules):
            solution = Solution(Verdict.SOLVABLE, moves)
        else:
            share = part_of(progress, done, len(boards))
            solution = solver.solve(puzzle.board, rules, seconds=seconds, progress=share)
        name = f"{name_of(file)}, board {number}"
        note(name, *puzzle.notes)
        if as_json:
            say({"file": file, "number": number, **report.solution_row(solution, rules)})
        else:
            say(f"{name}: {report.solution_in_words(solution, puzzle.board, rules)}")
