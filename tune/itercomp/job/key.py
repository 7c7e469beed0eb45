"""The cache key of a job, in named parts so that a miss can say what changed."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields

import msgspec

from itercomp.compiler.function import Kernel
from itercomp.compiler.source import PRAGMAS, is_label
from itercomp.core.generator import generator_digest
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.spec import Spec
from itercomp.job.job import LINK_INPUTS, SYSTEM_INPUTS, Job
from itercomp.target.host_isa import with_isa
from itercomp.toolchain.compiler import key_flags
from itercomp.toolchain.profiles import without_profiles

_FLAGS = "the flags"
_COMPILER = "the compiler"
_CPU = "the CPU"
_CORES = "the number of cores"
# Winners from before `ISA auto` serve it and `ISA project` alike, so this part is not shared.
_EXTENSIONS = "the use of this CPU's instructions"
_OPTION = "the option"
_GENERATOR = "itercomp's code generator"
_NUMBERED_GENERATORS = ("1", "2")  # before it was a digest; their rows have no checksum
# A wrapper, a configuration file or `CC="gcc -mavx2"` sets these without a flag that we see.
_DEFAULTS = "the compiler's defaults"
_TELLING_MACROS = re.compile(
    r"__(SIZEOF_|CHAR_UNSIGNED|BYTE_ORDER|FLT_EVAL_METHOD__|FAST_MATH|FINITE_MATH|FP_FAST_|OPTIMIZE"
    r"|NO_TRAPPING|NO_SIGNED_ZEROS|RECIPROCAL_MATH|ROUNDING_MATH|SS+E|AVX|FMA|ARM_|riscv)"
)
_MOST_FLAGS_SHOWN = 6
# CMake adds these by rules of its own. What they do to a kernel's meaning shows in its fingerprint.
_HARMLESS = re.compile(r"-x|c|-std=.*|-g.*|-fPI[CE]|-fvisibility=.*|-flto.*|-fno-fat-lto-objects")


@dataclass(frozen=True, slots=True)
class Key:
    """`parts` maps a phrase that can stand before "changed" to a value. None holds a path."""

    function: str
    parts: Mapping[str, str]

    @property
    def compiler(self) -> str:
        return self.parts[_COMPILER]

    @property
    def cpu(self) -> str | None:
        return self.parts.get(_CPU)

    @property
    def generator(self) -> str | None:
        return self.parts.get(_GENERATOR)

    @property
    def is_numbered(self) -> bool:
        return self.generator in _NUMBERED_GENERATORS

    @property
    def digest(self) -> str:
        return hashlib.sha256(_canonical(self).encode()).hexdigest()

    @property
    def shared_digest(self) -> str:
        """Of what decides which parameters win, and is known before anything has run."""
        return Key(self.function, self._shared).digest

    @property
    def numbered_digests(self) -> list[str]:
        """What the digest was under the numbered generators, whose exports hold nothing else."""
        parts = {name: value for name, value in self._shared.items() if name != PRAGMAS}
        return [Key(self.function, {**parts, _GENERATOR: n}).digest for n in _NUMBERED_GENERATORS]

    @property
    def outline(self) -> dict[str, str]:
        """The function's own text, and how it is built and run."""
        kept = f"function {self.function}", _FLAGS, _COMPILER, _CPU, _CORES
        return {n: v for n, v in self.parts.items() if n in kept or n.startswith(_OPTION)}

    @property
    def profile_digest(self) -> str:
        """Alike in both passes of a profile-guided build, of which often only one has -flto."""
        flags = telling_flags(self.parts.get(_FLAGS, "").split())
        return Key(self.function, {**self.parts, _FLAGS: " ".join(flags)}).digest

    @property
    def _shared(self) -> dict[str, str]:
        left_out = (_GENERATOR, _DEFAULTS, _EXTENSIONS, *LINK_INPUTS, *SYSTEM_INPUTS)
        return {name: value for name, value in self.parts.items() if name not in left_out}


