"""Reads what `sampler/sampler.c` wrote, and turns its addresses into functions."""

import os
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from itercomp.profile.stacks import Frame, Function
from itercomp.profile.symbols import frames_at

Place = tuple[str, int]  # a module's path, and an address in its file
_NOWHERE = ("[generated code]", 0)
_OURS = re.compile(r"itercomp_(sampler|export)_|__wrap_")


class Samples:
    """Of any number of runs of one executable."""

    def __init__(self) -> None:
        self.count = 0
        self.threads = 1
        self.seconds: dict[tuple[Place, ...], float] = defaultdict(float)

    def read(self, exchange: Path) -> None:
        for file in exchange.glob("samples.*"):
            self._read(file.read_bytes().splitlines())
            file.unlink()

    def add(self, other: "Samples") -> None:
        self.count += other.count
        self.threads = max(self.threads, other.threads)
        for stack, seconds in other.seconds.items():
            self.seconds[stack] += seconds

    def addresses(self) -> dict[str, set[int]]:
        """By module."""
        addresses = defaultdict(set)
        for stack in self.seconds:
            for module, address in stack:
                addresses[module].add(address)
        return addresses

    def stacks(
        self,
        own: Mapping[str, Path],
        shown: Callable[[Function], Function | None],
        is_here: bool = True,
    ) -> dict[tuple[Frame, ...], float]:
        """Each one's share. Sources are read only from the `own` modules, which go by name.

        The others are opened only if the program ran on this machine.
        """
        frames: dict[Place, list[Frame]] = {}
        for module, wanted in self.addresses().items():
            name = Path(module).name
            file = own.get(name, Path(module))
            found = frames_at(file, wanted, name in own) if name in own or is_here else {}
            # Nameless code among functions that have sources is a stub, whose time is its caller's.
            has_sources = any(each[0].function.file for each in found.values())
            unknown = () if has_sources else (Frame(Function(name, library=name)),)
            for address in wanted:
                frames[module, address] = [
                    Frame(function, frame.is_inlined)
                    for frame in found.get(address, unknown)
                    if not _OURS.match(frame.function.name) and (function := shown(frame.function))
                ]
        shares: dict[tuple[Frame, ...], float] = defaultdict(float)
        total = sum(self.seconds.values())
        for stack, seconds in self.seconds.items():
            name = Path(stack[0][0]).name
            known = tuple(frame for place in stack for frame in frames[place])
            shares[known or (Frame(Function(name, library=name)),)] += seconds / total
        return dict(shares)

    def _read(self, lines: list[bytes]) -> None:
        modules, threads = [], defaultdict(set)
        stacks: Counter[bytes] = Counter()
        for line in lines:
            with suppress(ValueError):  # a line may be cut short
                kind, first, second, third, rest = line.split(b" ", 4)
                if kind == b"M":
                    modules.append((int(first, 16), int(second, 16), int(third, 16), rest))
                else:
                    stacks[rest] += int(third, 16)
                    threads[first].add(second)
                    self.count += 1
        modules.sort()
        starts = [module[0] for module in modules]

        def place(word: bytes) -> Place:
            address = int(word, 16)
            if (index := bisect_right(starts, address)) and address < modules[index - 1][1]:
                _, _, bias, path = modules[index - 1]
                return os.fsdecode(path), address - bias
            return _NOWHERE

        for stack, microseconds in stacks.items():
            with suppress(ValueError):
                self.seconds[tuple(map(place, stack.split(b" ")))] += microseconds / 1e6
        self.threads = max([self.threads, *map(len, threads.values())])
