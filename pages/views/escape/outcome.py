"""All that the first screen shows for one setting of the controls, worked out as one job."""

from dataclasses import dataclass, replace
from functools import partial

from engine.maze import Analysis, Sample, analyse, comb, sample_guests
from engine.maze.rules import GAMES
from engine.reports.mazes import sampling
from engine.work import Progress, part_of, silent
from pages.shared import jobs
from pages.views.escape.histogram import histogram_chart
from pages.views.escape.marks import Chart
from pages.views.escape.settings import LENGTHS, Settings

_MOST_GUESTS_PREPARED = 100_000  # more take too long to spend on a guess


@dataclass(frozen=True)
class Outcome:
    """It holds no single guest, so its size doesn't depend on their number."""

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
