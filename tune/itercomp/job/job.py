"""A job: one kernel with its compile command, options, inputs and machine, ready to be tuned."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from itercomp.compiler.function import Kernel
from itercomp.core.machine import CompileCommand, Dialect, Machine, Route
from itercomp.core.outcome import Outcome
from itercomp.core.project import Project
from itercomp.core.snapshot import Snapshot
from itercomp.core.space import Value
from itercomp.core.spec import Effort, FloatMode, Spec
from itercomp.job.inputs import InputSource, MadeUp

# Parts of a job's context that are known only once its programs have been linked and run.
LINK_INPUTS = DATA, PROGRAM_DATA, LIBRARIES, CALLED_SOURCES = (
    "a file that the driver reads",
    "a file that its program reads",
    "a library that it is linked with",
    "another source that it calls",
)
# Parts that may differ between machines which share a winner.
SYSTEM_INPUTS = SYSTEM_HEADERS, OPTION_FILES, ENVIRONMENT = (
    "a system header",
    "a file of compiler options",
    "an environment variable that the driver reads",
)


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    kernel: Kernel
    command: CompileCommand  # with the flags that we add whoever wins
    dialect: Dialect
    machine: Machine
    spec: Spec
    spec_path: Path  # where the spec is or would be, for remedies
    fp: FloatMode
    effort: Effort
    inputs: InputSource = field(default_factory=MadeUp)
    alone: bool = False  # its file defines no function but the kernel and its helpers
    in_program: bool = False  # a race of the whole program has the last word on it
    remaps: bool = False  # that program calls `mremap`
    context: Mapping[str, str] = field(default_factory=dict)  # more parts of the cache key
    project: Project = field(default_factory=Project)  # in no key
    runner: Route = field(default_factory=Route)
    earlier: tuple[Mapping[str, Value], ...] = ()  # other winners on this machine; in no key
    imported: tuple[Mapping[str, Value], ...] | None = None  # to verify in place of a search
    models: Path | None = None  # the folder of the user's own trained models; in no key
    profile_pass: Literal["generate", "use"] | None = None  # `command` lacks the flags of either
    text: bytes = field(default=b"", repr=False)  # of the source, as the kernel was read from it
    snapshot: Snapshot = field(default_factory=Snapshot)  # of every file that was read for it
    linked_texts: tuple[Path, ...] = ()  # other sources that it calls, with their own headers
    data: tuple[Path, ...] = ()  # files that its driver reads or looks for, and its libraries
    analysis_seconds: float = 0  # for each question to the compiler, if not the usual; in no key


class Measurements(Protocol):
    """The stored outcomes of one job, so that an interrupted search goes on where it stopped."""

    def get(self, key: str) -> Outcome | None: ...

    def put(self, key: str, outcome: Outcome) -> None: ...
