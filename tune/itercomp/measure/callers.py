"""The C code that calls the kernel in a test program: one class for each source of inputs."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from itercomp.compiler.calls import data_bytes, infer_extents
from itercomp.core.errors import UserError
from itercomp.core.spec import Arguments
from itercomp.job.inputs import Driver, InputSource, MadeUp, MadeUpAfterSetUp
from itercomp.job.job import Job
from itercomp.measure import driver_text
from itercomp.measure.compiling import DRIVER_INCLUDE, HARNESS
from itercomp.measure.entry import entry_stub, fortran_entry, missing_definitions
from itercomp.measure.inputs.made_up import slot_names
from itercomp.measure.request import Case, Timing
from itercomp.toolchain.language import language_of
from itercomp.toolchain.options import MACROS, flatten, options


class Caller(ABC):
    core: Path  # the part of the harness that runs and times the calls
    entry_suffixes: tuple[str, ...]  # of the entry points that a board's image must list
    hides_types: bool  # its outputs may be floats although the kernel shows none

    def __init__(self, job: Job) -> None:
        self._job, self._kernel, self._family = job, job.kernel, job.dialect.family
        self._is_cxx = language_of(job.command) == "c++"

    @abstractmethod
    def definitions(self, largest_array: int) -> str:
        """A C file with what the harness and the kernel need besides each other."""

    @abstractmethod
    def joined(self, text: bytes, watched: bool = False) -> bytes:
        """The kernel's file `text`, with the call. A `watched` kernel reports its sizes."""

    @property
    @abstractmethod
    def flags(self) -> tuple[str, ...]:
        """For compiling what `joined` returns."""

    @abstractmethod
    def fortran_entry(self) -> tuple[str, tuple[str, ...]]:
        """C cannot go at the end of a Fortran file: the call as a C file, and its flags."""

    @abstractmethod
    def array_bytes(self, args: Arguments) -> int:
        """What the harness allocates for a call."""

    @abstractmethod
    def output_name(self, slot: int) -> str: ...

    def untimed_seconds(self, case: Case, timing: Timing) -> float:
        """The most that a run spends outside the kernel, besides filling arrays."""
        return 0

    def mistake(self, case: Case, output: str) -> UserError | None:
        """One of the user's, which a program has reported in its `output`."""
        return None


class MadeUpCaller(Caller):
    core, entry_suffixes, hides_types = HARNESS / "core.c", ("",), False

    def __init__(self, job: Job, inputs: MadeUp) -> None:
        super().__init__(job)

    def definitions(self, largest_array: int) -> str:
        return missing_definitions(self._kernel, largest_array)

    def joined(self, text: bytes, watched: bool = False) -> bytes:
        return text + entry_stub(self._kernel, self._family, self._is_cxx).encode()

    @property
    def flags(self) -> tuple[str, ...]:
        return ("-fwhole-program",) if self._family == "gcc" else ()

    def fortran_entry(self) -> tuple[str, tuple[str, ...]]:
        return fortran_entry(self._kernel), ()

    def array_bytes(self, args: Arguments) -> int:
        return data_bytes(self._kernel, infer_extents(self._kernel, self._job.spec, args))

    def output_name(self, slot: int) -> str:
        return f"'{slot_names(self._kernel)[slot]}'"


class SetUpCaller(MadeUpCaller):
    def __init__(self, job: Job, inputs: MadeUpAfterSetUp) -> None:
        super().__init__(job, inputs)
        self._inputs = inputs

    def definitions(self, largest_array: int) -> str:
        return super().definitions(largest_array) + driver_text.set_up_definitions(self._inputs)

    def joined(self, text: bytes, watched: bool = False) -> bytes:
        stub = driver_text.set_up_stub(self._inputs, self._kernel, self._family, self._is_cxx)
        return text + os.fsencode(stub)

    @property
    def flags(self) -> tuple[str, ...]:
        return (DRIVER_INCLUDE,)


class DriverCaller(Caller):
    core, entry_suffixes, hides_types = HARNESS / "driven.c", (), True

    def __init__(self, job: Job, inputs: Driver) -> None:
        super().__init__(job)
        self._driver = inputs.path

    def definitions(self, largest_array: int) -> str:
        return driver_text.definitions(self._driver, self._job.spec)

    def joined(self, text: bytes, watched: bool = False) -> bytes:
        if watched:
            text = driver_text.watched(self._kernel, text, self._is_cxx)
        apart = driver_text.apart_in_cxx if self._is_cxx else driver_text.apart
        text = apart(self._kernel, text, self._family)
        return text + os.fsencode(driver_text.inclusion(self._driver))

    @property
    def flags(self) -> tuple[str, ...]:
        return driver_text.flags(self._kernel, self._family)

    def fortran_entry(self) -> tuple[str, tuple[str, ...]]:
        given = options(self._job.command.flags)
        shared = (option for option in given if option.name in (*MACROS, "-I", "-isystem"))
        return driver_text.inclusion(self._driver), (DRIVER_INCLUDE, *flatten(shared))

    def array_bytes(self, args: Arguments) -> int:
        return 0

    def output_name(self, slot: int) -> str:
        return f"the driver's output {slot + 1}"

    def untimed_seconds(self, case: Case, timing: Timing) -> float:
        return 4 * case.untimed + 8 * timing.duration

    def mistake(self, case: Case, output: str) -> UserError | None:
        if not (refused := re.search(r"^(unknown|fraction) (.*)\n\Z", output, re.MULTILINE)):
            return None
        name = refused[2]
        asks = f'{self._driver}: the driver asks for itercomp_arg("{name}")'
        if refused[1] == "fraction":
            cause = f"{asks}, but {case.args[name]} is not a whole number"
            return UserError(cause, f'read it with itercomp_arg_f64("{name}")')
        given = f"the workload has only {case.description}" if case.args else "ARGS is missing"
        remedy = f"add {name}=<value> to ARGS, or to every workload in the spec"
        return UserError(f"{asks}, but {given}", remedy)


_CALLERS: Mapping[type[InputSource], Callable[[Job, Any], Caller]] = {
    MadeUp: MadeUpCaller,
    MadeUpAfterSetUp: SetUpCaller,
    Driver: DriverCaller,
}


def caller_of(job: Job) -> Caller:
    return _CALLERS[type(job.inputs)](job, job.inputs)
