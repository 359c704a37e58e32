"""The first screen: all that it shows, worked out as one job, and its answer in two sentences."""

from dataclasses import dataclass, replace
from functools import partial

from engine.maze import Analysis, Sample, analyse, comb, sample_guests
from engine.maze.article import junction
from engine.maze.layouts import dead_end_count
from engine.maze.rules import GAMES, rule_name
from engine.reports import words
from engine.reports.mazes import sampling
from engine.reports.times import comparison, game_time, real_time
from engine.work import Progress, part_of, silent
from pages.shared import jobs
from pages.shared.maze.charts import Chart
from pages.shared.style import rule_colour
from pages.views.escape.histogram import histogram_chart, times_apart, typical
from pages.views.escape.settings import LENGTHS, Settings

_MOST_GUESTS_PREPARED = 100_000  # more take too long to spend on a guess
_PLACES = {
    "rct2": "in the original game (RCT2)",
    "openrct2": "in the remake (OpenRCT2)",
    "left-hand": "with a hand on the left hedge",
}


@dataclass(frozen=True)
class Outcome:
    """What one setting gives. It holds no single guest, so it is small for any number of them."""

    settings: Settings
    analyses: tuple[Analysis, ...]
    """One for each of the settings' rules."""
    games: tuple[Analysis, ...]
    """Beside a rule that no game has, the two games to compare it with."""
    samplings: tuple[str, ...]
    """For each rule, its sample in words."""
    chart: Chart


def outcome_of(settings: Settings) -> Outcome:
    return jobs.run(("escape", settings), "Walking the guests", partial(work_out, settings))


def prepare_neighbours(settings: Settings) -> None:
    """While the page is idle, work out the lengths that the slider may move to next."""
    if settings.guests <= _MOST_GUESTS_PREPARED:
        near = [replace(settings, length=settings.length + step) for step in (1, -1, 2, -2)]
        jobs.prepare({("escape", s): partial(work_out, s) for s in near if s.length in LENGTHS})


def sample_of(analysis: Analysis, settings: Settings, progress: Progress = silent) -> Sample:
    return sample_guests(
        analysis, settings.guests, settings.seed, workers=jobs.WORKERS, progress=progress
    )


def work_out(settings: Settings, progress: Progress) -> Outcome:
    solve = partial(analyse, comb(settings.length, settings.mirror), energy=settings.energy)
    analyses = tuple(map(solve, settings.rules))
    games = () if settings.rules[0] in GAMES else tuple(map(solve, GAMES))
    samples = [
        sample_of(analysis, settings, part_of(progress, done, len(analyses)))
        for done, analysis in enumerate(analyses)
    ]
    chart = histogram_chart(analyses, samples, games)
    return Outcome(settings, analyses, games, tuple(map(sampling, samples)), chart)


def in_words(outcome: Outcome) -> str:
    """HTML for the two sentences."""
    html = f'<p class="finding">{_finding(outcome)}</p><p>{_cause(outcome.settings)}</p>'
    return html.replace(" × ", "\u00a0×\u00a0")


def _finding(outcome: Outcome) -> str:
    """The answer. Every time here is the typical one, and so is the ratio."""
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
    """What the dead ends do under the first rule, and what OpenRCT2 does instead of RCT2."""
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
            f"<b>{exact_percent(out.turns_back)}</b> in either direction, and they drift."
        )
    even = exact_percent(junction("openrct2").turns_back)
    instead = f" OpenRCT2 favours no side: <b>{even}</b> each way." if rule == "rct2" else ""
    return (
        f"Why? {guests} favour the {'left' if left.turns_in > right.turns_in else 'right'}, so "
        f"{each} turns back <b>{exact_percent(out.turns_back)}</b> on the way out and "
        f"<b>{exact_percent(back.turns_back)}</b> on the way back.{instead}"
    )


def mean_time(analysis: Analysis) -> float:
    """The mean time. Like the typical one, it is log10 of ticks."""
    assert analysis.log10_mean_ticks is not None
    return analysis.log10_mean_ticks


def in_perspective(log10_ticks: float) -> str:
    """A time in the game's calendar or, if it passes a human life, against a familiar span."""
    return comparison(log10_ticks) or game_time(log10_ticks)


def exact_percent(share: float) -> str:
    """An exact share at a junction, such as 25% or 37.5%."""
    return words.percent(share, decimals=3)


def in_colour(rule: str, text: str) -> str:
    """HTML for `text` in the colour of a rule. It stays on one line."""
    return f'<b class="rule" style="--rule: {rule_colour(rule)}">{text}</b>'
