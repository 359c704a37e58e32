"""Compiling with numba. Every use of its internals is in this file."""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum, EnumType
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache, NullCache
from numba.extending import intrinsic, is_jitted

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, and keep the result on disk where that is possible.

    A kernel releases the GIL, so that one user's work doesn't freeze the server. It can't be
    cancelled, so its caller feeds it short pieces of work.
    """
    return _compiled(function)


def lean_kernel(function: Function) -> Function:
    """A `kernel` that makes no array, and so need not count references to those it is given."""
    return _compiled(function, _nrt=False)


def inline_kernel(function: Function) -> Function:
    """A `lean_kernel` for innermost loops, whose body is copied into each kernel that calls it."""
    return _compiled(function, _nrt=False, forceinline=True)


def _compiled(function: Function, **options: Any) -> Function:
    # numba notices a change in the kernel's own file only. Its cache files are named after the
    # function, so a digest in that name covers what the kernel takes from other files.
    function.__qualname__ += "_" + _digest_of_imports(function)
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher: Any = numba.njit(**options)(function)
    dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


class _Cache(NullCache):
    """numba's cache on disk, except that a fault in it costs a compile and nothing more."""

    def __init__(self, function: Callable[..., Any]) -> None:
        try:
            self._files: Any = cast(Any, FunctionCache)(function)
        except RuntimeError:  # no folder can be written
            self._files = NullCache()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        compiled = None
        try:
            compiled = self._files.load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self._files.flush()
        if compiled is None:
            announce_compiling()
        return compiled

    def save_overload(self, sig: Any, cres: Any) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            self._files.save_overload(sig, cres)


_compile_listener: ContextVar[Callable[[], None]] = ContextVar("compile_listener")


@contextmanager
def on_compile(listener: Callable[[], None]) -> Iterator[None]:
    """Call `listener` whenever the block, and not some other thread's work, starts to compile."""
    token = _compile_listener.set(listener)
    try:
        yield
    finally:
        _compile_listener.reset(token)


def announce_compiling() -> None:
    """Tell the listener of `on_compile`, if there is one."""
    if listener := _compile_listener.get(None):
        listener()


def _digest_of_imports(function: Callable[..., Any]) -> str:
    """A digest of the constants and the imported kernels that `function` can see by name."""
    digest = hashlib.sha256()
    for name, value in sorted(function.__globals__.items()):
        if not name.startswith("__") and (frozen := _as_compiled(value, function.__module__)):
            digest.update(name.encode() + frozen)
    return digest.hexdigest()[:8]


def _as_compiled(value: Any, module: str) -> bytes:
    """What numba would freeze of a global into a kernel of `module`, if anything."""
    if isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype | Enum):
        return repr(value).encode()
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.shape)).encode() + value.tobytes()
    if isinstance(value, tuple | EnumType):
        return b",".join(_as_compiled(item, module) for item in value)
    if is_jitted(value) and value.__module__ != module:
        imported = inspect.unwrap(value)
        return cast(bytes, imported.__qualname__.encode() + _source(inspect.getfile(imported)))
    return b""


@cache
def _source(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


numba_type: Callable[[np.dtype[np.void]], Any] = cache(numba.from_dtype)


def _leading_zeros(typing_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


leading_zeros: Callable[[int], int] = cast(Any, intrinsic)(_leading_zeros)
"""For kernels: the zeros above the highest set bit of a 64-bit word, in one instruction."""
