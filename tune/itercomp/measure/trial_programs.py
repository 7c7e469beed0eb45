"""Builds the variants of a search from their generated helpers alone, several to a program.

The user's file is compiled once, with calls through pointers (see helper_text.py). A variant that
cannot be built this way is left to be built in its file, as every finalist is.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from elftools.common.exceptions import ELFError

from itercomp.compiler.source import PRAGMAS
from itercomp.core.outcome import BuildFailed
from itercomp.core.variant import Variant
from itercomp.job.job import Job
from itercomp.measure import stack_frames
from itercomp.measure.build_errors import build_failure
from itercomp.measure.builder import Builder, short_digest
from itercomp.measure.compiling import helper_flags
from itercomp.measure.file_targets import FileTargets
from itercomp.measure.helper_text import SplitRewrite, helpers_file, prefix, split
from itercomp.toolchain.language import language_of
from itercomp.toolchain.ninja import BuildTarget, was_too_slow
from itercomp.toolchain.sections import MachineCode, ObjectFile, loaded_bytes

MOST_IN_A_FILE = 8


@dataclass(frozen=True, slots=True)
class TrialProgram:
    """One variant of an executable that holds several."""

    executable: Path
    index: int
    code: MachineCode
    stack_report: str  # as -fstack-usage would write for its own program


@dataclass(frozen=True, slots=True)
class _HelpersFile:
    members: dict[Path, SplitRewrite]  # by the name of each one's trial program
    stub: BuildTarget  # the user's file
    helpers: BuildTarget
    executable: BuildTarget


class TrialPrograms:
    def __init__(self, job: Job, folder: Path, builder: Builder, targets: FileTargets) -> None:
        self.built: dict[Path, TrialProgram] = {}  # No file has these names.
        self._job, self._folder, self._builder, self._targets = job, folder, builder, targets
        self._too_slow: dict[Path, BuildFailed] = {}
        self._in_file: set[Path] = set()
        self._stub_bytes: dict[Path, int | None] = {}

    def build(
        self, variants: Sequence[Variant], cpu_seconds: int
    ) -> list[Path | BuildFailed | None]:
        """None for one that must be built in its file, or that the deadline has stopped."""
        names = [self._folder / f"trial-{short_digest(variant)}" for variant in variants]
        by_stub: dict[str, dict[Path, SplitRewrite]] = defaultdict(dict)
        for name, variant in zip(names, variants, strict=True):
            is_new = not any(name in each for each in (self.built, self._too_slow, self._in_file))
            if is_new and (parts := self._split(variant)):
                by_stub[repr(parts.stub)][name] = parts
        groups = [group for members in by_stub.values() for group in self._grouped(members)]
        while groups:
            files = [self._file(group) for group in groups]
            targets = (t for each in files for t in (each.stub, each.helpers, each.executable))
            self._builder.build(targets, cpu_seconds)
            groups = [group for each in files for group in self._settle(each)]
        return [name if name in self.built else self._too_slow.get(name) for name in names]

    def _split(self, variant: Variant) -> SplitRewrite | None:
        job = self._job
        if variant.rewrite is None or variant.rewrite.copies:
            return None
        if variant != Variant(variant.rewrite):
            return None  # Macros and flags reach the whole file.
        # So may a pragma that we do not know. Without a C library, or on a board, each variant's
        # own object must show what it calls and whether it fits.
        if PRAGMAS in job.kernel.fingerprint or job.kernel.section or job.dialect.lacks_library:
            return None
        return split(variant.rewrite, job.kernel.function)

    def _grouped(self, members: dict[Path, SplitRewrite]) -> list[dict[Path, SplitRewrite]]:
        """Into files of about the same length, and enough of them for every core."""
        cores = self._job.machine.cores
        count = min(cores * -(-len(members) // (cores * MOST_IN_A_FILE)), len(members))
        groups: list[dict[Path, SplitRewrite]] = [{} for _ in range(count)]
        for name in sorted(members, key=lambda name: -len(members[name].helpers)):
            shortest = min(groups, key=lambda group: sum(len(m.helpers) for m in group.values()))
            shortest[name] = members[name]
        return groups

    def _file(self, members: dict[Path, SplitRewrite]) -> _HelpersFile:
        job, command, parts = self._job, self._job.command, list(members.values())
        stub = self._targets.stub(Variant(parts[0].stub))
        source = self._folder / f"helpers-{short_digest(list(members))}{command.source.suffix}"
        text = helpers_file(parts, job.kernel.function, language_of(command) == "c++")
        source.write_text(text, encoding="utf-8")
        output = source.with_suffix(".o")
        flags = (*helper_flags(command.flags, job.dialect.family), *stack_frames.flags(job))
        step = (*command.compiler, *flags, "-c", str(source), "-o", str(output))
        helpers = BuildTarget(output, (step,), command.directory, is_optional=True)
        return _HelpersFile(members, stub, helpers, self._targets.linked((stub.output, output)))

    def _settle(self, file: _HelpersFile) -> Iterator[dict[Path, SplitRewrite]]:
        """Notes what came of it, and yields the variants that are to be tried again alone."""
        builder = self._builder
        if file.executable.output not in builder.logs:
            return
        if builder.has_built(file.executable.output):
            self.built |= self._programs(file)
        elif not builder.has_built(file.stub.output):
            self._in_file.update(file.members)
        elif len(file.members) > 1:
            yield from ({name: parts} for name, parts in file.members.items())
        elif (log := builder.logs.get(file.helpers.output)) and was_too_slow(log):
            self._too_slow |= dict.fromkeys(file.members, build_failure(log))
        else:
            self._in_file.update(file.members)  # Only there is an error surely the variant's.

    def _programs(self, file: _HelpersFile) -> Iterator[tuple[Path, TrialProgram]]:
        stub, helpers = file.stub.output, file.helpers.output
        try:
            compiled = ObjectFile(helpers)
        except ELFError:
            compiled = None
        if stub not in self._stub_bytes:
            self._stub_bytes[stub] = loaded_bytes(stub)
        users, frames = stack_frames.report(stub), stack_frames.report(helpers).splitlines()
        for index, (name, parts) in enumerate(file.members.items()):
            entries = [prefix(index) + entry for entry in parts.entries]
            code = (compiled and compiled.code_of(entries)) or MachineCode(name.name, None)
            size = code.size and code.size + (self._stub_bytes[stub] or 0)
            own = (f"{line}\n" for line in frames if f"{prefix(index)}itercomp_" in line)
            code = MachineCode(stub.name + code.digest, size)
            yield name, TrialProgram(file.executable.output, index, code, users + "".join(own))
