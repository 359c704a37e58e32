"""What one pair of brackets in a piece of code holds: a list, or values that have names."""

from collections import Counter
from itertools import groupby, pairwise
from typing import Any, NamedTuple

_CELL_TYPES = {str, int, float, bool, type(None)}


class Place(NamedTuple):
    """Where something starts: its line, from 1, and the text before it in that line."""

    line: int
    lead: str


class WrappedList(list[Any]):
    """A flat list that was typed with the same number of cells on each of several lines."""

    def __init__(self, cells: list[Any], width: int) -> None:
        super().__init__(cells)
        self.width = width


class _Item(NamedTuple):
    name: str | None
    value: Any
    place: Place
    last_line: int


class Bracket:
    """A bracket whose items are being collected. The whole text is one too, with no `opening`."""

    def __init__(self, opening: str, place: Place) -> None:
        self.opening, self.place = opening, place
        self._items: list[_Item] = []
        self._name: str | None = None  # of the next item
        self._separated = 0  # the number of items before the last separator
        self._comma = 0  # before the last comma
        self._semicolons: list[int] = []  # and before each semicolon

    def add(self, value: object, place: Place, last_line: int) -> None:
        self._items.append(_Item(self._name, value, place, last_line))
        self._name = None

    def separate(self, separator: str, place: Place) -> None:
        if separator == ",":
            if self.opening == "[" and self._comma == len(self._items):  # as in [1, , 1]
                self.add(None, place, place.line)
            self._comma = len(self._items)
        self._separated = len(self._items)
        self._semicolons += [self._separated] * (separator == ";")

    def assign(self) -> None:
        """What stands before `=` or `:` is no cell. It names what follows."""
        before = self._items[self._separated :]
        del self._items[self._separated :]
        names = [item.name for item in before if item.name]  # as in `map: list[int] =`
        words = [item.value for item in before if isinstance(item.value, str)]
        self._name = next(iter(names + words[::-1]), None)

    def value(self) -> Any:
        values = [item.value for item in self._items]
        if any(item.name for item in self._items) or (self._semicolons and self.opening == "{"):
            return self.named_values()
        if self.opening == "(" and len(values) == 1:  # as in Tile(3) or array([...])
            return values[0]
        if not is_row(values):
            return values
        if self._semicolons:
            cuts = pairwise([0, *self._semicolons, len(values)])
            return [values[start:end] for start, end in cuts if start < end]
        widths = list(Counter(item.place.line for item in self._items).values())
        is_wrapped = len(widths) > 1 and min(widths) == max(widths) > 1
        return WrappedList(values, widths[0]) if is_wrapped else values

    def named_values(self) -> dict[str, Any]:
        """An object's values by their keys. A variable may be set twice, so its name has a line."""
        is_object = self.opening and not self._semicolons
        values: dict[str, Any] = {}
        for name, value, place, _ in _with_rows_joined(self._items):
            if not name or name in values or (isinstance(value, list) and not is_object):
                name = f"{name} in line {place.line}" if name else f"line {place.line}"
            values[f"{name} ({len(values)})" if name in values else name] = value
        return values


def is_row(value: object) -> bool:
    """Whether it is a list of cells, and so holds no list or object."""
    return isinstance(value, list) and _CELL_TYPES.issuperset(map(type, value))


def _with_rows_joined(items: list[_Item]) -> list[_Item]:
    """Rows that follow one another and begin alike become one list, as if a bracket held them.

    `map[0] = [1, 2];` and `map[1] = [2, 1];` begin alike. So do two rows with nothing before them.
    """
    rows = [item for item in items if _is_bare_row(item.value)]
    gaps = [below.place.line - above.last_line for above, below in pairwise(rows)]
    usual_gap = max(min(gaps, default=1), 1)
    starts = [0] * bool(rows)  # for each row, the first of its run
    for at, gap in enumerate(gaps, 1):
        above, below = rows[at - 1], rows[at]
        goes_on = gap == 0 and not below.name and len(above.value) == len(below.value)
        is_alike = goes_on or _letters(above) == _letters(below)
        starts.append(starts[-1] if is_alike and gap <= usual_gap else at)
    joined = [item for item in items if not _is_bare_row(item.value)]
    for start, run in groupby(range(len(rows)), starts.__getitem__):
        values = [rows[at].value for at in run]
        joined.append(rows[start]._replace(value=values) if len(values) > 1 else rows[start])
    return sorted(joined, key=lambda item: item.place.line)


def _is_bare_row(value: object) -> bool:
    return type(value) is list and len(value) > 1 and is_row(value)


def _letters(item: _Item) -> str:
    return "".join(filter(str.isalpha, item.place.lead))
