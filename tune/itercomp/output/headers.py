"""A kernel's header in each target and configuration, which says what that one compiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from itercomp.core.errors import Reason
from itercomp.core.files import write_if_changed
from itercomp.core.header import header_path
from itercomp.core.params import macro_prefix
from itercomp.core.space import Value
from itercomp.job.header_readers import SeenHeaders
from itercomp.lock.entry import HEADER, LockEntry
from itercomp.output import results as outputs
from itercomp.output.instructions import HeaderSelector
from itercomp.request.locate import LocatedKernel
from itercomp.request.request import CompileUnit
from itercomp.tuning.cache_query import Winner
from itercomp.tuning.kernel_tuner import Decision


@dataclass(frozen=True, slots=True)
class KernelResult:
    """What became of one kernel."""

    kernel: LocatedKernel
    verdicts: list[Decision]
    defaults: Mapping[Path, Mapping[str, Value]]  # by copy: its macros in the original
    seen: dict[Path, SeenHeaders] = field(default_factory=dict)  # by copy: what it was read with

    @property
    def shown(self) -> Decision:
        """The first unit that was measured stands for all."""
        measured = (each for each in self.verdicts if not isinstance(each.outcome, Reason))
        return next(measured, self.verdicts[0])

    def header(self, verdict: Decision) -> bytes:
        if isinstance(verdict.outcome, LockEntry):
            return verdict.outcome.text(HEADER)
        winner = verdict.outcome if isinstance(verdict.outcome, Winner) else None
        return outputs.header(self.kernel.call.name, winner, self.defaults[verdict.unit.copy])

    def header_for(self, reader: CompileUnit) -> bytes:
        """Which library a reader links is not known here; the launcher sees the real header."""
        alike = [each for each in self.verdicts if each.unit.config == reader.config]
        alike.sort(key=lambda each: each.unit.target != reader.target)
        return self.header(alike[0] if alike else self.shown)


def headers_for(
    reader: CompileUnit, read: Sequence[LocatedKernel], settled: Sequence[KernelResult]
) -> SeenHeaders:
    names = {kernel.call.name for kernel in read}
    return {
        s.kernel.call.name: s.header_for(reader) for s in settled if s.kernel.call.name in names
    }


def write_headers(settled: KernelResult, include: Path) -> None:
    """As lock/Publish.cmake does."""
    name, texts = settled.kernel.call.name, _texts(settled)
    path, arms = header_path(include, name), ""
    others = {path.with_name(f"{name}@{at}.h"): text for at, text in enumerate(texts) if at}
    for at, (other, text) in enumerate(others.items(), 1):
        write_if_changed(other, text)
        arms += f'#{"elif" if arms else "if"} defined {_macro(name, at)}\n#include "{other.name}"\n'
    text = b"%s#else\n%s#endif\n" % (arms.encode(), texts[0]) if arms else texts[0]
    write_if_changed(path, text)
    for old in set(path.parent.glob(f"{name}@*.h")) - others.keys():
        old.unlink()


def selectors(settled: KernelResult) -> list[HeaderSelector]:
    name, texts = settled.kernel.call.name, _texts(settled)
    return [
        HeaderSelector(verdict.unit.target, verdict.unit.config, _macro(name, at))
        for verdict in settled.verdicts
        if (at := texts.index(settled.header(verdict)))
    ]


def _texts(settled: KernelResult) -> list[bytes]:
    return list(dict.fromkeys(map(settled.header, (settled.shown, *settled.verdicts))))


def _macro(kernel: str, number: int) -> str:
    return f"{macro_prefix(kernel)}__AS_{number}"
