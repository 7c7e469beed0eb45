"""The cache key of a whole program, in named parts so that a miss can say what changed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import pairwise

import msgspec

from itercomp.core.files import text_digest
from itercomp.core.folder_names import SOURCE, FolderNames
from itercomp.core.generator import generator_digest
from itercomp.core.machine import CompileCommand
from itercomp.core.spec import Spec
from itercomp.job.key import Key, differences, telling_flags
from itercomp.job.program_job import ProgramJob, TunedFile
from itercomp.job.program_sources import ProgramSources, code_digest
from itercomp.request.program import Program, ProgramRuns
from itercomp.request.request import CompileUnit
from itercomp.toolchain.compiler import key_flags, probe
from itercomp.toolchain.language import language_of
from itercomp.toolchain.profiles import without_profiles
from itercomp.toolchain.texts import code_of

_FLAGS, _COMPILER, _LINK = "the flags", "the compiler", "the way it is linked"
_DEFINITIONS, _RUNS = "the definitions", "the way it is run"
# A function's winner is right whatever these are. The flags of its own file are compared apart.
_NOT_OF_A_WINNER = (_FLAGS, _LINK, _DEFINITIONS, _RUNS, "MIN_SHARE")
# A link command repeats the compiler's flags.
_NOT_FOR_THE_LINKER = re.compile(
    r"-W(?!l,).*|-w|-pedantic.*|-[DUIO].*|-g(?!cc).*|-f\w+-prefix-map=.*"
)
_LINE = re.compile(r"^# ?line .*\n?", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class UnitKey:
    flags: str  # a digest, of the compiler too
    text: str  # a digest of its files, its definitions, and what earlier calls made of it


@dataclass(frozen=True, slots=True)
class ProgramKey:
    """All but the program's input files, which only a run tells from its outputs."""

    target: str
    setup: Mapping[str, str]  # by phrases that can stand before "changed"
    files: Mapping[str, str]
    units: Mapping[str, UnitKey]  # by `Program.label`

    @property
    def compiler(self) -> str:
        return self.setup.get(_COMPILER, "")

    @property
    def digest(self) -> str:
        return digest_of(self)

    @property
    def profile_digest(self) -> str:
        """Alike in both passes of a profile-guided build, of which often only one has -flto."""
        setup = {name: value for name, value in self.setup.items() if name not in (_FLAGS, _LINK)}
        return replace(self, setup=setup).digest

    def admits_winners_of(self, old: "ProgramKey") -> bool:
        """They were made under the same permissions, by this generator and for this CPU."""
        names = {*self.setup, *old.setup}.difference(_NOT_OF_A_WINNER)
        return all(self.setup.get(name) == old.setup.get(name) for name in names)

    def changes_since(self, old: "ProgramKey") -> list[str]:
        changes = differences(Key(old.target, old.setup), Key(self.target, self.setup))
        edited = differences(Key(old.target, old.files), Key(self.target, self.files))
        changes += (name.removeprefix(f"{SOURCE}/") for name in edited)
        labels = sorted({*self.units, *old.units})
        units = (label for label in labels if self.units.get(label) != old.units.get(label))
        return changes or [f"how {label.partition(':')[2]} is compiled" for label in units]


def program_key(job: ProgramJob, sources: ProgramSources, folders: FolderNames) -> ProgramKey:
    call, program = job.call, job.program
    builds = {unit: build_key(unit.command) for unit in c_units(program)}
    definitions = sources.definitions
    flags = (key_flags(unit.command, probe(unit.command)) for unit in builds)
    defaults = asdict(Spec())
    setup = {
        _FLAGS: " ".join(sorted({flag for own in flags for flag in own})),
        _COMPILER: ", ".join(sorted({key.compiler for key in builds.values()})),
        _DEFINITIONS: digest_of(sorted({each for own in definitions.values() for each in own})),
        _LINK: digest_of([folders.hidden(word) for word in _link_words(program)]),
        _RUNS: digest_of(_runs(call.runs, folders)),
        "the CPU": job.machine.key,
        "itercomp's code generator": generator_digest(),
        "EXCLUDE": digest_of(sorted(call.exclude)),
        "MIN_SHARE": repr(call.min_share) + " as given" * call.has_min_share,
        "the functions that other calls tune": digest_of(sorted(job.tuned_already)),
    }
    setup |= {n.upper(): repr(v) for n, v in asdict(call.spec).items() if v != defaults[n]}
    if call.spec.threads or any("_OPENMP" in probe(unit.command).macros for unit in builds):
        setup["the number of cores"] = str(job.machine.target_cores)

    def unit_key(unit: CompileUnit) -> UnitKey:
        texts = [sources.digests[path] for path in sources.files[unit]]
        base = _base(job.base.get(unit, TunedFile()), folders)
        return UnitKey(digest_of(builds.get(unit)), digest_of((texts, definitions[unit], base)))

    files = {_name(folders.hidden(path)): digest for path, digest in sources.digests.items()}
    units = {program.label(unit): unit_key(unit) for unit in program.units}
    return ProgramKey(call.target, setup, files, units)


def c_units(program: Program) -> list[CompileUnit]:
    return [unit for unit in program.units if language_of(unit.command) in ("c", "c++")]


def build_key(command: CompileCommand) -> Key:
    """What a tuned text needs of the command that compiles it, besides its definitions."""
    command = replace(command, flags=without_profiles(command.flags))
    dialect = probe(command)
    # A project that appends to a cached CMAKE_C_FLAGS repeats a flag at every reconfigure.
    flags = reversed(dict.fromkeys(reversed(telling_flags(key_flags(command, dialect)))))
    meaning = dialect.vector_bytes, dialect.reassociates, dialect.wraps, dialect.sets_errno
    parts = {
        _FLAGS: " ".join(flags),
        _COMPILER: f"{dialect.family} {dialect.version} {dialect.triple}",
        "the compiler's defaults": digest_of(meaning),
    }
    return Key("", parts)


def digest_of(value: object) -> str:
    return text_digest(msgspec.json.encode(value, order="sorted"))[:32]


def _name(hidden: str) -> str:
    """Where a file outside the project lies differs from checkout to checkout."""
    return hidden if hidden.startswith("<") else "/".join(hidden.split("/")[-2:])


def _base(base: TunedFile, folders: FolderNames) -> tuple[str, tuple[str, ...]]:
    return code_digest(_LINE.sub("", code_of(base.text or b"")), folders), base.flags


def _link_words(program: Program) -> Iterator[str]:
    for step in program.steps():
        yield step.output
        # Generators differ in the order of objects, and in the folders of the run path.
        yield from sorted(program.label(u) for u in step.inputs if isinstance(u, CompileUnit))
        rest = (each for each in step.inputs if not isinstance(each, CompileUnit))
        words = [each if isinstance(each, str) else each.output for each in rest]
        for before, word in pairwise(("", *(word for word in words if word != "-Xlinker"))):
            if "-rpath" not in (before, word) and not _NOT_FOR_THE_LINKER.fullmatch(word):
                yield word


def _runs(runs: ProgramRuns, folders: FolderNames) -> list[list[str]]:
    lists = (*runs.arguments, [runs.working_directory or ""], runs.output_files)
    return [[folders.hidden(word) for word in words] for words in lists]
