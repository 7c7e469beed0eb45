"""Reads a program's functions from its units, and puts their winners into the units' texts."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.compiler.function import Kernel
from itercomp.compiler.rewrites import splice, still_fits
from itercomp.compiler.source import definition_lines, inline_headers, read_definition
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.files import text_digest
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.program_record import FunctionPlace, FunctionWinner
from itercomp.job.flags import EXACT_FLAGS
from itercomp.job.footprint import shrink_footprint
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compiler import probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.relocation import stand_in

ReadFunctions = dict[tuple[bytes, FunctionPlace], Kernel]  # by the text of their unit


@dataclass(frozen=True, slots=True)
class UnitText:
    """A unit in which the functions of some headers are the file's own."""

    unit: CompileUnit
    command: CompileCommand  # which compiles `text`
    dialect: Dialect
    text: bytes
    inlined: tuple[Path, ...]
    own_name: Path | None = None  # where `text` calls its source otherwise than the build does

    @staticmethod
    def of(
        unit: CompileUnit, command: CompileCommand, headers: Collection[Path], folder: Path
    ) -> "UnitText":
        """`command` compiles the unit, or a text in its place. Raises `CannotTune`."""
        dialect, inlined = probe(command), tuple(sorted(set(headers)))
        # A generated source is read from the nested build, unless an earlier call has changed it.
        name = command.source if command.source == unit.command.source else None
        if inlined:
            text = inline_headers(command, dialect, inlined)
            command = stand_in(command, text, folder / text_digest(text)[:16])
        return UnitText(unit, command, dialect, command.source.read_bytes(), inlined, name)

    def file_of(self, place: FunctionPlace) -> Path:
        return _header_of(self.unit, place) if place.file else self.own_name or self.unit.source

    def function(self, winner: FunctionWinner) -> Kernel | None:
        """The one that `winner` was made for, wherever an edit has moved it. None if it changed."""
        place, file = winner.place, self.file_of(winner.place)
        lines = definition_lines(self.command, self.dialect, place.name, file)
        for line in sorted({place.line, *lines}, key=lambda line: abs(line - place.line)):
            with suppress(CannotTune):
                kernel = read_definition(self.command, self.dialect, place.name, file, line)
                if kernel.fingerprint == winner.fingerprint:
                    return kernel if still_fits(kernel, winner.rewrite) else None
        return None


def _header_of(unit: CompileUnit, place: FunctionPlace) -> Path:
    return Path(os.path.normpath(unit.source.resolve().parent / place.file))


def unit_folder(folder: Path, job: ProgramJob, unit: CompileUnit) -> Path:
    return folder / f"unit{job.program.units.index(unit)}"


def with_settled_flags(job: ProgramJob) -> ProgramJob:
    """Under FP exact, a file whose arithmetic could differ gets flags for that, whoever wins."""
    if job.call.spec.fp != "exact":
        return job
    base = dict(job.base)
    for unit in job.program.units:
        if exact := made_exact(unit, base.get(unit, TunedFile())):
            base[unit] = exact
    return replace(job, base=base)


def made_exact(unit: CompileUnit, own: TunedFile) -> TunedFile | None:
    """None if it is exact already."""
    if set(EXACT_FLAGS) <= set(own.untuned_flags) or not _may_be_inexact(unit):
        return None
    flags, untuned = own.flags + EXACT_FLAGS, own.untuned_flags + EXACT_FLAGS
    return replace(own, flags=flags, untuned_flags=untuned)


def _may_be_inexact(unit: CompileUnit) -> bool:
    if language_of(unit.command) not in ("c", "c++"):
        return False
    dialect = probe(unit.command)
    is_plain_sse = "__SSE2__" in dialect.macros and "__FMA__" not in dialect.macros
    is_fast = any(name.endswith("_MATH__") and "SSE" not in name for name in dialect.macros)
    return not is_plain_sse or is_fast or dialect.reassociates


def tuned_files(
    job: ProgramJob,
    winners: Sequence[FunctionWinner],
    flags: Mapping[str, tuple[str, ...]],
    folder: Path,
    known: ReadFunctions | None = None,
) -> dict[CompileUnit, TunedFile]:
    """The units that this call changes, with what earlier calls gave them.

    Functions are taken from `known`, and added to it, which is right while no header changes.
    Raises `CannotTune` if a winner's function is no longer what it was made for.
    """
    settled = with_settled_flags(job)
    files = {unit: own for unit, own in settled.base.items() if own != job.base.get(unit)}
    for unit in job.program.units:
        label, base = job.program.label(unit), settled.base.get(unit, TunedFile())
        if own := [winner for winner in winners if winner.place.unit == label]:
            text = read_unit(settled, unit, [winner.place for winner in own], folder)
            kernels = _functions(text, own, {} if known is None else known)
            pairs = zip(kernels, (winner.rewrite for winner in own), strict=True)
            spliced = splice(unit.source, list(pairs), text.text)
            files[unit] = base = replace(base, text=spliced, inlined=base.inlined + text.inlined)
            shrink_footprint()
        if label in flags:
            files[unit] = replace(base, flags=base.flags + flags[label])
    return files


def read_unit(
    job: ProgramJob, unit: CompileUnit, places: Sequence[FunctionPlace], folder: Path
) -> UnitText:
    folder, base = unit_folder(folder, job, unit), job.base.get(unit, TunedFile())
    headers = {_header_of(unit, place) for place in places if place.file} - set(base.inlined)
    return UnitText.of(unit, job.command(unit, folder), headers, folder)


def _functions(
    text: UnitText, winners: Sequence[FunctionWinner], known: ReadFunctions
) -> Iterator[Kernel]:
    for winner in winners:
        if (kernel := known.get((text.text, winner.place)) or text.function(winner)) is None:
            raise CannotTune(Reason("not-cached", f"'{winner.place.name}' has changed"))
        yield known.setdefault((text.text, winner.place), kernel)
