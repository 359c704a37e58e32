"""The pathing rules, as tables of odds. Everything that moves a guest reads these.

A guest's *candidates* are the open sides of its cell, without the way back unless that is the
only one. A *decision* picks a candidate. If that leads nowhere (into the entrance, say), it is
a *lost turn*: the guest stays and its heading turns clockwise. Otherwise it is a *step*.
A set of sides is a mask with bit d for direction d, so 0b1010 is a corridor from south to north.

A rule is passed around as its *key*, such as "rct2". A new rule is a new entry in `RULES`.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError

Odds = NDArray[np.float64]

_HAS_SIDE = (np.arange(16)[:, None] >> np.arange(4)) & 1  # by [mask, direction]
_TABLES_KEPT = 64  # every bias has its own


@dataclass(frozen=True)
class PathingRule:
    """How a guest decides, and how the clock runs for it."""

    name: str
    habit: str
    """`choose` in words, to follow "A guest"."""
    choose: Callable[[list[int], int], Odds]
    """The odds of each of the four directions, given the candidates and the heading."""
    jumps_above: int
    """The energy above which a guest sometimes stops to jump. Clocks differ in nothing else."""
    bias: float | None = None
    """Set only for a rule made by `biased`."""


def _evenly(candidates: list[int], heading: int) -> Odds:
    return np.bincount(candidates, minlength=4) / len(candidates)


def _draw_and_turn(turn: int, candidates: list[int], heading: int) -> Odds:
    """Draw one of all four directions, and turn it (1 is clockwise) until it is a candidate."""
    return np.bincount([_first(candidates, drawn, turn) for drawn in range(4)], minlength=4) / 4


def _leftmost(candidates: list[int], heading: int) -> Odds:
    return _evenly([_first(candidates, heading - 1, turn=1)], heading)


def _with_bias(bias: float, candidates: list[int], heading: int) -> Odds:
    turning = _draw_and_turn(1 if bias > 0 else -1, candidates, heading)
    return abs(bias) * turning + (1 - abs(bias)) * _evenly(candidates, heading)


def _first(candidates: list[int], start: int, turn: int) -> int:
    """The first candidate that is met by turning from the direction `start`."""
    return min(candidates, key=lambda candidate: turn * (candidate - start) % 4)


RULES = {
    "rct2": PathingRule(
        "RCT2",
        "picks any of four directions, and turns clockwise until the way is open",
        partial(_draw_and_turn, 1),
        jumps_above=64,
    ),
    "openrct2": PathingRule(
        "OpenRCT2", "picks evenly among the open ways", _evenly, jumps_above=80
    ),
    "left-hand": PathingRule(
        "Left hand", "always takes the leftmost open way", _leftmost, jumps_above=80
    ),
}
GAMES = ("rct2", "openrct2")
"""The rules that a game has. The others run on OpenRCT2's clock."""


def biased(bias: float) -> str:
    """The rule of a guest who decides as in RCT2 with odds |`bias`|, and otherwise evenly.

    Args:
        bias: From -1 to 1. At 1 a guest walks as in RCT2, and at 0 as in OpenRCT2.
            Below 0 it turns anticlockwise where RCT2 turns clockwise.

    Returns:
        The rule's key, to pass to `analyse`.

    Raises:
        InputError: If the bias is not a number from -1 to 1.

    Example:
        >>> biased(0.25)
        'bias=0.25'
    """
    if not isinstance(bias, Real) or not -1 <= bias <= 1:
        raise InputError(f"The bias must be a number from -1 to 1, not {bias}.")
    return f"bias={float(bias) + 0.0}"  # the sum turns -0.0 into 0.0


def pathing_rule(key: str) -> PathingRule:
    """The rule with this key. An unknown key raises `InputError`."""
    if key in RULES:
        return RULES[key]
    if (bias := _bias_of(key)) is None:
        raise InputError(f"The rule must be {', '.join(RULES)} or a bias, not {key!r}.")
    name = f"Bias {bias:+g}".replace("-", "−") if bias else "No bias"
    even, way = RULES["openrct2"], "clockwise" if bias > 0 else "anticlockwise"
    turning = f"turns {way} to an open way in {100 * abs(bias):g}% of its choices"
    habit = f"{turning}, and otherwise picks evenly" if bias else even.habit
    return PathingRule(name, habit, partial(_with_bias, bias), even.jumps_above, bias)


def _bias_of(key: object) -> float | None:
    name, _, number = str(key).partition("=")
    with suppress(ValueError):
        return float(number) if name == "bias" and -1 <= float(number) <= 1 else None
    return None


def rule_name(key: str) -> str:
    """What to call a rule, such as "RCT2" or "Bias +0.25"."""
    return pathing_rule(key).name


@lru_cache(_TABLES_KEPT)
def decision_odds(rule: str) -> Odds:
    """The odds of [open sides, heading, direction] for one decision."""
    choose, odds = pathing_rule(rule).choose, np.zeros((16, 4, 4))
    for sides, heading in product(range(1, 16), range(4)):
        back = (heading + 2) % 4
        candidates = [d for d in range(4) if _HAS_SIDE[sides, d] and d != back] or [back]
        odds[sides, heading] = choose(candidates, heading)
    return odds


class StepTable(NamedTuple):
    """A guest's next step, by [open sides, sides that lead nowhere, heading]."""

    odds: Odds
    """The odds of each direction. All four are 0 if the guest can never move."""
    lost_turns: NDArray[np.float64]
    """The mean number of lost turns before the step."""


@lru_cache(_TABLES_KEPT)
def step_table(rule: str) -> StepTable:
    """The decisions of `rule` with their lost turns folded in."""
    decision = decision_odds(rule)[:, None]
    leads_nowhere = _HAS_SIDE[None, :, None]
    moves, stays = decision * (1 - leads_nowhere), (decision * leads_nowhere).sum(axis=-1)
    # Four lost turns bring the heading round again, so one round of them gives the proportions.
    odds, lost, still_here = np.zeros_like(moves), np.zeros_like(stays), np.ones_like(stays)
    for turns in range(4):
        odds += still_here[..., None] * np.roll(moves, -turns, axis=2)
        still_here = still_here * np.roll(stays, -turns, axis=2)
        lost += still_here
    moves_in_a_round = odds.sum(axis=-1)
    rounds = np.divide(1, moves_in_a_round, out=np.zeros_like(lost), where=moves_in_a_round > 0)
    return StepTable(odds * rounds[..., None], lost * rounds)
