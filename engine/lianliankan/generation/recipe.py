"""What to make, and what was made."""

from dataclasses import dataclass, field
from numbers import Integral

from engine.inputs import InputError, check_range
from engine.lianliankan.board import STANDARD_RULES, Board, Moves, Rules, check_size, default_kinds
from engine.lianliankan.generation.job import Work
from engine.lianliankan.generation.methods import METHODS
from engine.lianliankan.generation.shapes import Shape, built_in_shape

RECTANGLE = "rectangle"
HARMLESS_STONES = 0.05
"""Stones on this share of the cells leave shuffles about as often solvable as none do."""
LINK_LENGTH = 6
"""With more stones, the kinds shrink as does the chance that a link over so many cells is free."""


class _AutomaticKinds(int):
    """A number of kinds that a recipe chose for itself, which a changed copy must choose anew."""


@dataclass(frozen=True, init=False)
class Recipe:
    """The board to make, and the method that deals it.

    Args:
        rows: The height of the board, up to 60.
        cols: Its width, up to 60.
        kinds: How many different tiles it has. By default as many as suit it, also in a copy that
            `dataclasses.replace` gives another size.
        method: "random", "repair", "grow", "retry" or "peel".
        rules: The rules under which the board is to be cleared.
        layout: The name of a built-in shape, or a `Shape` of this size. If an odd number of its
            cells is left for tiles, one stays empty.
        stones: So many of the layout's cells get a stone. The seed decides which.
        asked_kinds: Not for callers. It tells a copy that the kinds were left open.

    Raises:
        InputError: If a value is out of range, or there is no room for the kinds or the stones.

    Example:
        >>> recipe = Recipe(9, 11, layout="heart", stones=4)
        >>> recipe.pairs, recipe.kinds
        (35, 17)
    """

    rows: int
    cols: int
    kinds: int
    method: str
    rules: Rules
    layout: str | Shape
    stones: int
    asked_kinds: int | None = field(repr=False)

    def __init__(
        self,
        rows: int,
        cols: int,
        kinds: int | None = None,
        method: str = "retry",
        rules: Rules = STANDARD_RULES,
        *,
        layout: str | Shape = RECTANGLE,
        stones: int = 0,
        asked_kinds: int | None = 0,
    ) -> None:
        check_size(rows, cols)
        if method not in METHODS:
            raise InputError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
        if not isinstance(layout, str | Shape):
            raise InputError("The layout must be the name of a built-in shape, or a Shape.")
        values = vars(self)
        values.update(rows=rows, cols=cols, method=method, rules=rules)
        values.update(layout=layout, stones=stones)
        self._check_room()
        if kinds is None or (asked_kinds is None and isinstance(kinds, _AutomaticKinds)):
            values.update(kinds=_AutomaticKinds(self.usual_kinds), asked_kinds=None)
        else:
            self._check_kinds(kinds)
            values.update(kinds=int(kinds), asked_kinds=int(kinds))

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns, as NumPy uses the word. For a heart or a ring, see `layout`."""
        return self.rows, self.cols

    @property
    def outline(self) -> Shape:
        """The layout as a `Shape`, whether it was given as one or by name."""
        if isinstance(self.layout, Shape):
            return self.layout
        return built_in_shape(self.layout, self.rows, self.cols)

    @property
    def pairs(self) -> int:
        """How many pairs of tiles the board has."""
        return (self.outline.cell_count - self.stones) // 2

    @property
    def usual_kinds(self) -> int:
        """Four tiles of a kind, or more where few such shuffles could be cleared."""
        stones = self.stones + self.outline.stone_count
        crowding = max(stones / (stones + 2 * self.pairs) - HARMLESS_STONES, 0)
        most = default_kinds(self.rows, self.cols, self.rules) * (1 - crowding) ** LINK_LENGTH
        return max(min(round(most), self.pairs // 2), 1)

    @property
    def _name(self) -> str:
        what = "shape" if isinstance(self.layout, Shape) else self.layout
        return f"A {self.rows}×{self.cols} {'board' if what == RECTANGLE else what}"

    def _check_room(self) -> None:
        outline = self.outline
        if outline.grid.shape != self.shape:
            size = f"{outline.rows}×{outline.cols}"
            raise InputError(f"The shape is {size}, so the board can't be {self.rows}×{self.cols}.")
        if outline.cell_count < 2:
            raise InputError(f"{self._name} has no room for a pair of tiles. Make it larger.")
        check_range("The number of stones", self.stones, 0, outline.cell_count - 2)

    def _check_kinds(self, kinds: int) -> None:
        if isinstance(kinds, Integral) and kinds > self.pairs:
            raise InputError(
                f"{self._name} has room for at most {self.pairs} kinds (a pair of each),"
                f" not {kinds}. Use fewer kinds or a larger board."
            )
        check_range("The number of kinds", kinds, 1, self.pairs)


@dataclass(frozen=True)
class Level:
    """A board, and how it came about.

    Attributes:
        board: The tiles and stones.
        rules: The rules for which it was made.
        method: The method that dealt it, or "graded" if it was chosen for its difficulty.
        seed: Makes it again, with the same settings.
        solution: Moves that clear it. None from the "random" method, which doesn't check.
        work: The attempts, swaps, backtracks and time that it took.
    """

    board: Board
    rules: Rules
    method: str
    seed: int
    solution: Moves | None
    work: Work
