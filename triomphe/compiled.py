"""The search's kernel, compiled by numba, which is the extra `triomphe[search]`."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType
from typing import Any, Final

from domain.rules import duty
from domain.rules.phases import layout
from domain.search.best_play import PLAIN_BUDGET, Stage
from domain.search.kernel import (
    PLAIN,
    Kernel,
    exact,
    memo,
    moves,
    ordering,
    playouts,
    shortcuts,
    slots,
)

BUDGET: Final = 50_000_000
"""Cards that may be tried for one claim."""
BEFORE_COMPILING: Final = 10_000
"""Most claims take fewer cards than this, and less time than loading the compiler does."""
MISSING: Final = "The house bot `expert` needs an extra: pip install 'triomphe[search]'."

_MODULES = (moves, memo, ordering, shortcuts, exact, playouts)


@cache
def is_installed() -> bool:
    return find_spec("numba") is not None


def stages(share: int = 1) -> tuple[Stage, ...]:
    """The quickest way to search that this installation has, with one `share` of the budget."""
    if not is_installed():
        return (Stage(lambda: PLAIN, PLAIN_BUDGET // share),)
    return Stage(lambda: PLAIN, BEFORE_COMPILING), Stage(kernel, BUDGET // share)


@cache
def kernel() -> Kernel:
    """Each entry point is compiled when it is first called, and kept on disk from then on."""
    numba = _taught_numba()
    # numba would notice a change only in the file of the entry point itself.
    sources = "".join(map(inspect.getsource, (*_MODULES, slots, duty, layout)))
    version = hashlib.sha256(sources.encode()).hexdigest()[:12]

    def compiled(entry: Any) -> Any:
        copy = FunctionType(entry.__code__, entry.__globals__)
        copy.__qualname__ = f"{entry.__name__}_{version}"
        return numba.njit(cache=True, _nrt=False)(copy)

    return Kernel(*map(compiled, PLAIN))


def _taught_numba() -> Any:
    """numba, once it knows the kernel's inner functions."""
    numba, extending = import_module("numba"), import_module("numba.extending")
    zeros = import_module("numba.cpython.unsafe.numbers").leading_zeros
    # Nothing is allocated, so nothing needs its references counted.
    options = {"_nrt": False, "no_cpython_wrapper": True, "error_model": "numpy"}

    def bits_set(_context: object, _cards: object) -> tuple[object, Callable[..., object]]:
        return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])

    ctpop = extending.intrinsic(bits_set)
    overload = partial(extending.overload, jit_options=options)
    overload(moves.count)(lambda cards: lambda cards: ctpop(cards))
    overload(moves.lowest)(lambda cards: lambda cards: 63 - zeros(cards))
    functions = {
        f for module in _MODULES for _, f in inspect.getmembers(module, inspect.isfunction)
    }
    for function in functions - {moves.count, moves.lowest}:
        extending.register_jitable(**options)(function)
    return numba
