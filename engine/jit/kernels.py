"""Kernels: inner loops that numba compiles at their first call, and keeps on disk.

A kernel releases the GIL, so that one user's work doesn't freeze the server. It can't be cancelled,
so its caller feeds it short pieces of work.

Left to itself, numba optimises every kernel and makes machine code of it, and then does both again
inside each kernel that calls it. Here a kernel that another calls is only translated. The kernel
that Python calls is optimised once, with all that it calls.
"""

import hashlib
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from enum import Enum, EnumType
from functools import cache, cached_property, partial, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.runtime.nrt import rtsys
from numba.extending import intrinsic, typeof_impl

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function`. Python must always call it with the same types."""
    return cast(Function, Kernel(function, forceinline=False))


def inline_kernel(function: Function) -> Function:
    """A `kernel` for innermost loops, whose body is copied into each kernel that calls it."""
    return cast(Function, Kernel(function, forceinline=True))


def compiles(work: Callable[[], object]) -> bool:
    """Do `work` if all its kernels are on disk. If one is not, stop there and return True."""
    token = _may_compile.set(False)
    try:
        work()
    except _NotOnDisk:
        return True
    finally:
        _may_compile.reset(token)
    return False


_may_compile = ContextVar("may_compile", default=True)


class _NotOnDisk(BaseException):
    """No `Exception`, which numba and `Kernel` would take for a fault."""


class _Guard(event.Listener):
    def on_start(self, _: object) -> None:
        if not _may_compile.get():
            raise _NotOnDisk

    def on_end(self, _: object) -> None:
        pass


cast(Any, event).register("numba:compile", _Guard())


class Kernel:
    """A function in the two forms that numba makes of it: for Python, and for other kernels."""

    def __init__(self, function: Callable[..., Any], forceinline: bool) -> None:
        update_wrapper(self, function)
        self._function, self._forceinline = function, forceinline
        self.compiled: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self.compiled is None:
            self.compiled = self._load_or_compile(tuple(map(numba.typeof, arguments)))
        return self.compiled(*arguments)

    def _load_or_compile(self, signature: tuple[Any, ...]) -> Any:
        """A cache that is damaged or can't be written costs a compile and nothing more."""
        with suppress(RuntimeError, OSError):  # no folder can be written
            cached = self._dispatcher(cache=True)
            cached._cache.load_overload = partial(_load_directly, cached._cache)
            try:
                cached.compile(signature)
            except Exception:  # unpickling a damaged file can raise anything
                if not cached.signatures:  # or else it was the saving that failed
                    cached.recompile()  # empties the cache
                    cached.compile(signature)
            return cached
        return self._dispatcher()

    @cached_property
    def as_callee(self) -> Any:
        callee = self._dispatcher(no_cpython_wrapper=True, pipeline_class=_Translator)
        typed = callee.get_call_template
        callee.get_call_template = lambda given, named: typed(tuple(map(_widened, given)), named)
        return callee

    def _dispatcher(self, **options: Any) -> Any:
        # numba notices a change in the kernel's own file only. Its cache files are named after the
        # function, so a digest in that name covers what the kernel takes from other files.
        function = self._function
        function.__qualname__ = f"{function.__name__}_{_digest(function.__module__)}"
        options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        return numba.njit(forceinline=self._forceinline, **options)(function)


cast(Any, typeof_impl).register(Kernel, lambda each, _: cast(Any, numba).typeof(each.as_callee))


def _load_directly(files: Any, signature: Any, target: Any) -> Any:
    """numba would first import all that it needs to compile, which takes a third of a second."""
    cast(Any, rtsys).initialize(target)
    return files._load_overload(signature, target)


def _widened(given: Any) -> Any:
    """One type for all of its like, or numba would compile a callee again for each constant."""
    given = cast(Any, types).unliteral(given)
    return types.int64 if given in types.signed_domain else given


class _Translation(JITCodeLibrary):
    """A callee's LLVM code, which is linked into its caller as it is, and never run by itself."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> "_Translation":
        return self

    def set_env(self, name: str, environment: object) -> None:
        """numba would store the environment in the machine code, of which there is none."""


class _Translator(Compiler):
    def __init__(self, typing: Any, target: Any, _: None, *others: Any) -> None:
        library = cast(Any, _Translation)(target.codegen(), "callee")
        cast(Any, super()).__init__(typing, target, library, *others)


@cache
def _digest(module: str) -> str:
    """A digest of a module's source, and of the constants and kernels that it can see by name."""
    digest = hashlib.sha256(Path(inspect.getfile(sys.modules[module])).read_bytes())
    for name, value in sorted(vars(sys.modules[module]).items()):
        if not name.startswith("__") and (frozen := _as_compiled(value, module)):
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
    is_compiler = value is kernel or value is inline_kernel
    if (isinstance(value, Kernel) or is_compiler) and value.__module__ != module:
        return f"{value.__name__} {_digest(value.__module__)}".encode()
    return b""


numba_type: Callable[[np.dtype[np.void]], Any] = cache(numba.from_dtype)


def _leading_zeros(typing_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), emit


leading_zeros: Callable[[int], int] = cast(Any, intrinsic)(_leading_zeros)
"""For kernels: the zeros above the highest set bit of a 64-bit word, in one instruction."""
