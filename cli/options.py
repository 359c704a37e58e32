"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., object])

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
seed = click.option("--seed", default=1, metavar="S", help="A seed repeats a result. Default: 1.")
no_outside = click.option("--no-outside", is_flag=True, help="Links stay inside the board.")
shift = click.option(
    "--shift",
    metavar="NAME",
    help="How tiles close up: none (the default), down, up, left, right, gather-rows, "
    "gather-cols, split-rows or split-cols.",
)
encoding = click.option(
    "--encoding", metavar="NAME", help="For a file that is not UTF-8 or UTF-16, such as gbk."
)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """One decorator that adds these options, in this order."""

    def add_to(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_to


def reading(command: Command) -> Command:
    """The options that say what a board file means: `empty`, `stone`, `margin` and `encoding`."""
    empty = click.option(
        "--empty",
        multiple=True,
        metavar="MARK|none",
        help="The mark of an empty cell, in place of 0. With none, 0 is a tile.",
    )
    stone = click.option("--stone", multiple=True, metavar="MARK", help="The mark of a stone.")
    margin = click.option(
        "--margin", is_flag=True, help="The empty ring around the board is its outside."
    )
    return empty(stone(margin(encoding(command))))
