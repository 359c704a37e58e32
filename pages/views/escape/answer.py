"""The answer in a sentence, and its cause in another."""

from engine.maze import Analysis
from engine.maze.article.junction import junction
from engine.maze.layouts import dead_end_count
from engine.maze.rules import pathing_rule, rule_name
from engine.reports import words
from pages.views.escape.histogram import times_apart, typical
from pages.views.escape.outcome import Outcome
from pages.views.escape.settings import Settings
from pages.views.escape.style import in_colour

_PLACES = {
    "rct2": "in the original game (RCT2)",
    "openrct2": "in the remake (OpenRCT2)",
    "left-hand": "with a hand on the left hedge",
}


def in_words(outcome: Outcome) -> str:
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
        time = typical(first)
        return f"{opening}. That is {words.comparison(time) or words.game_time(time)}."
    (second,) = others
    way = "quicker" if typical(second) < typical(first) else "slower"
    ratio = times_apart(first, second)
    change = f"about <b>{ratio} {way}</b>" if ratio else "about the same"
    return f"{opening} and {_time(second)} {_place(second.rule)}: {change}."


def _time(analysis: Analysis) -> str:
    return in_colour(analysis.rule, words.real_time(typical(analysis)))


def _place(rule: str) -> str:
    return _PLACES.get(rule) or f"with {pathing_rule(rule).name.lower()}"


def _cause(settings: Settings) -> str:
    first, *others = settings.rules
    out, back = (
        junction(first, side).turns_back for side in (settings.mirror, not settings.mirror)
    )
    each = f"Why? Each of the {dead_end_count(settings.length)} dead ends"
    each += " on the right" if settings.mirror else ""
    guests = f"{rule_name(first)} guests" if others else "guests"
    if out == back == 0:
        return "Why? No dead end ever sends this guest back, so it follows one hedge to the exit."
    if out == back:
        return f"{each} turns back {percent(out)} of {guests} in either direction, so they drift."
    cause = (
        f"{each} turns back <b>{percent(out)}</b> of {guests} on the way out and "
        f"<b>{percent(back)}</b> on their return, which herds them to the "
        f"{'entrance' if out > back else 'exit'}"
    )
    for other in others:
        cause += f"; in {rule_name(other)} it is {percent(junction(other).turns_back)} both ways"
    return f"{cause}."
