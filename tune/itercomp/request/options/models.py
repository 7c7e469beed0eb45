"""The options of the cache models: the cache's geometry, and the constants of selection."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from itercomp.core.choices import SEARCH_NAMES
from itercomp.core.errors import UserError
from itercomp.core.machine import Cache
from itercomp.core.spec import Selection
from itercomp.request.options.node import OptionNode

_GEOMETRY = ("size", "ways", "line")
_EXAMPLE = "cache: {size: 16384, ways: 4, line: 32}"


def cache_geometry(node: OptionNode) -> Cache:
    fields = node.fields(_GEOMETRY, _EXAMPLE)
    if missing := [name for name in _GEOMETRY if name not in fields]:
        raise node.error(f"{node.name} lacks {' and '.join(missing)}", f"for example: {_EXAMPLE}")
    size, ways, line = (fields[name].integer(least=1) for name in _GEOMETRY)
    if line.bit_count() != 1:
        raise fields["line"].expected("a power of two", "64, in bytes")
    if size % (ways * line):
        raise node.error(
            f"a cache of {size} bytes has no whole number of sets of {ways} lines of {line} bytes",
            "give its size in bytes, as a multiple of ways * line",
        )
    return Cache(size, ways, line)


def share(node: OptionNode) -> float:
    """Above 1 only with %, since a bare 50 is more likely a slip than fifty caches."""
    text = node.text()
    with suppress(UserError):
        number = replace(node, value=text.removesuffix("%").strip()).number()
        if text.endswith("%") and number >= 0:
            # Rounded, so that 99.9% and 0.999 share a cache entry.
            return round(number / 100, 12)
        if 0 <= number <= 1:
            return float(number)
    raise node.expected("a fraction from 0 to 1, or a percentage", "0.5, or 50%")


def check_selection(selection: Selection, strategy: str, nodes: Mapping[str, OptionNode]) -> None:
    if selection.filter and strategy not in SEARCH_NAMES:
        raise nodes["filter"].error(
            f"the strategy '{strategy}' takes no filter",
            f"remove the filter, or choose a strategy from: {', '.join(SEARCH_NAMES)}",
        )
    if selection.gamma > selection.delta:
        raise (nodes.get("gamma") or nodes["delta"]).error(
            f"gamma ({selection.gamma:g}) is above delta ({selection.delta:g})",
            "pre-mod runs working sets from gamma up to delta: lower gamma, or raise delta",
        )
