"""Calls the compiled simulator."""

import ctypes
from array import array
from collections.abc import Sequence
from functools import cache
from importlib import resources

from itercomp.compiler.model.simulation.program import Statement, Tables
from itercomp.core.errors import UserError
from itercomp.core.machine import Cache

_LIBRARY = "libsimulator.so"


@cache
def _library() -> ctypes.CDLL:
    path = resources.files("itercomp") / _LIBRARY
    try:
        library = ctypes.CDLL(str(path))
    except OSError as error:
        remedy = "install itercomp again with pip, which builds it"
        raise UserError(f"cannot load the cache simulator: {error}", remedy) from None
    pointer = ctypes.c_void_p
    library.itercomp_simulate.argtypes = (pointer, pointer, ctypes.c_int64, ctypes.c_int, pointer)
    return library


class _Program(ctypes.Structure):
    _fields_ = (("tables", ctypes.c_void_p * 6), ("numbers", ctypes.c_int64 * 5))


def count(program: Sequence[Statement], caches: Sequence[Cache], sampled: bool) -> list[float]:
    """The accesses, then the misses of each level. A level sees the misses of the one before."""
    t = Tables(program)
    tables = (t.terms, t.forms, t.domains, t.addresses, t.accesses, t.nodes)
    header = _Program(
        tuple(table.buffer_info()[0] for table in tables),
        (t.access_count, t.node_count, len(t.variables), *t.root),
    )
    geometries = array("q", (number for level in caches for number in _geometry(level)))
    totals = (ctypes.c_double * (len(caches) + 1))()
    if not _library().itercomp_simulate(
        ctypes.byref(header), geometries.buffer_info()[0], len(caches), sampled, totals
    ):
        raise UserError("there is no memory to simulate so large a cache", "give a smaller one")
    return list(totals)


def _geometry(level: Cache) -> tuple[int, int, int]:
    if min(level.ways, level.line) < 1 or level.size < level.ways * level.line:
        cause = f"a cache of {level.size} bytes cannot have {level.ways} ways of {level.line} bytes"
        raise UserError(cause, "give a size that is a multiple of ways * line")
    return level.size // (level.ways * level.line), level.ways, level.line
