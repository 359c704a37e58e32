"""Compiling with numba. Every use of its internals is in this file."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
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
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder can be written
        return cast(Function, numba.njit(**options)(function))


def _digest_of_imports(function: Callable[..., Any]) -> str:
    """A digest of the constants and the imported kernels that `function` can see by name."""
    digest = hashlib.sha256()
    for name, value in sorted(function.__globals__.items()):
        if isinstance(value, int | float | np.number):
            digest.update(f"{name}={value}".encode())
        elif is_jitted(value) and value.__module__ != function.__module__:
            imported = inspect.unwrap(value)
            digest.update(imported.__qualname__.encode() + _source(inspect.getfile(imported)))
    return digest.hexdigest()[:8]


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
