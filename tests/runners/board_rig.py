"""Boards that are QEMU behind a description of the test's own."""

from contextlib import contextmanager

import yaml

from itercomp.job.target_machine import with_target_machine
from itercomp.measure.clock import Clock
from itercomp.measure.workloads import measure_baseline, open_benches
from itercomp.target.board import PRESETS
from itercomp.target.connection import connected
from support import require
from tuning_rig import Rig

COMPILER = "arm-none-eabi-gcc"
PRESET = "qemu-mps2-an386"
M4 = "-O2 -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard"
M7 = "-O2 -mcpu=cortex-m7 -mthumb -mfpu=fpv5-d16 -mfloat-abi=hard"
DESCRIPTION = yaml.safe_load((PRESETS / f"{PRESET}.yaml").read_text())
SIZES = {"m": 6, "n": 10}


def describe_board(folder, **changes):
    """The preset with `changes`, as ITERCOMP_RUNNER would name it."""
    files = {
        "sources": [str(PRESETS / name) for name in DESCRIPTION["sources"]],
        "linker_script": str(PRESETS / DESCRIPTION["linker_script"]),
    }
    (folder / "my board.yaml").write_text(yaml.safe_dump(DESCRIPTION | files | changes))
    return str(folder / "my board.yaml")


def scripted_board(folder, script, **changes):
    """`script` flashes it. There, `board` runs the image, and `$n` counts the flashings from 1."""
    (folder / "flash.sh").write_text(
        "elf=$1; echo >> flashings; n=$(wc -l < flashings)\n"
        f"""board() {{ {DESCRIPTION["run"].replace("{elf}", '"$elf"')}; }}\n{script}\n"""
    )
    return describe_board(folder, run=["sh", "flash.sh", "{elf}"], **changes)


def flashings(folder):
    return (folder / "flashings").read_text().count("\n")


def board_job(folder, source, function="scale", runner=PRESET, flags=M4, **settings):
    require("qemu-system-arm")
    job = Rig(folder).job(source, function, flags.split(), COMPILER, max_stack=1024, **settings)
    return with_target_machine(job, runner)


@contextmanager
def measuring(job, folder):
    """The bench, and what the original does on it."""
    with connected(job.runner, job.machine) as runner:
        (bench,), (args,) = open_benches(job, folder / "work", runner, Clock(60))
        yield bench, measure_baseline(bench, args)
