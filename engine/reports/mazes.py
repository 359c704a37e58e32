"""The figures of one maze under one rule, as a row for scripts and as sentences for people."""

import numpy as np

from engine.maze import FoundMaze
from engine.maze.analysis import Analysis, Row, as_float, row_of
from engine.maze.grid import Maze
from engine.maze.guests import Sample
from engine.maze.markov.clock import Energy
from engine.maze.markov.distribution import TOLERANCE
from engine.maze.ratings import ratings
from engine.maze.rules import rule_name
from engine.reports import times, words
from engine.text import counted

_ERROR_WORTH_A_WORD = 1e-3  # a share is shown to a tenth of a point
_METHODS = {
    "walked": "walked step by step",
    "drawn": "too long to walk, so drawn from the exact distribution",
}


def as_row(found: FoundMaze, rule: str, energy: Energy, analysis: Analysis | None) -> Row:
    """A line of `deadends maze --json`."""
    row = {"ride": found.ride, **row_of(found.maze, rule, energy, analysis)}
    rated = {key: value for key, value in ratings(found.maze)._asdict().items() if key != "nausea"}
    return row | {"name": found.name, "capacity": found.capacity} | rated


def sample_columns(sample: Sample | None) -> Row:
    return {
        "sample_mean_steps": as_float(sample.log10_mean_steps) if sample else None,
        "sample_margin": sample.margin if sample else None,
        "sample_method": sample.method if sample else None,
    }


def in_words(rule: str, analysis: Analysis | None, sample: Sample | None) -> str:
    """Some lines for a terminal, with the rule's name in front."""
    incomplete = "Not analysed: the maze has no entrance or no exit."
    lines = _figures(analysis) if analysis else [incomplete]
    lines += [f"Sample: {sampling(sample)}"] if sample else []
    name = f"  {rule_name(rule):<9} "
    return name + f"\n{' ' * len(name)}".join(lines)


def heading(found: FoundMaze) -> str:
    """Two lines on the ride, which hold under any rule."""
    name, rated = f", {found.name}" if found.name else "", ratings(found.maze)
    capacity = "" if found.capacity is None else f", room for {counted(found.capacity, 'guest')}"
    return (
        f"Ride {found.ride}{name}: {size_in_words(found.maze)}, {place_in_words(found.maze)}\n"
        f"  Excitement {rated.excitement:.2f} without scenery, intensity {rated.intensity:.2f}, "
        f"£{rated.build_cost:,.2f} to build{capacity}"
    )


def share_of_guests(share: float) -> str:
    """A share that an analysis gives, with no more claimed for it than is computed."""
    return words.percent(share, smallest=TOLERANCE)


def size_in_words(maze: Maze) -> str:
    """A maze's size, such as "20 tiles, 2 × 10"."""
    width, height = np.ptp(maze.tiles, axis=0) + 1
    return f"{counted(maze.tile_count, 'tile')}, {width} × {height}"


def place_in_words(maze: Maze) -> str:
    """Where a maze's lowest corner is, such as "at x 12, y 40"."""
    return "at x {}, y {}".format(*maze.tiles.min(axis=0))


def basis(analysis: Analysis) -> str:
    """What the figures rest on: which are exact, and which are not."""
    if analysis.log10_mean_steps is None:
        exact = f"Exact: {words.percent(analysis.escape_probability)} of guests ever escape."
    else:
        exact = f"Exact mean: {words.exact_number(analysis.log10_mean_steps)} steps."
    if (error := analysis.steps.error) > _ERROR_WORTH_A_WORD:
        how = "sampled, 95% within" if analysis.steps.sampled else "computed to within"
        exact += f" Shares and typical time are {how} {100 * error:.2g} points."
    return f"{exact} Times are modelled."


def sampling(sample: Sample) -> str:
    """How a sample was made, and its mean."""
    mean, interval = sample.log10_mean_steps, sample.log10_mean_steps_interval
    if mean is None or interval is None:
        return f"{_METHODS[sample.method]}; some are trapped, so there is no mean."
    middle, low, high = words.told_apart(mean, *interval)
    return f"{_METHODS[sample.method]}; mean {middle} steps (95% interval {low} to {high})."


def _figures(analysis: Analysis) -> list[str]:
    figures = {"Typical": analysis.log10_median_ticks, "Mean": analysis.log10_mean_ticks}
    route = counted(analysis.route_steps, "step") if analysis.route_steps else "none"
    return [
        *(f"{name} time: {_both_clocks(time)}" for name, time in figures.items()),
        f"Unhappy: {share_of_guests(analysis.share_unhappy)} of guests. "
        f"Want to get out: {share_of_guests(analysis.share_want_out)}",
        f"Shortest way out: {route}. Cells in reach: {len(analysis.reachable_cells):,} "
        f"of {len(analysis.heat):,}",
        basis(analysis),
    ]


def _both_clocks(log10_ticks: float | None) -> str:
    if log10_ticks is None:
        return "none, as guests get trapped"
    return f"{times.real_time(log10_ticks)} ({times.game_time(log10_ticks)})"
