"""Profiles a program that is already built, by loading the sampler into it."""

import os
import shlex
import shutil
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from itercomp.core.errors import UserError
from itercomp.measure.compiling import HARNESS_FLAGS, first_error
from itercomp.profile.building import Executable
from itercomp.profile.running import ProgramRunner
from itercomp.profile.sampling import RUNTIME, SampledWorkload, sample_more
from itercomp.profile.sampling_calls import Calls, read_calls, site_of, together
from itercomp.profile.sampling_sources import is_system_header
from itercomp.profile.stacks import Function, Profile
from itercomp.profile.symbols_entries import entries_at
from itercomp.toolchain.children import ask

_SYSTEM_FOLDERS = ("/lib", "/lib64", "/usr/lib", "/usr/lib64")


class BinaryProfiler:
    def __init__(self, program: Path, runner: ProgramRunner, folder: Path, longest: float) -> None:
        """Runs it once. Raises `CannotTune` where it fails, hangs or waits for input."""
        self._program, self._runner, self._folder = Executable(program), runner, folder
        self._flags = _word_size(program)
        environment = self._loading("sampler.c")
        self._workload = SampledWorkload(runner, self._program, 0, longest, environment)

    @property
    def modules(self) -> dict[str, Path]:
        """Those that were seen at work, by name, but for the system's and ours."""
        others = (*_SYSTEM_FOLDERS, str(self._folder))
        paths = (Path(module) for module in self._workload.samples.addresses())
        return {
            path.name: path
            for path in paths
            if path.is_file() and not any(path.is_relative_to(folder) for folder in others)
        }

    def profile(self, spare: float) -> Profile:
        """A short program is run again, for up to `spare` seconds."""
        sample_more([self._workload], spare)
        samples = self._workload.samples
        stacks = samples.stacks(self.modules, _shown)
        return Profile(stacks, samples.count, (tuple(self._workload.runs),), samples.threads)

    def calls(self, functions: Collection[Function]) -> dict[Function, Calls]:
        """From one more run. `functions` have no unit. One that cannot be counted is left out."""
        addresses = self._workload.samples.addresses()
        sites = {
            entry: site_of(entry)
            for module in self.modules.values()
            for entry in entries_at(module, addresses.get(str(module), ()))
            if replace(entry.function, unit=None) in functions
        }
        if not (entries := [entry for entry, site in sites.items() if site]):
            return {}
        given = {"sites": b"".join(filter(None, sites.values()))}
        environment = self._loading("count_calls.c", "-mgeneral-regs-only")
        timeout = 5 * self._workload.seconds + 5
        run = self._runner.run(self._program, 0, timeout, given, environment)
        if run.status != 0:
            return {}
        counted = dict(zip(entries, read_calls(run.exchange / "sites", entries), strict=True))
        parts = defaultdict(list)
        for entry in sites:
            parts[replace(entry.function, unit=None)].append(counted.get(entry))
        return {f: together([*filter(None, own)]) for f, own in parts.items() if all(own)}

    def _loading(self, part: str, *flags: str) -> Mapping[str, str]:
        """The environment that loads a part of the runtime."""
        library = self._folder / f"itercomp_{Path(part).stem}.so"
        words = [*HARNESS_FLAGS, *self._flags, *flags, "-shared", "-x", "c", str(RUNTIME / part)]
        done = ask([*c_compiler(), *words, "-o", library, "-ldl", "-pthread"])
        if done.returncode:
            cause = f"our sampler does not compile: {first_error(done.stderr.decode('latin-1'))}"
            raise UserError(cause, "name a C compiler for this machine in CC")
        before = os.environ.get
        return {
            "LD_PRELOAD": f"{library} {before('LD_PRELOAD', '')}".strip(),
            "ASAN_OPTIONS": f"verify_asan_link_order=0:{before('ASAN_OPTIONS', '')}",
        }


def c_compiler() -> Sequence[str]:
    for name in (os.environ.get("CC", ""), "cc", "gcc", "clang"):
        with suppress(ValueError):
            if (words := shlex.split(name)) and shutil.which(words[0]):
                return words
    raise UserError("there is no C compiler to build our sampler with", "name one in CC")


def _shown(function: Function) -> Function | None:
    return None if function.file and is_system_header(function.file) else function


def _word_size(program: Path) -> list[str]:
    """As flags. A script has none, and the programs that it starts are sampled."""
    with suppress(ELFError), program.open("rb") as stream:
        elf = ELFFile(stream)
        if not any(elf.iter_segments("PT_INTERP")):
            cause = f"{program.name} is linked statically, so no sampler can be loaded into it"
            raise UserError(
                cause, "link it without -static; itercomp_tune_program() can do with it"
            )
        return ["-m32"] * (elf["e_machine"] == "EM_386")
    return []
