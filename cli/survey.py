"""`deadends survey`: the methods on one recipe, or plain shuffles on each level of a game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from engine.work import CORES

from . import options
from .terminal import name_of, note, progress_line, say

if TYPE_CHECKING:
    from engine.lianliankan.formats.plans import PlanTable


@click.command()
@options.boards
@options.method("each in turn")
@options.plan
@click.option("--count", default=200, metavar="N", help="Boards for each survey. Default: 200.")
@options.seed
@click.option("--workers", default=CORES, metavar="N", help="Threads. Default: one a core.")
@options.as_json
def survey(**values: Any) -> None:
    """Compare ways of making Lianliankan boards, or check the levels of your game.

    With --plan, it tells which levels deal boards that can't be won, and what cures them.
    """
    if table := options.read_plan(values, {"count", "workers"}):
        _survey_levels(table, values)
    else:
        _survey_methods(values)


def _survey_methods(values: Mapping[str, Any]) -> None:
    from engine.lianliankan import survey
    from engine.lianliankan.generation.methods import METHODS
    from engine.reports.surveys import survey_in_words

    count, seed, workers = values["count"], values["seed"], values["workers"]
    methods = METHODS if values["method"] is None else [values["method"]]
    recipes = options.recipes_of(values, methods[0])
    for number, recipe in enumerate(recipes, 1):
        for name in methods:
            progress = progress_line(name)
            with options.naming_shape(number, len(recipes)):
                for found in survey(replace(recipe, method=name), count, seed, workers=workers):
                    progress(found.boards / count)
            say(found.as_row() if values["as_json"] else survey_in_words(found))


def _survey_levels(table: "PlanTable", values: Mapping[str, Any]) -> None:
    """A script gets each level as it comes. A person gets the answer first."""
    from engine.reports import surveys as report

    note(name_of(values["plan"]), *report.assumed_kinds(table))
    count, progress = values["count"], progress_line("Surveying levels")
    found = report.checked_levels(
        table, count, values["seed"], workers=values["workers"], progress=progress
    )
    if values["as_json"]:
        for level in found:
            say(report.level_row(level))
        return
    levels = list(found)
    say("\n".join(report.levels_in_words(levels)))
    say(f"Sampled from {count:,} plain shuffles a level, with 95% intervals:")
    for level in levels:
        say(f"  {report.checked_level_in_words(level)}")
