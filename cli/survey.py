"""`deadends survey`."""

from dataclasses import replace

import click

from engine.work import CORES

from . import options
from .options import naming_shape, recipes_of
from .terminal import progress_line, say


@click.command()
@options.boards
@options.method("each in turn")
@click.option("--count", default=200, metavar="N", help="Boards for each method. Default: 200.")
@options.seed
@click.option("--workers", default=CORES, metavar="N", help="Threads. Default: one a core.")
@options.as_json
def survey(
    method: str | None,
    count: int,
    seed: int,
    workers: int,
    as_json: bool,
    **board: object,
) -> None:
    """Compare ways of making Lianliankan boards."""
    from engine.lianliankan import survey
    from engine.lianliankan.generation.methods import METHODS
    from engine.reports import surveys as report

    methods = METHODS if method is None else [method]
    recipes = recipes_of(board, methods[0])
    for number, recipe in enumerate(recipes, 1):
        for name in methods:
            progress = progress_line(name)
            with naming_shape(number, len(recipes)):
                for found in survey(replace(recipe, method=name), count, seed, workers=workers):
                    progress(found.boards / count)
            say(found.as_row() if as_json else report.survey_in_words(found))
