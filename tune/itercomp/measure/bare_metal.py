"""How the harness is built for a bare-metal board."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from itercomp.job.job import Job
from itercomp.measure.callers import caller_of
from itercomp.measure.compiling import (
    HARNESS,
    harness_part,
    has_c_library,
    library_flags,
    specs_flags,
    target_flags,
)
from itercomp.target.board import Board, Timer
from itercomp.toolchain.children import ask
from itercomp.toolchain.ninja import BuildTarget

HARNESS_STACK = 2048  # bytes, with the interrupt's frame
SCRIPT_WORDS = 512  # for one run of a kernel with up to 41 arguments and globals
_LONGEST_PERIOD = 1 << 24  # of SysTick
_LIBRARY = re.compile(r"-[lL].+|[^-].*\.[ao]")
_FLAGS = ("-fno-pic", "-ffunction-sections", "-fdata-sections", f"-I{HARNESS}")


def stack_bytes(job: Job) -> int:
    """What no data may take. A deeper stack is a crash only if it meets the data."""
    return HARNESS_STACK + job.spec.max_stack


def link_flags(job: Job, board: Board) -> list[str]:
    """The project's C library is used, but the board's start-up code and linker script."""
    script = board.linker_script
    own = ["-nostartfiles", f"-L{script.parent}", "-T", str(script), *board.link_flags]
    library = _system_stubs(job) if has_c_library(job.command) else ["-nostdlib", "-lgcc"]
    return [*specs_flags(job.command.flags, own), *own, *library]


def _system_stubs(job: Job) -> list[str]:
    """newlib's, for an assert or a printf in the kernel's file."""
    command = job.command
    question = [*command.compiler, *target_flags(command.flags), "-print-file-name=libnosys.a"]
    answer = os.fsdecode(ask(question).stdout).strip()
    return ["-Wl,--start-group,-lm,-lc,-lnosys,--end-group"] if Path(answer).is_absolute() else []


def libraries(line: Sequence[str], given: Sequence[str]) -> list[str]:
    """What a driver needs of the project's link line. gcc refuses a specs file twice."""
    named = [flag for flag in line if _LIBRARY.fullmatch(flag) and flag not in given]
    return [*specs_flags(line, given), *named]


def harness_parts(
    job: Job, board: Board, sources: Sequence[Path], folder: Path
) -> list[BuildTarget]:
    """`sources` are the parts that every platform has. The image's own part comes last."""
    ours = (*sources, HARNESS / "bare.c", HARNESS / "cortex_m.c")
    ours += () if has_c_library(job.command) else (HARNESS / "no_library.c",)
    parts = [harness_part(job.command, s, folder, (*_FLAGS, *_macros(job, board))) for s in ours]
    parts += (_board_part(job, board, index, folder) for index in range(len(board.sources)))
    return [*parts, image_part(job, folder, caller_of(job).entry_suffixes, SCRIPT_WORDS)]


def image_part(job: Job, folder: Path, suffixes: Sequence[str], words: int) -> BuildTarget:
    """Each program's entry points end in one of `suffixes`."""
    programs = " ".join(f"PROGRAM({suffix})" for suffix in suffixes)
    macros = f"-DITERCOMP_PROGRAMS={programs}", f"-DITERCOMP_SCRIPT_WORDS={words}"
    return harness_part(job.command, HARNESS / "image.c", folder, (*_FLAGS, *macros))


def _board_part(job: Job, board: Board, index: int, folder: Path) -> BuildTarget:
    """It may be assembly, and may share its name with another."""
    source, output = board.sources[index], folder / f"board-{index}.o"
    flags = (*target_flags(job.command.flags), "-O2", "-w", *_FLAGS, *board.flags)
    flags += tuple(f"-I{path}" for path in board.include)
    flags += tuple(library_flags(job.command, board.flags))
    step = (*job.command.compiler, *flags, "-c", str(source), "-o", str(output))
    return BuildTarget(output, (step,), job.command.directory)


def _macros(job: Job, board: Board) -> list[str]:
    timer = board.timer if isinstance(board.timer, Timer) else Timer(board.clock)
    cycles_a_wrap = board.clock * 2**timer.bits / timer.hz
    macros = {
        "itercomp_locate": "itercomp_locate_chosen",
        "itercomp_call": "itercomp_call_chosen",
        "ITERCOMP_GUARD": min(max(1 << (board.memory.ram >> 11).bit_length(), 32), 1024),
        "ITERCOMP_STACK": stack_bytes(job),
        "ITERCOMP_LARGEST_COPY": board.memory.ram // 16,
        "ITERCOMP_TIMER_BITS": timer.bits,
        # So many reads outlast a tick, also where an emulator outruns its clock.
        "ITERCOMP_TIMER_READS": int(min(1e5 + 100 * board.clock / timer.hz, 1e9)),
        "ITERCOMP_TICK_PERIOD": int(min(cycles_a_wrap / 4, _LONGEST_PERIOD)),
        "ITERCOMP_TICKS_PER_MICROSECOND": max(round(board.meter.ticks_per_second / 1e6), 1),
        f"ITERCOMP_TIMER_{board.timer.upper() if isinstance(board.timer, str) else 'OWN'}": 1,
    }
    return [f"-D{name}={value}" for name, value in macros.items()]
