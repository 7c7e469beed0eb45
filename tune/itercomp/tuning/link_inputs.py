"""The parts of a cache key that only linking and running reveal: data, libraries, other sources.

The cache keeps their names, as ccache keeps a file's headers, and a look-up reads them again.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.compiler.source import included
from itercomp.core.machine import CompileCommand
from itercomp.core.snapshot import read_steadily, without_dots
from itercomp.job.calling_program import calling_program
from itercomp.job.job import CALLED_SOURCES, DATA, LIBRARIES, PROGRAM_DATA, Job
from itercomp.job.key import telling_flags
from itercomp.measure.link_line import given_libraries, library_files, link_line
from itercomp.measure.link_log import LinkLog, is_runtime_library
from itercomp.store.cache import LinkInputs
from itercomp.toolchain.compiler import key_flags, probe
from itercomp.toolchain.texts import content_digest, own_text, quoted_words, read_texts

_SHARED_LIBRARY = re.compile(r".*\.(so(\.\d+)*|dylib)")
_DRIVER = "driver"


@dataclass(frozen=True, slots=True)
class Folders:
    """Names files by the folder that they lie in, so that another checkout finds its own."""

    roots: Mapping[str, Path]

    def name(self, path: Path) -> bytes:
        inside = [(label, root) for label, root in self.roots.items() if path.is_relative_to(root)]
        label, root = max(inside, key=lambda pair: len(pair[1].parts), default=("", Path(os.sep)))
        return os.fsencode(f"{label}:{path.relative_to(root)}")

    def path(self, name: bytes, job: Job) -> Path:
        label, _, rest = os.fsdecode(name).partition(":")
        root = job.inputs.folder if label == _DRIVER else self.roots.get(label)
        return Path(root or os.sep, rest).absolute()


def observed(log: LinkLog, job: Job, folders: Folders) -> LinkInputs:
    """What the search in the folder of `log` has used so far."""
    log.read()
    files = set()
    libraries = {path.resolve() for path in _libraries(job, log.links_target)} if log.opened else ()
    for base, name in log.opened:
        if Path(base, name).resolve() not in libraries:
            files |= _names(base, name, job, folders)
    sources = frozenset(map(folders.name, log.sources))
    return LinkInputs(frozenset(files), sources, log.links_target, frozenset(log.weak))


def spelt_out(job: Job, folders: Folders) -> LinkInputs:
    """Files that RUN or the driver's strings name. A child process may read them, unseen."""
    if (base := job.inputs.folder) is None:
        return LinkInputs(frozenset(map(folders.name, job.inputs.named_files)))
    texts = (read_texts(job.command, path).code for path in job.inputs.texts.values())
    words = quoted_words("\n".join(texts))
    found = (word for word in words if os.path.isfile(base / word))  # noqa: PTH113 - never raises
    return LinkInputs(frozenset().union(*(_names(str(base), word, job, folders) for word in found)))


def _names(base: str, name: str, job: Job, folders: Folders) -> set[bytes]:
    """Another checkout may read the same absolute path, or through `__FILE__` its own."""
    if Path(name).is_absolute():
        return {os.fsencode(f":{name}"), folders.name(Path(name))}
    folder = job.inputs.folder.resolve() if job.inputs.folder else Path(base)
    way = os.path.relpath(Path(base).resolve(), folder)
    return {os.fsencode(f"{_DRIVER}:{Path(way, name)}")}


def with_inputs(job: Job, inputs: LinkInputs, folders: Folders) -> Job:
    """With `inputs` as they are now, in its context and its snapshot."""
    linked = _linked(job) if inputs.sources or inputs.weak else []
    used = [folders.path(name, job) for name in sorted(inputs.sources)]
    # None for a source that the target is no longer linked with.
    commands = [next((c for c in linked if c.source == source), None) for source in used]
    unused = [c for c in linked if inputs.weak and c.source not in used and c.source.is_file()]
    files = [folders.path(name, job) for name in sorted(inputs.files)]
    loaded = [path for path in files if _SHARED_LIBRARY.fullmatch(path.name)]
    data = [path for path in files if path not in loaded]
    libraries = [*_libraries(job, inputs.links_target), *loaded]

    def read() -> tuple[Job, list[Path]]:
        overriding = [command for command in unused if _mentions(command, inputs.weak)]
        sources = [_source(c) if c else ("gone", (), ()) for c in (*commands, *overriding)]
        parts = {
            PROGRAM_DATA if calling_program(job) else DATA: list(map(content_digest, data)),
            LIBRARIES: [content_digest(path) for path in libraries],
            CALLED_SOURCES: [digest for digest, _, _ in sources],
        }
        context = {name: _hashed(digests) for name, digests in parts.items() if digests}
        own = tuple(path for _, texts, _ in sources for path in texts)
        system = (path for _, _, headers in sources for path in headers)
        # A folder's time changes with every temporary file in it.
        others = tuple(without_dots(path) for path in (*data, *libraries) if not path.is_dir())
        read = replace(job, context={**job.context, **context}, linked_texts=own, data=others)
        return read, [*own, *system, *others, *(command.source for command in unused)]

    informed, snapshot = read_steadily(read)
    return replace(informed, snapshot=job.snapshot | snapshot)


def _linked(job: Job) -> list[CompileCommand]:
    """The other sources of the kernel's target and of its libraries."""
    commands = (c for name in link_line(job.project).targets for c in job.project.commands[name])
    return [command for command in commands if command.source != job.command.source]


def _mentions(command: CompileCommand, symbols: frozenset[str]) -> bool:
    """Also a part of a C++ name: `_ZN3dsp4gainEv` is `dsp::gain`."""
    names = own_text(command, command.source).names
    mangled = [symbol for symbol in symbols if symbol.startswith("_Z")]
    return bool(names & symbols) or any(f"{len(n)}{n}" in each for each in mangled for n in names)


def _source(command: CompileCommand) -> tuple[str, Sequence[Path], Sequence[Path]]:
    """Its digest, its files in the project, and its system headers."""
    headers = included(command)
    texts = read_texts(command, command.source, headers.own)
    flags = telling_flags(key_flags(command, probe(command)))
    digest = _hashed([texts.digest, *flags, *map(content_digest, headers.system)])
    return digest, texts.files, headers.system


def _libraries(job: Job, links_target: bool) -> Iterator[Path]:
    flags = (*given_libraries(job), *(link_line(job.project).flags if links_target else ()))
    return (path for path in library_files(flags, job.command) if not is_runtime_library(path))


def _hashed(words: Iterable[str]) -> str:
    return hashlib.sha256(os.fsencode(" ".join(words))).hexdigest()[:32]
