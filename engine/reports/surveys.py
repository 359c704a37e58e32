"""Surveys of the generation methods, in words."""

from collections.abc import Sequence

from engine.lianliankan.experiments.survey_totals import WORK, Survey, mean_work
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.reports.boards import rules_in_words
from engine.reports.levels import recipe_in_words
from engine.reports.words import duration, mean_with_interval, percent, share_with_interval

MOST_SHUFFLES = 20
"""Reshuffling is worth its simplicity while a board takes no more shuffles than these."""


def recommendation(surveys: Sequence[Survey]) -> tuple[str, str]:
    """The method to use, and why, given a survey of each. It rests on counts, never on timings."""
    found = {each.recipe.method: each for each in surveys}
    retry, peel = found["retry"], found["peel"]
    shuffles = retry.attempts.mean.value
    if not retry.gave_up and shuffles <= MOST_SHUFFLES:
        return "retry", (
            f"It takes only {shuffles:.2f} shuffles a board on average, and keeps the tiles well "
            f"mixed. {_against_peeling(retry, peel)}"
        )
    if retry.gave_up:
        trouble = f"Reshuffling gave up on {retry.gave_up:,} of {retry.boards:,} boards here."
    else:
        trouble = f"Reshuffling takes {shuffles:.0f} shuffles a board here."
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
        f"{percent(peel.random_clear.value)} for “{METHOD_TABLE['peel'].title}”, "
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
