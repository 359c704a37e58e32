"""What to make, and what was made."""

from dataclasses import dataclass, field
from numbers import Integral

from engine.inputs import InputError, check_range
from engine.lianliankan.board import STANDARD_RULES, Board, Move, Rules, check_size, default_kinds

METHODS = ("random", "repair", "grow", "retry", "peel")


@dataclass(frozen=True, init=False)
class Recipe:
    """A full board, and the method that deals it. Without `kinds`, it has as many as suit it."""

    rows: int
    cols: int
    kinds: int
    method: str
    rules: Rules
    asked_kinds: int | None = field(init=False, repr=False)

    def __init__(
        self,
        rows: int,
        cols: int,
        kinds: int | None = None,
        method: str = "retry",
        rules: Rules = STANDARD_RULES,
    ) -> None:
        check_size(rows, cols)
        vars(self).update(asked_kinds=kinds)
        kinds = default_kinds(rows, cols, rules) if kinds is None else kinds
        _check_pairs(rows, cols, kinds)
        if method not in METHODS:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
        vars(self).update(rows=rows, cols=cols, kinds=kinds, method=method, rules=rules)

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def pairs(self) -> int:
        return self.rows * self.cols // 2


@dataclass(frozen=True)
class Work:
    """What a board cost: fresh starts, swaps of two tiles, pairs taken back, and processor time."""

    attempts: int = 1
    swaps: int = 0
    backtracks: int = 0
    seconds: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class Level:
    """A board, and how it came about. Only the `random` method gives no solution."""

    board: Board
    rules: Rules
    method: str
    seed: int
    solution: tuple[Move, ...] | None
    work: Work


def _check_pairs(rows: int, cols: int, kinds: int) -> None:
    pairs, odd = divmod(rows * cols, 2)
    if odd:
        raise InputError(
            f"A board of {rows}×{cols} has an odd number of cells ({rows * cols}), so one tile"
            " would have no partner. Make the rows or the columns an even number."
        )
    if isinstance(kinds, Integral) and kinds > pairs:
        raise InputError(
            f"A board of {rows}×{cols} has room for at most {pairs} kinds (a pair of each),"
            f" not {kinds}. Use fewer kinds or a larger board."
        )
    check_range("The number of kinds", kinds, 1, pairs)
