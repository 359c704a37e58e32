"""Surveys of the generation methods and of a game's levels, in words and as rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.lianliankan.experiments.levels import WORST_SHARE, LevelSurvey, survey_levels
from engine.lianliankan.experiments.survey import WORK, Survey, mean_work
from engine.lianliankan.formats.plans import PlanTable
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.reports.boards import rules_in_words
from engine.reports.levels import METHOD_LABELS, recipe_in_words
from engine.reports.words import duration, mean_with_interval, percent, share_with_interval
from engine.text import numbered
from engine.work import CORES, Progress, silent

MOST_SHUFFLES = 20
"""Reshuffling is worth its simplicity while a board takes no more shuffles than these."""
SUDDEN_STEP = 0.3
"""A game gets suddenly harder or easier where the share of stuck plays changes by so much."""


def recommendation(surveys: Sequence[Survey]) -> tuple[str, str]:
    """The method to use, and why, given a survey of each. It rests on counts, never on timings."""
    found = {each.recipe.method: each for each in surveys}
    retry, peel = found["retry"], found["peel"]
    shuffles = mean_work(retry, "attempts")
    if not retry.gave_up and shuffles.value <= MOST_SHUFFLES:
        return "retry", (
            f"It takes only {mean_with_interval(shuffles)} shuffles a board, and keeps the tiles "
            f"well mixed. {_against_peeling(retry, peel)}"
        )
    if retry.gave_up:
        trouble = f"Reshuffling gave up on {retry.gave_up:,} of {retry.boards:,} boards here."
    else:
        trouble = f"Reshuffling takes {shuffles.value:.0f} shuffles a board here."
    harder = [
        each
        for method, each in found.items()
        if method != "retry"
        and METHOD_TABLE[method].guarantees
        and not each.gave_up
        and each.random_clear.high < peel.random_clear.low
    ]
    if not harder:
        return "peel", f"{trouble} This method can’t fail, and needs no solver."
    best = min(harder, key=lambda each: each.random_clear.value)
    return best.recipe.method, (
        f"{trouble} This method delivered every board, and keeps them hard. "
        f"{_against_peeling(best, peel)}"
    )


def _against_peeling(chosen: Survey, peel: Survey) -> str:
    return (
        f"Random play clears {percent(chosen.random_clear.value)} of its boards, against "
        f"{percent(peel.random_clear.value)} for “{METHOD_LABELS['peel']}”, "
        "which is the one to use if your game has no solver."
    )


def survey_in_words(found: Survey) -> str:
    recipe = found.recipe
    figures = {
        "Solvable at the first try": share_with_interval(found.share("first_try")),
        "Solvable as delivered": share_with_interval(found.share("solvable")),
        "Unsolvable": share_with_interval(found.share("unsolvable")),
        "Unknown": share_with_interval(found.share("unknown")),
        "Gave up": share_with_interval(found.share("gave_up")),
    }
    if found.clears.total:
        figures["Random play clears"] = share_with_interval(found.random_clear)
        figures["Neighbouring pairs"] = mean_with_interval(found.neighbouring_pairs.mean)
        figures["Opening moves"] = mean_with_interval(found.opening_moves.mean)
    for name in WORK:
        if (mean := mean_work(found, name)).low < mean.high:
            figures[name.capitalize()] = mean_with_interval(mean)
    figures["Time to make a board"] = duration(found.seconds / found.boards)
    heading = (
        f"{recipe.method}: {found.boards:,} sampled, {recipe_in_words(recipe)}"
        f"{rules_in_words(recipe.rules)}, with 95% intervals"
    )
    return "\n  ".join([heading, *(f"{name:<27}{figure}" for name, figure in figures.items())])


def checked_levels(
    table: PlanTable, count: int, seed: int, *, workers: int = CORES, progress: Progress = silent
) -> Iterator[LevelSurvey]:
    """A survey of `count` plain shuffles for each level of a table, as they come."""
    recipes = [planned.shuffle for planned in table.plan]
    found = survey_levels(recipes, count, seed, workers=workers, progress=progress)
    for level, number, planned in zip(found, table.numbers, table.plan, strict=True):
        yield replace(level, number=number, time_limit_seconds=planned.time_limit_seconds)


def level_row(level: LevelSurvey) -> dict[str, object]:
    """The keys of `survey --plan --json`."""
    cure = level.cure
    share = cure and cure.share("solvable")
    return {
        "level": level.number,
        **level.shuffles.as_row(),
        "par_seconds": level.par_seconds,
        "time_limit_seconds": level.time_limit_seconds,
        "cure_kinds": cure and cure.recipe.kinds,
        "cure_method": cure and cure.recipe.method,
        "cure_boards": cure and cure.boards,
        "cure_solvable_share": share and share.value,
        "cure_solvable_share_low": share and share.low,
        "cure_solvable_share_high": share and share.high,
    }


def assumed_kinds(table: PlanTable) -> list[str]:
    """The note on levels whose table doesn't say how many kinds they have, if there are any."""
    levels = zip(table.numbers, table.plan, strict=True)
    numbers = [number for number, row in levels if row.kinds is None and row.board is None]
    note = "It gives no kinds for {}, so the usual number for the size is taken."
    return [note.format(numbered("level", numbers))] if numbers else []


