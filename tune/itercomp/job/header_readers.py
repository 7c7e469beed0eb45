"""Finds the kernels that include another's generated header, and so must be tuned after it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.core.files import text_digest, write_if_changed
from itercomp.core.header import header_path
from itercomp.core.params import macro_prefix
from itercomp.request.locate import LocatedKernel
from itercomp.request.request import CompileUnit, Request
from itercomp.toolchain.texts import own_text, read_texts

SeenHeaders = Mapping[str, bytes]  # the headers of other kernels, by their names


def mentioned_names(unit: CompileUnit, request: Request) -> frozenset[str]:
    """In the unit's source and the project's headers."""
    if not unit.command.source.is_file():
        return frozenset()
    files = read_texts(unit.command, unit.command.source).files
    texts = (own_text(unit.command, path) for path in files if not request.is_ours(path))
    return frozenset().union(*(text.names for text in texts))


def header_readers(
    kernel: LocatedKernel, own: CompileUnit, units: Sequence[CompileUnit], request: Request
) -> tuple[CompileUnit, ...]:
    """Those of `units`, but for `own`, that take one of the kernel's macros from its header."""
    names = {f"{macro_prefix(kernel.call.name)}_{name}" for name in kernel.options.spec.params}
    others = (unit for unit in units if names and unit.copy != own.copy)
    return tuple(unit for unit in others if names & mentioned_names(unit, request))


class HeaderReaders:
    """Which units read the headers of which other kernels."""

    def __init__(self, kernels: Sequence[LocatedKernel], request: Request) -> None:
        self._kernels, self._request = kernels, request
        self._names: dict[Path, frozenset[str]] = {}

    def read_by(self, unit: CompileUnit) -> list[LocatedKernel]:
        """The kernels of one file get each other's macros as flags, and are left out."""
        return [
            kernel
            for kernel in self._kernels
            if all(own.copy != unit.copy for own in kernel.units)
            and any(name.startswith(macro_prefix(kernel.call.name)) for name in self._ours(unit))
        ]

    def in_order(self) -> list[LocatedKernel]:
        """Macros change the text of a whole file, so the kernels that tune some go first there."""
        waiting = sorted(self._kernels, key=lambda kernel: not kernel.options.spec.params)
        needs = {
            kernel.call.name: {
                other.call.name for unit in kernel.units for other in self.read_by(unit)
            }
            for kernel in waiting
        }
        ordered: list[LocatedKernel] = []
        while waiting:
            left = {kernel.call.name for kernel in waiting}
            firsts: dict[Path, LocatedKernel] = {}
            for kernel in waiting:
                firsts.setdefault(kernel.units[0].source, kernel)
            ready = (
                kernel for kernel in firsts.values() if left.isdisjoint(needs[kernel.call.name])
            )
            ordered.append(next(ready, waiting[0]))
            waiting.remove(ordered[-1])
        return ordered

    def untuned(self, unit: CompileUnit) -> SeenHeaders:
        include, names = (
            self._request.private / "include",
            (k.call.name for k in self.read_by(unit)),
        )
        return {name: header_path(include, name).read_bytes() for name in names}

    def differing(self, unit: CompileUnit, before: SeenHeaders, now: SeenHeaders) -> list[str]:
        """The kernels whose headers differ in a macro that `unit` mentions."""

        def used(header: bytes) -> list[tuple[str, str]]:
            found = re.findall(r"#define (\w+) (.*)", header.decode(errors="replace"))
            return [(name, value) for name, value in found if name in self._ours(unit)]

        return [name for name in now if used(before.get(name, b"")) != used(now[name])]

    def seeing(self, unit: CompileUnit, seen: SeenHeaders) -> CompileUnit:
        if not seen:
            return unit
        digest = text_digest(repr(sorted(seen.items())).encode())[:16]
        folder = self._request.private / "seen" / digest
        for name, text in seen.items():
            write_if_changed(header_path(folder, name), text)
        flags = (f"-I{folder}", *unit.command.flags)
        return replace(unit, command=replace(unit.command, flags=flags))

    def _ours(self, unit: CompileUnit) -> frozenset[str]:
        if unit.copy not in self._names:
            names = mentioned_names(unit, self._request)
            self._names[unit.copy] = frozenset(n for n in names if n.startswith("ITERCOMP_"))
        return self._names[unit.copy]
