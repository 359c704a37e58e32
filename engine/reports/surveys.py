"""Surveys of the generation methods, in words."""

from engine.lianliankan.experiments.survey_totals import Survey
from engine.reports.boards import mean_in_words, rules_in_words, share_in_words
from engine.reports.levels import recipe_in_words


def survey_in_words(found: Survey) -> str:
    recipe = found.recipe
    figures = {
        "Solvable at the first try": share_in_words(found.share("first_try")),
        "Solvable as delivered": share_in_words(found.share("solvable")),
        "Unsolvable": share_in_words(found.share("unsolvable")),
        "Unknown": share_in_words(found.share("unknown")),
        "Gave up": share_in_words(found.share("gave_up")),
    }
    if found.clears.total:
        figures["Random play clears"] = share_in_words(found.random_clear)
        figures["Neighbouring pairs"] = mean_in_words(found.neighbouring_pairs.mean)
        figures["Opening moves"] = mean_in_words(found.opening_moves.mean)
    for name in "attempts", "swaps", "backtracks":
        if (tally := getattr(found, name)).most > (name == "attempts"):
            figures[name.capitalize()] = mean_in_words(tally.mean)
    figures["Time to make a board"] = f"{1000 * found.seconds / found.boards:,.2f} ms"
    heading = (
        f"{recipe.method}: {found.boards:,} sampled, {recipe_in_words(recipe)}"
        f"{rules_in_words(recipe.rules)}, with 95% intervals"
    )
    return "\n  ".join([heading, *(f"{name:<27}{figure}" for name, figure in figures.items())])
