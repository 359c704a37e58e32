"""Records: the state that kernels share, declared as a class so that mypy checks its fields.

    class Tally(Record):
        total = integer()
        counts = array(np.int32, 6)

`Tally()` is one block of memory. Python and kernels both reach its fields as `tally.total` and
`tally.counts[3]`, and a kernel passes the whole of it on as a single pointer.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.jit.kernels import numba_type

Value = TypeVar("Value")
Number = TypeVar("Number", bound=np.generic)
Inner = TypeVar("Inner", bound="Record")


class Record:
    """A NumPy record with the fields that its class declares. All start as zeros.

    A call with a plain NumPy record spends ten microseconds on spelling out its fields, which is
    longer than many kernels run. This one hands numba its type and its bytes ready made.
    """

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        fields = {name: each for name, each in vars(cls).items() if isinstance(each, Field)}
        cls.dtype = np.dtype([(name, each.dtype) for name, each in fields.items()], align=True)

    def __init__(self, memory: NDArray[np.void] | None = None) -> None:
        self._memory = np.zeros(1, self.dtype) if memory is None else memory
        self._numba_type_ = numba_type(self.dtype)
        self.data = self._memory.view(np.uint8)

    @classmethod
    def uninitialised(cls) -> Self:
        """For a record that takes longer to clear than to use. Set each field before it is read."""
        return cls(np.empty(1, cls.dtype))


class Field(Generic[Value]):
    """One field of a record. `read` is given an array of one element, and returns its value."""

    def __init__(self, dtype: np.dtype[Any], read: Callable[[Any], Value]) -> None:
        self.dtype, self._read = dtype, read

    def __set_name__(self, owner: type[Record], name: str) -> None:
        self._name = name

    def __get__(self, record: Record, owner: type[Record]) -> Value:
        return self._read(record._memory[self._name])

    def __set__(self, record: Record, value: Value) -> None:
        record._memory[self._name] = value


def integer() -> Field[int]:
    """A field for a signed number of 64 bits."""
    return Field(np.dtype(np.int64), np.ndarray.item)


def array(element: type[Number], length: int) -> Field[NDArray[Number]]:
    """A field for a fixed number of elements."""
    return Field(np.dtype((element, length)), lambda field: field[0])


def nested(kind: type[Inner]) -> Field[Inner]:
    """A field for another record, whose memory is part of this one's."""
    return Field(kind.dtype, kind)
