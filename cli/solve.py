"""`deadends solve` and `deadends check`."""

import sys
from typing import Any

import click

from . import options
from .terminal import BAD_INPUT

NOT_SOLVABLE = 1

_with_options = options.together(
    click.argument("files", metavar="FILE...", nargs=-1, required=True),
    options.rules,
    click.option("--time", type=float, metavar="SECONDS", help="A clock for each board."),
    options.reading,
    click.option("--grid", metavar="ROWSxCOLS", help="The size of the board in a picture."),
    click.option(
        "--box", metavar="LEFT,TOP,RIGHT,BOTTOM", help="Where it lies in the picture, in pixels."
    ),
    options.as_json,
)


@click.command()
@_with_options
def solve(**values: Any) -> None:
    """Whether Lianliankan boards can be cleared, and how.

    FILE holds boards as text, a sheet, JSON or an array from a program. It may also be a level
    pack, a saved game or a screenshot; - is standard input. The options override a file's rules.
    """
    from engine.reports import verdicts as report

    from .board_files import BoardFiles

    files = BoardFiles(values)
    describe = report.solution_row if values["as_json"] else report.solution_in_words
    for case, answer in files.answers():
        files.say(case, answer and describe(*answer))
    if files.has_bad_input:
        sys.exit(BAD_INPUT)


@click.command()
@_with_options
def check(**values: Any) -> None:
    """Fail unless every board is proved solvable, and print each one's difficulty.

    For a game's CI. FILE and the options are those of solve. The exit status is 1 if a board is
    unsolvable or stays unknown, and 2 if one can't be read.
    """
    from engine.lianliankan import Verdict
    from engine.reports import verdicts as report
    from engine.work import map_in_order

    from .board_files import BoardFiles, Case

    files = BoardFiles(values)
    describe = report.check_row if values["as_json"] else report.check_in_words

    def graded(answered: tuple[Case, report.Solved | None]) -> Any:
        case, answer = answered
        return case, answer, answer and describe(*answer)

    solvable = 0
    for case, answer, result in map_in_order(graded, files.answers()):
        files.say(case, result)
        solvable += bool(answer and answer.outcome.verdict == Verdict.SOLVABLE)
    if files.cases and not values["as_json"]:
        click.echo(f"Proved solvable: {solvable:,} of {len(files.cases):,}.")
    if files.has_bad_input or solvable < len(files.cases):
        sys.exit(BAD_INPUT if files.has_bad_input else NOT_SOLVABLE)
