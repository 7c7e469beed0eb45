"""What a cached winner depends on, kept in named parts so that a miss can say what changed."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass

import msgspec

from itercomp.codegen import GENERATOR_VERSION
from itercomp.core.job import Job
from itercomp.core.kernel import Kernel
from itercomp.core.machine import CompileCommand, Dialect
from itercomp.core.spec import Spec
from itercomp.toolchain.compiler import key_flags

_FLAGS = "the flags"
_COMPILER = "the compiler"
_CPU = "the CPU"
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
    def digest(self) -> str:
        return hashlib.sha256(_canonical(self).encode()).hexdigest()


def key_of(job: Job) -> Key:
    # Defaults are left out, so that a new option does not make stored winners stale.
    defaults = asdict(Spec())
    spec = {name: value for name, value in asdict(job.spec).items() if value != defaults[name]}
    parts = {
        **_compilation(job.kernel, job.command, job.dialect),
        **job.context,
        _CPU: job.machine.key,
        "itercomp's code generator": str(GENERATOR_VERSION),
        **{f"the option '{name}'": _canonical(value) for name, value in spec.items()},
    }
    if "_OPENMP" in job.dialect.macros:
        parts["the number of cores"] = str(job.machine.target_cores)
    return Key(job.kernel.function, parts)


def _compilation(kernel: Kernel, command: CompileCommand, dialect: Dialect) -> dict[str, str]:
    # A project that appends to a cached CMAKE_C_FLAGS repeats a flag at every reconfigure.
    flags = reversed(dict.fromkeys(reversed(key_flags(command, dialect))))
    return {
        **kernel.fingerprint,
        "the section": kernel.section or "",
        _FLAGS: " ".join(flags),
        _COMPILER: f"{dialect.family} {dialect.version} {dialect.triple}",
    }


def differences(old: Key, new: Key) -> list[str]:
    names = dict.fromkeys([*new.parts, *old.parts])
    return [
        name + _flag_changes(old, new) if name == _FLAGS else name
        for name in names
        if old.parts.get(name) != new.parts.get(name)
    ]


def compilation_changes(
    key: Key, kernel: Kernel, command: CompileCommand, dialect: Dialect
) -> list[str]:
    """What `command` compiles differently from the job of `key`, where that may matter."""
    parts = {**key.parts, **_compilation(kernel, command, dialect)}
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
