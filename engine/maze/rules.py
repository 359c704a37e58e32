"""The pathing rules, as tables of odds. Everything that moves a guest reads these.

A guest's *candidates* are the open sides of its cell, without the way back unless that is the
only one. A *decision* picks a candidate. If that leads nowhere (into the entrance, say), it is
a *lost turn*: the guest stays and its heading turns clockwise. Otherwise it is a *step*.
A set of sides is a mask with bit d for direction d.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.inputs import InputError

RULE_NAMES = {"rct2": "RCT2", "openrct2": "OpenRCT2"}
RULES = tuple(RULE_NAMES)

_HAS_SIDE = (np.arange(16)[:, None] >> np.arange(4)) & 1


class StepTable(NamedTuple):
    """A guest's next step, by [open sides, sides that lead nowhere, heading]."""

    odds: NDArray[np.float64]
    """The odds of each direction. All four are 0 if the guest can never move."""
    lost_turns: NDArray[np.float64]
    """The mean number of lost turns before the step."""


@cache
def decision_odds(rule: str) -> NDArray[np.float64]:
    """The odds of [open sides, heading, direction] for one decision."""
    if rule not in RULES:
        raise InputError(f"The rule must be {' or '.join(RULES)}, not {rule!r}.")
    odds = np.zeros((16, 4, 4))
    for sides, heading in product(range(1, 16), range(4)):
        back = (heading + 2) % 4
        candidates = [d for d in range(4) if _HAS_SIDE[sides, d] and d != back] or [back]
        draws = range(4) if rule == "rct2" else candidates
        for drawn in draws:
            odds[sides, heading, _first_clockwise(drawn, candidates)] += 1 / len(draws)
    return odds


def _first_clockwise(direction: int, candidates: list[int]) -> int:
    return min(candidates, key=lambda candidate: (candidate - direction) % 4)


@cache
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
