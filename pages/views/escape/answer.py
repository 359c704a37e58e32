"""The answer in a sentence, and its cause in another."""

from engine.maze import Analysis
from engine.maze.article import junction
from engine.maze.layouts import dead_end_count
from engine.maze.rules import rule_name
from engine.reports.times import real_time
from pages.views.escape.outcome import Outcome
from pages.views.escape.settings import Settings
from pages.views.escape.style import in_colour
from pages.views.escape.times import in_perspective, times_apart, typical

_PLACES = {
    "rct2": "in the original game (RCT2)",
    "openrct2": "in the remake (OpenRCT2)",
    "left-hand": "with a hand on the left hedge",
}


def in_words(outcome: Outcome) -> str:
    """HTML for the two sentences."""
    html = f'<p class="finding">{_finding(outcome)}</p><p>{_cause(outcome.settings)}</p>'
    return html.replace(" × ", "\u00a0×\u00a0")


def percent(share: float) -> str:
    """An exact share at a junction, such as 25% or 37.5%."""
    return f"{round(100 * share, 3):g}%"


def _finding(outcome: Outcome) -> str:
    """Every time here is the typical one, and so is the ratio."""
    first, *others = outcome.analyses
    opening = f"A typical guest needs {_time(first)} {_place(first.rule)}"
    if outcome.games:
        games = (f"{_time(game)} in {rule_name(game.rule)}" for game in outcome.games)
        return f"{opening}, against {' and '.join(games)}."
    if not others:
        return f"{opening}. That is {in_perspective(typical(first))}."
    (second,) = others
    way = "quicker" if typical(second) < typical(first) else "slower"
    ratio = times_apart(first, second)
    change = f"about <b>{ratio} {way}</b>" if ratio else "about the same"
    return f"{opening} and {_time(second)} {_place(second.rule)}: {change}."


def _time(analysis: Analysis) -> str:
    return in_colour(analysis.rule, real_time(typical(analysis)))


def _place(rule: str) -> str:
    return _PLACES.get(rule) or f"with {rule_name(rule).lower()}"


def _cause(settings: Settings) -> str:
    """For the first rule, since OpenRCT2 beside it favours no side."""
    rule, *others = settings.rules
    left, right = junction(rule), junction(rule, mirror=True)
    out, back = (right, left) if settings.mirror else (left, right)
    guests = f"{rule_name(rule)} guests" if others else "These guests"
    each = (
        f"each of the {dead_end_count(settings.length)} dead ends "
        f"on their {'right' if settings.mirror else 'left'}"
    )
    if out.turns_back == back.turns_back == 0:
        return "Why? No dead end ever sends this guest back, so it follows one hedge to the exit."
    if out == back:
        return (
            f"Why? {guests} favour no side, so {each} turns back "
            f"<b>{percent(out.turns_back)}</b> in either direction, and they drift."
        )
    return (
        f"Why? {guests} favour the {'left' if left.turns_in > right.turns_in else 'right'}, so "
        f"{each} turns back <b>{percent(out.turns_back)}</b> on the way out and "
        f"<b>{percent(back.turns_back)}</b> on the way back."
    )
