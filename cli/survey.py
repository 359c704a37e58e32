"""`deadends survey`."""

from dataclasses import replace

import click

from engine.work import CORES

from . import options
from .recipes import recipes_of
from .terminal import progress_line, say


@click.command()
@options.size
@options.shape
@options.stones
@options.kinds
@click.option("--method", metavar="NAME", help=f"{options.METHODS}. Default: each in turn.")
@click.option("--count", default=200, metavar="N", help="Boards for each method. Default: 200.")
@options.seed
@click.option("--workers", default=CORES, metavar="N", help="Threads. Default: one a core.")
@options.no_outside
@options.shift
@options.as_json
def survey(
    size: str | None,
    shape: str | None,
    stones: int,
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
    from engine.lianliankan import Rules, survey
    from engine.lianliankan.generation.methods import METHODS
    from engine.reports import surveys as report

    rules = Rules(not no_outside, "none" if shift is None else shift)
    methods = METHODS if method is None else [method]
    for recipe in recipes_of(size, shape, stones, kinds, methods[0], rules):
        for name in methods:
            progress = progress_line(name)
            for found in survey(replace(recipe, method=name), count, seed, workers=workers):
                progress(found.boards / count)
            say(found.as_row() if as_json else report.survey_in_words(found))
