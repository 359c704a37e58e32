"""What a survey has found so far. All but the time is counted in whole numbers."""

from dataclasses import dataclass, field, fields, replace

from engine.intervals import Estimate, estimate_share
from engine.lianliankan.experiments.tally import Tally
from engine.lianliankan.generation.methods import METHOD_TABLE
from engine.lianliankan.generation.recipe import Recipe

PLAYS = 20
"""The random plays on each board of a survey."""
SHARES = ("solvable", "unsolvable", "unknown", "gave_up", "first_try")
WORK = ("attempts", "swaps", "backtracks")


@dataclass(frozen=True)
class Survey:
    """The totals of a survey. Those of two surveys of one recipe can be added.

    Attributes:
        recipe: What was made.
        solvable: Boards that were delivered and can be cleared.
        unsolvable: Those that are proved not to be.
        unknown: Those that the solver left undecided.
        gave_up: Those that the method failed to deliver.
        first_try: Those that were solvable with no second attempt, swap or backtrack.
        first_unknown: Those whose first try the solver left undecided.
        attempts: How often each number of attempts came up, over all the boards.
        swaps: Likewise for swaps.
        backtracks: Likewise for backtracks.
        clears: How often each number of wins in 20 random plays came up, over delivered boards.
        neighbouring_pairs: Likewise for copies side by side.
        opening_moves: Likewise for the moves that are legal at the start.
        seconds: The processor time that went into making the boards, not into measuring them.
    """

    recipe: Recipe
    solvable: int = 0
    unsolvable: int = 0
    unknown: int = 0
    gave_up: int = 0
    first_try: int = 0
    first_unknown: int = 0
    attempts: Tally = field(default_factory=Tally)
    swaps: Tally = field(default_factory=Tally)
    backtracks: Tally = field(default_factory=Tally)
    clears: Tally = field(default_factory=Tally)
    neighbouring_pairs: Tally = field(default_factory=Tally)
    opening_moves: Tally = field(default_factory=Tally)
    seconds: float = field(default=0.0, compare=False)

    def __add__(self, other: "Survey") -> "Survey":
        names = [each.name for each in fields(self) if each.name != "recipe"]
        return replace(self, **{name: getattr(self, name) + getattr(other, name) for name in names})

    @property
    def boards(self) -> int:
        """How many boards were asked of the method so far."""
        return self.solvable + self.unsolvable + self.unknown + self.gave_up

    def share(self, name: str) -> Estimate:
        """The share of the boards that one of the counts makes up.

        Args:
            name: "solvable", "unsolvable", "unknown", "gave_up" or "first_try".

        Returns:
            The share, with its 95% interval.
        """
        return estimate_share(getattr(self, name), self.boards)

    @property
    def random_clear(self) -> Estimate:
        """The share of random plays that win, with its 95% interval.

        Plays on one board are not independent, so the interval treats each board as one trial.
        """
        wins = self.clears.mean_within(0, PLAYS)
        return Estimate(wins.value / PLAYS, wins.low / PLAYS, wins.high / PLAYS)

    def as_row(self) -> dict[str, object]:
        """Plain values for JSON and CSV. A figure that no board has contributed to is None."""
        recipe = self.recipe
        row: dict[str, object] = {"method": recipe.method, "boards": self.boards}
        row |= {name: getattr(self, name) for name in (*SHARES, "first_unknown")}
        row |= {"rows": recipe.rows, "cols": recipe.cols, "kinds": recipe.kinds}
        row |= {"outside": recipe.rules.outside, "shift": recipe.rules.shift}
        row |= {"shape": recipe.layout if isinstance(recipe.layout, str) else None}
        row |= {"stones": recipe.stones}
        for name in SHARES:
            row |= _with_interval(f"{name}_share", self.share(name), self.boards)
        row |= _with_interval("random_clear_rate", self.random_clear, self.clears.total)
        for name in (*WORK, "neighbouring_pairs", "opening_moves"):
            tally: Tally = getattr(self, name)
            row[f"mean_{name}"] = tally.mean.value if tally.total else None
        return row | {"mean_seconds": self.seconds / self.boards if self.boards else None}


def mean_work(found: Survey, name: str) -> Estimate:
    """The mean attempts, swaps or backtracks. It is exact if the method has no use for more."""
    tally: Tally = getattr(found, name)
    least = int(name == "attempts")
    if tally.most == least and name != METHOD_TABLE[found.recipe.method].setback:
        return Estimate(least, least, least)
    return tally.mean_within(least)


def _with_interval(key: str, estimate: Estimate, sample: int) -> dict[str, object]:
    figures = {key: estimate.value, f"{key}_low": estimate.low, f"{key}_high": estimate.high}
    return {name: figure if sample else None for name, figure in figures.items()}
