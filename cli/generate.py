"""`deadends generate`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from engine.inputs import MAX_SEED, InputError, check_range, check_seed
from engine.work import part_of

from . import campaign, options
from .recipes import board_options, method_option, naming_shape, recipes_of
from .terminal import note, progress_line, say

if TYPE_CHECKING:
    from engine.lianliankan import GradedLevel, Recipe


@click.command()
@board_options
@method_option("retry")
@click.option(
    "--difficulty",
    metavar="NAME",
    help="The risk of getting stuck: easy, medium, hard, expert or rising.",
)
@click.option("--count", default=1, metavar="N", help="So many boards, from seed S, S + 1, ...")
@click.option(
    "--pack",
    type=click.Choice(["json", "csv"]),
    help="Print a level pack: N different boards in rising difficulty. With neither --method "
    "nor --difficulty, it runs from easy to expert.",
)
@campaign.options
@options.seed
@options.as_json
def generate(
    method: str | None,
    difficulty: str | None,
    count: int,
    pack: str | None,
    seed: int,
    as_json: bool,
    par_scale: float,
    **_for_recipes_or_a_campaign: object,
) -> None:
    """Make Lianliankan boards, with their solutions and difficulty."""
    if pack and as_json:
        raise InputError("Give --pack or --json, not both.")
    if campaign.is_asked_for(context := click.get_current_context()):
        campaign.run(context)
        return
    from engine.lianliankan import formats
    from engine.reports import levels as report
    from engine.reports.difficulty import risk_in_words

    recipes = recipes_of(context.params, "retry" if method is None else method)
    band = "rising" if pack and method is None and difficulty is None else difficulty
    levels = []
    for graded in _levels(recipes, count, seed, band, as_pack=bool(pack)):
        if not graded.reached:
            note(f"seed {graded.level.seed}", report.missed_band(graded, band))
        if pack:
            levels.append(graded)
            if not graded.difficulty.may_be_solvable:
                note(f"level {len(levels)}", f"{risk_in_words(graded.difficulty)}.")
        else:
            say(campaign.level_as_shown(graded, as_json, par_scale))
    if pack:
        write = formats.write_pack_json if pack == "json" else formats.write_pack_csv
        say(write(levels, par_scale=par_scale).rstrip("\n"))
    if method and difficulty:
        note("--method", "--difficulty has a method of its own, which was used instead.")


def _levels(
    recipes: list["Recipe"], count: int, seed: int, band: str | None, as_pack: bool
) -> Iterator["GradedLevel"]:
    """`count` levels of each recipe. Outside a pack each comes as soon as it is made."""
    from engine.lianliankan.campaign.level_packs import MAX_LEVELS, RISING, level_pack
    from engine.lianliankan.difficulty.risk import BANDS
    from engine.lianliankan.generation.grading import make_level

    check_range("The number of boards", count, 1, MAX_LEVELS)
    check_seed(seed)
    together = as_pack or band == RISING
    turns = recipes if together else [recipe for recipe in recipes for _ in range(count)]
    progress = progress_line("Making boards")
    rises_by_shape = band == RISING and len(recipes) > 1
    for turn, recipe in enumerate(turns):
        own_seed, share = (seed + turn) % (MAX_SEED + 1), part_of(progress, turn, len(turns))
        own_band = list(BANDS)[turn * len(BANDS) // len(turns)] if rises_by_shape else band
        with naming_shape(recipes.index(recipe) + 1, len(recipes)):
            if together:
                yield from level_pack(recipe, count, own_seed, band=own_band, progress=share)
            else:
                yield make_level(recipe, band, own_seed, share)
