"""The search's kernel, compiled by numba, which is the extra `triomphe[search]`."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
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
from domain.search.kernel.slots import Numbers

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
    """Each entry point is compiled when it is first called, and kept on disk if it can be."""
    numba = _numba_with_kernel()
    # numba would notice a change only in the file of the entry point itself.
    sources = "".join(map(inspect.getsource, (*_MODULES, slots, duty, layout)))
    version = hashlib.sha256(sources.encode()).hexdigest()[:12]

    def compiled(entry: Any) -> Any:
        entry.__qualname__ = f"{entry.__name__}_{version}"
        return _cached_if_possible(partial(numba.njit, entry, _nrt=False))

    return Kernel(*map(compiled, (_solve, _redeal, _play_tricks, _play_layout)))


def _cached_if_possible(njit: Callable[..., Any]) -> Callable[..., Any]:
    """Where numba cannot use the disk, each process compiles for itself."""
    try:
        function = njit(cache=True)
    except RuntimeError:  # numba found no folder that it may write to
        function = njit()

    def call(*args: object) -> Any:
        nonlocal function
        try:
            return function(*args)
        except OSError:  # the disk is full, or the kept files are another user's
            function = njit()
            return function(*args)

    return call


def _pointer(words: Numbers) -> Numbers:
    """Compiled, it is their address: indexing that is quicker, as no index can be negative."""
    return words


def _solve(t: Numbers, s: Numbers, known: Numbers, first: int, guess: int) -> int:
    return exact.solve(_pointer(t), _pointer(s), _pointer(known), first, guess)


def _redeal(s: Numbers) -> None:
    playouts.redeal(_pointer(s))


def _play_tricks(t: Numbers, s: Numbers, firsts: int, deals: int, totals: Numbers) -> None:
    playouts.play_tricks(_pointer(t), _pointer(s), firsts, deals, _pointer(totals))


def _play_layout(s: Numbers, firsts: int, deals: int, totals: Numbers) -> None:
    playouts.play_layout(_pointer(s), firsts, deals, _pointer(totals))


def _numba_with_kernel() -> Any:
    """numba, once it knows the kernel's inner functions."""
    numba, extending = import_module("numba"), import_module("numba.extending")
    zeros = import_module("numba.cpython.unsafe.numbers").leading_zeros
    # Nothing is allocated, so nothing needs its references counted.
    options = {"_nrt": False, "no_cpython_wrapper": True, "error_model": "numpy"}

    def bits_set(_context: object, _cards: object) -> tuple[object, Callable[..., object]]:
        return numba.int64(numba.int64), lambda _, builder, __, args: builder.ctpop(args[0])

    def data_of(_context: object, words: object) -> tuple[object, Callable[..., object]]:
        def code(context: Any, builder: object, _: object, args: list[object]) -> object:
            return context.make_array(words)(context, builder, args[0]).data

        return numba.types.CPointer(numba.int64)(words), code

    ctpop, address = extending.intrinsic(bits_set), extending.intrinsic(data_of)
    overload = partial(extending.overload, jit_options=options)
    overload(_pointer)(lambda words: lambda words: address(words))
    overload(moves.count)(lambda cards: lambda cards: ctpop(cards))
    overload(moves.lowest)(lambda cards: lambda cards: 63 - zeros(cards))
    functions = {
        f for module in _MODULES for _, f in inspect.getmembers(module, inspect.isfunction)
    }
    for function in functions - {moves.count, moves.lowest}:
        extending.register_jitable(**options)(function)
    return numba