def levels_in_words(levels: Sequence[LevelSurvey]) -> list[str]:
    """The answer for a whole game in one sentence, and then what else its maker should know."""
    bad = [level.number for level in levels if level.is_bad]
    undecided = [level.number for level in levels if level.is_undecided]
    often = f"an unwinnable board more than 1 time in {1 / WORST_SHARE:.0f}"
    none = "No level is proved to deal" if undecided else "No level deals"
    answer = f"{numbered('Level', bad)} deal{'s' * (len(bad) == 1)}" if bad else none
    sound = (each for each in levels if each.number not in bad + undecided)
    near = [each.number for each in sound if each.shuffles.share("unsolvable").high > WORST_SHARE]
    timed = ((each, each.time_limit_seconds) for each in levels)
    rushed = [each.number for each, limit in timed if limit and limit < each.par_seconds]
    harder = [after.number for before, after in pairwise(levels) if _is_a_step(before, after)]
    easier = [after.number for before, after in pairwise(levels) if _is_a_step(after, before)]
    remarks = {
        "The solver left too many boards of {} undecided to tell.": undecided,
        "More boards are needed to be sure of {}.": near,
        "The time limit is shorter than par in {}.": rushed,
        "Careless play suddenly gets stuck far more often at {}.": harder,
        "It suddenly gets easier at {}.": easier,
    }
    others = (
        text.format(numbered("level", numbers)) for text, numbers in remarks.items() if numbers
    )
    return [f"{answer} {often}.", *others]


def checked_level_in_words(level: LevelSurvey) -> str:
    """One line: the level's settings, its figures with their 95% intervals, and any cure."""
    shuffles, limit = level.shuffles, level.time_limit_seconds
    recipe = f"{recipe_in_words(shuffles.recipe)}{rules_in_words(shuffles.recipe.rules)}"
    undecided = f", and {shuffles.unknown:,} of {shuffles.boards:,} are undecided"
    words = (
        f"Level {level.number}, {recipe}: {share_with_interval(shuffles.share('solvable'))} can be "
        f"cleared{undecided * bool(shuffles.unknown)}. Careless play gets stuck in "
        f"{share_with_interval(level.stuck)}. Par is {duration(level.par_seconds)}"
        f"{f', and the limit {duration(limit)}' if limit else ''}. {cure_in_words(level)}"
    )
    return words.rstrip()


def cure_in_words(level: LevelSurvey) -> str:
    """The change for a bad level, and how its survey came out. Nothing for any other level."""
    if level.cure is None:
        return "Neither fewer kinds nor another method cures it." * level.is_bad
    recipe, solvable, boards = level.cure.recipe, level.cure.share("solvable"), level.cure.boards
    is_fewer = recipe.method == "random"
    instead = f", not {level.shuffles.recipe.kinds}" if is_fewer else f" ({recipe.method})"
    checked = f"{share_with_interval(solvable)} of {boards:,} can be cleared"
    return f"{change_in_words(level.cure)}{instead}: then {checked}."


def change_in_words(cure: Survey) -> str:
    if cure.recipe.method == "random":
        return f"Use {cure.recipe.kinds} kinds"
    return f"Deal by “{METHOD_LABELS[cure.recipe.method]}”"


def _is_a_step(easy: LevelSurvey, hard: LevelSurvey) -> bool:
    return hard.stuck.value - easy.stuck.value > SUDDEN_STEP and hard.stuck.low > easy.stuck.high
