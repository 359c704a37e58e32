"""Undo and redo, for any value that never changes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from typing import Generic, TypeVar

Step = TypeVar("Step")
Other = TypeVar("Other")

UNDO_STEPS = {"undo": -1, "redo": 1}
"""The actions that `onUndoKeys` in keys.js names, as arguments for `UndoStack.stepped`."""


@dataclass(frozen=True)
class UndoStack(Generic[Step]):
    """A value after each change, the oldest first. The steps after `at` were undone.

    It can be a field of a stored entry's schema, as in `UndoStack[StoredLevel]`.
    """

    steps: tuple[Step, ...]
    at: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.at < len(self.steps):
            raise ValueError(f"There is no step {self.at} among {len(self.steps)}.")

    @property
    def present(self) -> Step:
        return self.steps[self.at]

    @property
    def can_undo(self) -> bool:
        return self.at > 0

    @property
    def can_redo(self) -> bool:
        return self.at < len(self.steps) - 1

    def then(self, step: Step, most: int) -> "UndoStack[Step]":
        """After one more change. Only the first step and the `most` latest are remembered."""
        first, *later = *self.steps[: self.at + 1], step
        return UndoStack((first, *later[-most:]), len(later[-most:]))

    def amended(self, step: Step) -> "UndoStack[Step]":
        """With another present, in a way that is no change to undo."""
        return replace(self, steps=(*self.steps[: self.at], step, *self.steps[self.at + 1 :]))

    def stepped(self, steps: int) -> "UndoStack[Step]":
        """Undo (-1) or redo (1), if there is anything to."""
        return replace(self, at=min(max(self.at + steps, 0), len(self.steps) - 1))

    def nearest(self, most: int, size_of: Callable[[Step], int]) -> "UndoStack[Step]":
        """The present, and on each side of it the steps that fit in a size of `most`."""

        def count(steps: Iterable[Step]) -> int:
            return len(list(takewhile(most.__ge__, accumulate(map(size_of, steps)))))

        back, on = count(reversed(self.steps[: self.at])), count(self.steps[self.at + 1 :])
        return UndoStack(self.steps[self.at - back : self.at + on + 1], back)

    def mapped(self, change: Callable[[Step], Other]) -> "UndoStack[Other]":
        return UndoStack(tuple(map(change, self.steps)), self.at)
