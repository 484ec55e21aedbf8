"""The decorator that turns a loop into compiled code, and the array types that such loops share."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic
from numpy.typing import NDArray

from roughexpert.runtime.messages import LOG

Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` with Numba on first use and keep the result on disk. It runs without the GIL.

    Numba keeps its cache beside the source or, in a read-only install, in the user's cache folder. Each new
    combination of argument types compiles again, so callers pass C-contiguous arrays of one dtype.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    _attach_cache(compiled, function)
    return cast(Function, compiled)


def _attach_cache(compiled: Any, function: Callable[..., Any]) -> None:
    """The only use of Numba's private API, which is why pyproject.toml has a ceiling on its version.

    `cache=True` goes on loading a kernel after one that it calls in another file has changed, and fails for good on a
    damaged file. It also sets up the whole compiler before it loads anything, a quarter of a second at each start.
    """

    class Cache(FunctionCache):  # type: ignore[misc]
        def _index_key(self, signature: Any, codegen: Any) -> Any:
            return signature, codegen.magic_tuple(), _digest(function)

        def load_overload(self, signature: Any, context: Any) -> Any:
            # These two register the symbols that compiled code may refer to.
            rtsys.initialize(context)
            import_module("numba.cpython.hashing")
            try:
                return self._load_overload(signature, context)
            except Exception:  # unpickling a damaged file can raise anything
                with suppress(OSError):
                    self.flush()
                return None

        def save_overload(self, signature: Any, result: Any) -> None:
            with suppress(OSError):  # a full disk costs the next run some seconds, and this one nothing
                super().save_overload(signature, result)

    with suppress(RuntimeError):  # no folder can be written, so each process compiles for itself
        compiled._cache = Cache(function)


@cache
def _digest(function: Callable[..., Any]) -> str:
    """A hash of all that is compiled into a kernel: its source file and constants, and those of all that it calls."""
    digest, reached = hashlib.sha256(), [function]
    for caller in reached:
        digest.update(caller.__qualname__.encode() + _source_digest(caller.__code__.co_filename))
        names = [name for name in caller.__code__.co_names if name in caller.__globals__]
        for used in [*map(caller.__globals__.get, names), *(cell.cell_contents for cell in caller.__closure__ or ())]:
            used = getattr(used, "py_func", used)
            if isinstance(used, FunctionType) and used not in reached:
                reached.append(used)
            elif isinstance(used, int | float | tuple | np.generic):
                digest.update(repr(used).encode())
    return digest.hexdigest()


@cache
def _source_digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def _popcount(_context: Any, _word: Any) -> Any:
    return numba.int64(numba.uint64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _lowest_bit(_context: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.uint64), emit


def _borrowed(_context: Any, arrays: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        items = [builder.extract_value(args[0], i) for i in range(len(arrays))]
        for i, kind in enumerate(arrays):
            if isinstance(kind, numba.types.Array):
                no_owner = context.get_constant_null(numba.types.MemInfoPointer(kind.dtype))
                items[i] = builder.insert_value(items[i], no_owner, 0)
        return context.make_tuple(builder, arrays, items)

    return arrays(arrays), emit


# For use inside kernels only: a tuple of arguments, with arrays that count no references as they are passed on.
# Counting them at each call of a small function can cost several times the work.
borrowed: Callable[[Item], Item] = intrinsic(_borrowed)
# Likewise: the number of set bits of a uint64, and the position of its lowest one.
popcount: Callable[[Any], int] = intrinsic(_popcount)
lowest_bit: Callable[[Any], int] = intrinsic(_lowest_bit)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Explains the pause, once, when a kernel of ours is not in the cache."""

    said = False

    def on_start(self, compilation: Any) -> None:
        if not self.said and "no_cfunc_wrapper" in compilation.data["dispatcher"].targetoptions:
            self.said = True
            LOG.warning("Compiling kernels for this machine. It takes some seconds, and happens only once.")

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
