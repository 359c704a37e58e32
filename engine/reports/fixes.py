"""Proposals to fix a maze, as rows for scripts and as sentences for people."""

from engine.maze import FoundMaze, write_drawing
from engine.maze.analysis import Analysis, as_float
from engine.maze.optimise.changes import Change, Goal
from engine.maze.optimise.proposals import Proposal
from engine.reports import words
from engine.reports.mazes import share_of_guests
from engine.text import counted


def as_row(found: FoundMaze, proposal: Proposal) -> dict[str, object]:
    """A line of `deadends fix --json`."""
    after = proposal.analysis
    return {
        "ride": found.ride,
        "name": found.name,
        "changes": proposal.changes,
        "meets_goal": proposal.meets_goal,
        "mean_steps": as_float(after.log10_mean_steps),
        "share_want_out": after.share_want_out,
        "route_steps": after.route_steps,
        "reachable_cells": len(after.reachable_cells),
        "drawing": write_drawing(proposal.maze),
    }


def heading(found: FoundMaze, before: Analysis) -> str:
    """Which maze it is, and its figures before any fix."""
    name = f", {found.name}" if found.name else ""
    return f"Ride {found.ride}{name}: {_figures(before)}."


def in_words(proposal: Proposal, is_last: bool) -> str:
    """A line under the `heading`."""
    if proposal.changes == 0:
        return "  It needs no fix." if proposal.meets_goal else "  No change was found that helps."
    verdict = " Meets the goal." if proposal.meets_goal else " The nearest to the goal." * is_last
    return f"  {_hedges(proposal)}: {_figures(proposal.analysis)}.{verdict}"


def goal_in_words(goal: Goal) -> str:
    """The goal, as a clause of a sentence."""
    want_out, route = (words.percent(share, decimals=4) for share in (goal.want_out, goal.route))
    return (
        f"at most {want_out} of guests want to get out, with every path in reach "
        f"and {route} of the shortest route kept"
    )


def damage_in_words(opened: Analysis, now: Analysis, goal: Goal) -> str:
    """What a maze has lost that the goal would have kept. Empty if it has lost nothing."""
    damage, cells = [], set(opened.reachable_cells)
    if lost := cells - set(now.reachable_cells):
        damage.append(f"{words.percent(len(lost) / len(cells))} of its paths are shut off")
    was, steps = opened.route_steps, now.route_steps
    if was and steps and steps / was < goal.route:
        damage.append(f"its shortest route is down from {was:,} steps to {steps:,}")
    return " and ".join(damage)


def from_to(old: str, new: str) -> str:
    """Two figures with an arrow, and a unit that they share said once: "6.8 → 1.9 minutes"."""
    number, _, unit = old.rpartition(" ")
    return f"{number if number and new.endswith(f' {unit}') else old} → {new}"


def _hedges(change: Change) -> str:
    """What to do, such as "Cut 2 hedges and grow 1"."""
    if change.cut and change.grown:
        return f"Cut {counted(len(change.cut), 'hedge')} and grow {len(change.grown):,}"
    return f"{'Cut' if change.cut else 'Grow'} {counted(change.changes, 'hedge')}"


def _figures(analysis: Analysis) -> str:
    if analysis.route_steps is None:
        return "every guest is trapped"
    share = f"{share_of_guests(analysis.share_want_out)} want to get out"
    if analysis.status == "traps":
        share += f", {share_of_guests(1 - analysis.escape_probability)} are trapped"
    return f"{share}, shortest route {counted(analysis.route_steps, 'step')}"
