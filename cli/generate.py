"""`deadends generate`: boards of one recipe, a pack of them, or a campaign."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from engine.inputs import MAX_SEED, InputError, check_range, check_seed
from engine.work import part_of

from . import options
from .options import naming_shape, refuse_all_but
from .terminal import note, progress_line, say

if TYPE_CHECKING:
    from engine.lianliankan import GradedLevel, Recipe
    from engine.lianliankan.campaign.plan import Plan

CAMPAIGN_LEVELS = 50

_PRINTING = {"pack", "as_json", "par_scale"}
_ONLY_WITH_CAMPAIGN = {"upright", "write_plan"}


@click.command()
@options.boards
@options.method("retry")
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
@click.option(
    "--campaign",
    is_flag=True,
    help=f"Deal N levels ({CAMPAIGN_LEVELS} by default) that grow harder smoothly.",
)
@click.option("--upright", is_flag=True, help="With --campaign: at most 8 tiles wide.")
@click.option("--write-plan", is_flag=True, help="With --campaign: print only its plan, as CSV.")
@options.plan
@click.option(
    "--par-scale", default=1.0, metavar="X", help="Your players take X times the model's par."
)
@options.seed
@options.as_json
def generate(**values: Any) -> None:
    """Make Lianliankan boards, with their solutions and difficulty."""
    from engine.lianliankan import write_plan
    from engine.lianliankan.difficulty.par import check_scale

    if values["pack"] and values["as_json"]:
        raise InputError("Give --pack or --json, not both.")
    check_scale(values["par_scale"])
    if values["campaign"] and values["write_plan"]:
        refuse_all_but(set(values) - {"pack", "as_json"}, "Give --write-plan or {}, not both.")
        say(write_plan(_proposed(values)).rstrip("\n"))
    elif values["campaign"]:
        _deal_plan(_proposed(values), values)
    elif table := options.read_plan(values, _PRINTING):
        _deal_plan(table.plan, values)
    else:
        refuse_all_but(set(values) - _ONLY_WITH_CAMPAIGN, "{} needs --campaign.")
        _deal_recipes(values)


def _proposed(values: Mapping[str, Any]) -> "Plan":
    from engine.lianliankan import propose_plan

    allowed = {"campaign", "count", "seed", *_ONLY_WITH_CAMPAIGN, *_PRINTING}
    refuse_all_but(allowed, "{} doesn't go with --campaign, which plans each level itself.")
    count = values["count"] if options.is_given("count") else CAMPAIGN_LEVELS
    return propose_plan(count, values["seed"], upright=values["upright"])


def _deal_plan(plan: "Plan", values: Mapping[str, Any]) -> None:
    from engine.lianliankan import deal_campaign
    from engine.reports.levels import bumps_in_words, faults_by_level

    levels = deal_campaign(plan, progress=progress_line("Dealing levels"))
    if values["pack"]:
        _say_pack(levels, values)
    else:
        for number, graded in enumerate(levels, 1):
            _say_level(graded, values, number)
    for number, fault in faults_by_level(plan, levels).items():
        note(f"level {number}", fault)
    note("the curve", *bumps_in_words(levels))


def _deal_recipes(values: Mapping[str, Any]) -> None:
    from engine.reports.boards import risk_in_words
    from engine.reports.levels import missed_band

    method, difficulty, pack = values["method"], values["difficulty"], values["pack"]
    recipes = options.recipes_of(values, "retry" if method is None else method)
    band = "rising" if pack and method is None and difficulty is None else difficulty
    levels = []
    for graded in _levels(recipes, values["count"], values["seed"], band, as_pack=bool(pack)):
        if not graded.reached:
            note(f"seed {graded.level.seed}", missed_band(graded, band))
        if pack:
            levels.append(graded)
            if not graded.difficulty.may_be_solvable:
                note(f"level {len(levels)}", f"{risk_in_words(graded.difficulty)}.")
        else:
            _say_level(graded, values)
    if pack:
        _say_pack(levels, values)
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


def _say_pack(levels: Sequence["GradedLevel"], values: Mapping[str, Any]) -> None:
    from engine.lianliankan import write_pack_csv, write_pack_json

    write = write_pack_json if values["pack"] == "json" else write_pack_csv
    say(write(levels, par_scale=values["par_scale"]).rstrip("\n"))


def _say_level(graded: "GradedLevel", values: Mapping[str, Any], number: int = 0) -> None:
    from engine.lianliankan.formats.packs import level_record
    from engine.reports.levels import level_in_words

    scale = values["par_scale"]
    if values["as_json"]:
        say(({"level": number} if number else {}) | level_record(graded, scale))
    else:
        words = level_in_words(replace(graded, difficulty=graded.difficulty.at_scale(scale)))
        say(f"# Level {number}\n" * bool(number) + words)
