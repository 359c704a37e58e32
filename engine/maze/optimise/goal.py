"""What players want of a fix, and whether one maze serves its guests better than another."""

from dataclasses import dataclass
from numbers import Real

from engine.inputs import InputError
from engine.maze.analysis import Analysis
from engine.maze.optimise.objective import LN_10, SMALLEST_SHARE, log_odds


@dataclass(frozen=True)
class Goal:
    """What a fix is to achieve. It also keeps every path in reach, and traps nobody."""

    want_out: float = 0.05
    """The largest share of guests that may think "I want to get out"."""
    route: float = 0.75
    """The least share of the shortest route that is kept."""

    def __post_init__(self) -> None:
        _check_share("The share of guests who may want to get out", self.want_out)
        _check_share("The share of the route to keep", self.route)

    def is_met_by(self, analysis: Analysis) -> bool:
        """Whether nobody is trapped, and few enough guests want to get out."""
        return analysis.status == "ok" and analysis.share_want_out <= self.want_out + SMALLEST_SHARE


def helps(before: Analysis, after: Analysis, least_gain: float) -> bool:
    """Whether a change does guests some good, and no harm.

    It frees some who were trapped, or else lowers the odds of wanting out or the mean steps by
    `least_gain` (0.01 is about 1%).
    """
    freed = after.escape_probability - before.escape_probability
    if freed < -SMALLEST_SHARE or after.share_want_out > before.share_want_out + SMALLEST_SHARE:
        return False
    odds_gain = log_odds(before.share_want_out) - log_odds(after.share_want_out)
    steps_gain = LN_10 * (before.log10_steps_inside - after.log10_steps_inside)
    gain = max(odds_gain, steps_gain) if after.status == "ok" else odds_gain
    return freed > SMALLEST_SHARE or gain >= least_gain


def _check_share(name: str, share: float) -> None:
    if not isinstance(share, Real) or not 0 <= share <= 1:
        raise InputError(f"{name} must be a number from 0 to 1, where 0.05 is 5%, not {share}.")
