"""Where a kernel's arguments and data come from while it is measured.

This is what is known of a source before anything runs, and it is cheap to import. For each class
here, measure/callers.py has the C that calls the kernel, and measure/suites/ has the calls. Only
`ProgramCalls` needs neither: search/from_program/ measures the kernel inside the user's program.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from itercomp.compiler.arguments import check_arguments, settable
from itercomp.compiler.function import Kernel
from itercomp.core.errors import Reason
from itercomp.core.spec import Arguments, Spec
from itercomp.request.options.merged import Options

if TYPE_CHECKING:
    from itercomp.job.calling_program import CallingProgram

_WITH_A_DRIVER = "with a DRIVER, tune its PARAMS or SPACE flags"


class InputSource(ABC):
    description: ClassVar[str]  # fits in "verified on ... alone"
    links_project: ClassVar[bool]  # its programs may use the target's other files and libraries

    @property
    def texts(self) -> Mapping[str, Path]:
        """The user's own C files that give the inputs, each by its name in the cache key."""
        return {}

    @property
    def folder(self) -> Path | None:
        """Where its programs look for data files. None if they read none."""
        return None

    @property
    def named_files(self) -> tuple[Path, ...]:
        """Those that its programs are told of, and may read or write."""
        return ()

    def moved(self, move: Callable[[Path], Path]) -> Self:
        """With each of its files at another path."""
        return self

    @abstractmethod
    def check_workloads(self, kernel: Kernel, spec: Spec) -> None:
        """Raises `UserError` where the ARGS of a workload cannot be given to `kernel`."""

    @abstractmethod
    def kernel_spec(self, kernel: Kernel, spec: Spec) -> Spec:
        """`spec`, with only those ARGS that are arguments of the kernel itself."""

    @abstractmethod
    def shown_arguments(self, spec: Spec, passed: Arguments) -> Arguments:
        """What the user knows a workload by. `passed` is what the kernel got there."""

    @abstractmethod
    def unreadable(self, reason: Reason) -> Reason | None:
        """Why a kernel that compiles, but that we cannot read, cannot be called. None if it can."""

    def supplement(self) -> "InputSource | None":
        """A second source for verification, where this one cannot vary its sizes and data."""
        return None

    def supplement_with_state(self, args: Arguments) -> "InputSource | None":
        """As `supplement`, for a kernel that needs the tables which this source fills at `args`."""
        return None

    def sole_evidence(self, verified_sizes: int, workloads: int) -> str | None:
        """`description`, if a winner was verified on nothing but the workloads' fixed data."""
        return self.description if self.supplement() and verified_sizes <= workloads else None


@dataclass(frozen=True, slots=True)
class MadeUp(InputSource):
    """The harness allocates and fills the arrays, at any sizes."""

    description: ClassVar[str] = "made-up inputs"
    links_project: ClassVar[bool] = False

    def check_workloads(self, kernel: Kernel, spec: Spec) -> None:
        for workload in spec.by_workload():
            check_arguments(kernel, workload)

    def kernel_spec(self, kernel: Kernel, spec: Spec) -> Spec:
        return spec

    def shown_arguments(self, spec: Spec, passed: Arguments) -> Arguments:
        return passed

    def unreadable(self, reason: Reason) -> Reason:
        remedy = f"{reason.remedy}; or, {_WITH_A_DRIVER}" if reason.remedy else _WITH_A_DRIVER
        return replace(reason, remedy=remedy)


@dataclass(frozen=True, slots=True)
class MadeUpAfterSetUp(MadeUp):
    """Made-up inputs in a program that has first run a driver's `itercomp_setup` at `args`."""

    links_project: ClassVar[bool] = True

    driver: Path
    args: Arguments


@dataclass(frozen=True, slots=True)
class Driver(InputSource):
    """The user's C file sets up the data, calls the kernel and names the outputs."""

    description: ClassVar[str] = "the driver's inputs"
    links_project: ClassVar[bool] = True

    path: Path

    @property
    def texts(self) -> Mapping[str, Path]:
        return {"the driver": self.path}

    @property
    def folder(self) -> Path:
        return self.path.parent

    def moved(self, move: Callable[[Path], Path]) -> Self:
        return replace(self, path=move(self.path))

    def check_workloads(self, kernel: Kernel, spec: Spec) -> None:
        """A driver gives its ARGS whatever meaning it likes."""

    def kernel_spec(self, kernel: Kernel, spec: Spec) -> Spec:
        return replace(spec, args={n: v for n, v in spec.args.items() if n in settable(kernel)})

    def shown_arguments(self, spec: Spec, passed: Arguments) -> Arguments:
        return spec.args

    def unreadable(self, reason: Reason) -> None:
        return None

    def supplement(self) -> InputSource:
        return MadeUp()

    def supplement_with_state(self, args: Arguments) -> InputSource:
        return MadeUpAfterSetUp(self.path, args)


@dataclass(frozen=True, slots=True)
class ProgramCalls(InputSource):
    """The calls that one of the project's programs makes."""

    description: ClassVar[str] = "the program's calls"
    links_project: ClassVar[bool] = True

    program: "CallingProgram | None" = None  # until the build has told how it is made

    @property
    def named_files(self) -> tuple[Path, ...]:
        return self.program.files if self.program else ()

    def check_workloads(self, kernel: Kernel, spec: Spec) -> None:
        """There are no ARGS."""

    def kernel_spec(self, kernel: Kernel, spec: Spec) -> Spec:
        return spec

    def shown_arguments(self, spec: Spec, passed: Arguments) -> Arguments:
        return passed

    def unreadable(self, reason: Reason) -> Reason:
        if reason.code != "defined-in-header":
            return reason
        return replace(reason, remedy="itercomp_tune_program() tunes the functions of headers too")

    def supplement(self) -> InputSource:
        return MadeUp()


def input_source(options: Options) -> InputSource:
    if options.program:
        return ProgramCalls()
    return Driver(options.driver) if options.driver else MadeUp()