def key_of(job: Job) -> Key:
    # Defaults are left out, so that a new option does not make stored winners stale.
    defaults = asdict(Spec())
    spec = {name: value for name, value in asdict(job.spec).items() if value != defaults[name]}
    if job.spec.isa == "project":
        del spec["isa"]
    parts = {
        **_compilation(job.kernel, job.command, job.dialect),
        _DEFAULTS: _meaning(job.dialect),
        **job.context,
        _CPU: job.machine.key,
        _GENERATOR: generator_digest(),
        **{f"{_OPTION} '{name}'": _canonical(value) for name, value in spec.items()},
    }
    helpers = with_isa(job.spec.isa, job.dialect, job.command.words, job.machine)
    if job.spec.isa == "auto" and helpers.extensions:
        parts[_EXTENSIONS] = " ".join(helpers.extensions)
    if "_OPENMP" in job.dialect.macros:
        parts[_CORES] = str(job.machine.target_cores)
    return Key(job.kernel.function, parts)


def telling_flags(flags: Iterable[str]) -> list[str]:
    return [flag for flag in without_profiles(flags) if not _HARMLESS.fullmatch(flag)]


def _compilation(kernel: Kernel, command: CompileCommand, dialect: Dialect) -> dict[str, str]:
    # A project that appends to a cached CMAKE_C_FLAGS repeats a flag at every reconfigure.
    flags = reversed(dict.fromkeys(reversed(without_profiles(key_flags(command, dialect)))))
    return {
        **kernel.fingerprint,
        "the section": kernel.section or "",
        _FLAGS: " ".join(flags),
        _COMPILER: f"{dialect.family} {dialect.version} {dialect.triple}",
    }


def _meaning(dialect: Dialect) -> str:
    facts = {field.name: getattr(dialect, field.name) for field in fields(dialect)}
    facts = {name: value for name, value in facts.items() if isinstance(value, int)}
    facts["semantics"] = asdict(dialect.semantics)
    facts |= {name: text for name, text in dialect.macros.items() if _TELLING_MACROS.match(name)}
    return hashlib.sha256(_canonical(facts).encode()).hexdigest()[:32]


def differences(old: Key, new: Key) -> list[str]:
    names = dict.fromkeys([*new.parts, *old.parts])
    changed = [name for name in names if old.parts.get(name) != new.parts.get(name)]
    # After any other change, it takes a run to learn these again.
    changed = [name for name in changed if name not in LINK_INPUTS or name in new.parts] or changed
    if _DEFAULTS in changed and not {_FLAGS, _COMPILER, _GENERATOR}.isdisjoint(changed):
        changed.remove(_DEFAULTS)  # which then says nothing more
    causes = {_FLAGS, _COMPILER, _GENERATOR, _CPU, f"{_OPTION} 'isa'"}
    if _EXTENSIONS in changed and not causes.isdisjoint(changed):
        changed.remove(_EXTENSIONS)
    return [name + _flag_changes(old, new) if name == _FLAGS else name for name in changed]


def compilation_changes(
    key: Key, kernel: Kernel, command: CompileCommand, dialect: Dialect
) -> list[str]:
    """What `command` compiles differently from the job of `key`, where that may matter."""
    parts = {name: value for name, value in key.parts.items() if not is_label(name)}
    parts |= _compilation(kernel, command, dialect)
    changed = set(parts[_FLAGS].split()) ^ set(key.parts[_FLAGS].split())
    if all(_HARMLESS.fullmatch(flag) for flag in changed):
        parts[_FLAGS] = key.parts[_FLAGS]
    return differences(key, Key(key.function, parts))


def _flag_changes(old: Key, new: Key) -> str:
    before, after = (key.parts.get(_FLAGS, "").split() for key in (old, new))
    changes = [f"now {flag}" for flag in after if flag not in before]
    changes += [f"no longer {flag}" for flag in before if flag not in after]
    if len(changes) > _MOST_FLAGS_SHOWN:
        changes[_MOST_FLAGS_SHOWN:] = ["..."]
    return f" ({', '.join(changes)})" if changes else ""


def _canonical(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()
