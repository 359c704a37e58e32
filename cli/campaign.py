"""The part of `deadends generate` that deals a campaign."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from engine.inputs import InputError

from .options import together
from .terminal import name_of, note, progress_line, read_file, say

if TYPE_CHECKING:
    from engine.lianliankan import GradedLevel
    from engine.lianliankan.campaign import Plan

USUAL_COUNT = 50

options = together(
    click.option(
        "--campaign",
        "as_campaign",
        is_flag=True,
        help=f"Deal N levels ({USUAL_COUNT} by default) that grow harder smoothly.",
    ),
    click.option("--upright", is_flag=True, help="With --campaign: at most 8 tiles wide."),
    click.option(
        "--write-plan", is_flag=True, help="With --campaign: print only its plan, as CSV."
    ),
    click.option("--plan", metavar="FILE", help="Deal the campaign that this CSV plans."),
    click.option(
        "--par-scale", default=1.0, metavar="X", help="Your players take X times the model's par."
    ),
)
_WITH_EITHER = {"seed", "pack", "as_json", "par_scale"}
_WITH_CAMPAIGN = {"as_campaign", "count", "upright", "write_plan", *_WITH_EITHER}
_WITH_PLAN = {"plan", "encoding", *_WITH_EITHER}


def is_asked_for(context: click.Context) -> bool:
    """Whether the call is for a campaign. If not, it must have none of a campaign's options."""
    from engine.lianliankan.difficulty.par import check_scale

    check_scale(context.params["par_scale"])
    if context.params["as_campaign"] or context.params["plan"] is not None:
        return True
    _refuse(context, set(context.params) - {"upright", "write_plan"}, "{} needs --campaign.")
    return False


def run(context: click.Context) -> None:
    from engine.lianliankan import deal_campaign, formats, write_plan
    from engine.reports.campaigns import bumps_in_words, faults_by_level

    values, scale = context.params, context.params["par_scale"]
    plan = _proposed(context) if values["as_campaign"] else _read(context)
    if values["write_plan"]:
        say(write_plan(plan).rstrip("\n"))
        return
    levels = deal_campaign(plan, progress=progress_line("Dealing levels"))
    if values["pack"]:
        write = formats.write_pack_json if values["pack"] == "json" else formats.write_pack_csv
        say(write(levels, par_scale=scale).rstrip("\n"))
    else:
        for number, graded in enumerate(levels, 1):
            shown = level_as_shown(graded, values["as_json"], scale)
            if isinstance(shown, str):
                say(f"# Level {number}\n{shown}")
            else:
                say({"level": number, **shown})
    for number, fault in faults_by_level(plan, levels).items():
        note(f"level {number}", fault)
    note("the curve", *bumps_in_words(levels))


def level_as_shown(graded: "GradedLevel", as_json: bool, par_scale: float) -> str | dict[str, Any]:
    from engine.lianliankan.formats import level_record
    from engine.reports.levels import level_in_words

    if as_json:
        return level_record(graded, par_scale)
    return level_in_words(replace(graded, difficulty=graded.difficulty.at_scale(par_scale)))


def _proposed(context: click.Context) -> "Plan":
    from engine.lianliankan import propose_plan

    _refuse(
        context, _WITH_CAMPAIGN, "{} doesn't go with --campaign, which plans each level itself."
    )
    values = context.params
    if values["write_plan"]:
        _refuse(context, set(values) - {"pack", "as_json"}, "Give --write-plan or {}, not both.")
    count = values["count"] if _is_given(context, "count") else USUAL_COUNT
    return propose_plan(count, values["seed"], upright=values["upright"])


def _read(context: click.Context) -> "Plan":
    """A seed on the command line takes the place of those in the file."""
    from engine.lianliankan.campaign.plan import level_seed
    from engine.lianliankan.formats.plans import read_plan_file

    _refuse(context, _WITH_PLAN, "{} doesn't go with --plan, whose rows describe the levels.")
    file, seed = context.params["plan"], context.params["seed"]
    read = partial(read_plan_file, seed=seed, encoding=context.params.get("encoding"))
    plan, notes = read_file(file, read)
    note(name_of(file), *notes)
    if not _is_given(context, "seed"):
        return plan
    return tuple(replace(row, seed=level_seed(seed, number)) for number, row in enumerate(plan, 1))


def _refuse(context: click.Context, allowed: set[str], message: str) -> None:
    for option in context.command.params:
        if option.name and option.name not in allowed and _is_given(context, option.name):
            raise InputError(message.format(option.opts[0]))


def _is_given(context: click.Context, name: str) -> bool:
    return context.get_parameter_source(name) != ParameterSource.DEFAULT
