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
    from .board_files import say_verdicts

    if say_verdicts(values, with_difficulty=False)["invalid"]:
        sys.exit(BAD_INPUT)


@click.command()
@_with_options
def check(**values: Any) -> None:
    """Fail unless every board is proved solvable, and print each one's difficulty.

    For a game's CI. FILE and the options are those of solve. The exit status is 1 if a board is
    unsolvable or stays unknown, and 2 if one can't be read.
    """
    from .board_files import say_verdicts

    verdicts = say_verdicts(values, with_difficulty=True)
    if not values["as_json"]:
        click.echo(f"Proved solvable: {verdicts['solvable']:,} of {verdicts.total():,}.")
    if verdicts["solvable"] < verdicts.total():
        sys.exit(BAD_INPUT if verdicts["invalid"] else NOT_SOLVABLE)
