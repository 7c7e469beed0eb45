"""The commands that the CMake module runs."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from itercomp.cli.cmake.reading import project_files, read_request
from itercomp.cli.console import StreamConsole, warn
from itercomp.cli.tuning import serve
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.files import write_if_changed
from itercomp.core.snapshot import Snapshot
from itercomp.job.inputs import ProgramCalls
from itercomp.job.standalone import jobs_of
from itercomp.lock.plan import read_plan
from itercomp.lock.writer import write_lock
from itercomp.output.instructions import Response, Swap
from itercomp.output.launch_check import mismatches
from itercomp.store.cache import TuningCache
from itercomp.toolchain import compile_commands
from itercomp.toolchain.children import end_with_parent

T = TypeVar("T")

_SKIPPED = 77
_FILE = click.Path(path_type=Path)


@click.group(hidden=True)
def cmake() -> None:
    """Not public: itercomp_tune() runs these."""


@cmake.command()
@click.argument("request_file", type=_FILE)
@click.argument("response_file", type=_FILE)
@click.option("--on-demand", is_flag=True, help="Only fill the cache, also in the mode cached.")
def configure(request_file: Path, response_file: Path, on_demand: bool) -> None:
    end_with_parent()
    request, directory = read_request(request_file, on_demand)
    lists = Snapshot.of(project_files(request))
    response = serve(request, directory, StreamConsole(sys.stdout, "-- itercomp: "))
    # The build is generated after such a save, and so would take itself for up to date.
    response = replace(response, outdated=response.outdated or bool(lists.changed()))
    write_if_changed(response_file, msgspec.json.encode(response, enc_hook=str))


@cmake.command()
@click.argument("record_file", type=_FILE)
@click.argument("commands_file", type=_FILE)
@click.argument("prelude", type=_FILE, required=False)
def check(record_file: Path, commands_file: Path, prelude: Path | None) -> None:
    """Prints what differs from that for which the record's winners were made."""
    ((command, _),) = compile_commands.read(commands_file)
    click.echo(", ".join(mismatches(_read(record_file, Swap), command, prelude)))


@cmake.command()
@click.argument("request_file", type=_FILE)
@click.argument("response_file", type=_FILE)
@click.argument("kernel")
def test(request_file: Path, response_file: Path, kernel: str) -> None:
    # A configure step has no use for these.
    from itercomp.output.program_self_test import differences_in_program
    from itercomp.output.self_test import differences

    request, directory = read_request(request_file)
    calls = tuple(call for call in request.calls if call.name == kernel)
    progress = StreamConsole(sys.stdout).progress(kernel)
    try:
        with closing(TuningCache(directory, warn)) as cache:
            (found,) = jobs_of(request := replace(request, calls=calls), cache.directory)
            job = found()
            swaps = [s for s in _read(response_file, Response).swaps if s.rewritten or s.flags]
            if isinstance(job.inputs, ProgramCalls):
                faults = differences_in_program(job, swaps, request, cache, progress)
            elif swap := next((s for s in swaps if s.source == job.command.source), None):
                faults = differences(job, swap, progress)
            else:
                raise CannotTune(Reason("untuned", "the original is built"))
    except CannotTune as refusal:
        progress.say(f"not tested: {refusal.reason}")
        sys.exit(_SKIPPED)
    for fault in faults:
        progress.say(f"it differs from the original: {fault}")
    sys.exit(bool(faults))


@cmake.command()
@click.argument("plan_file", type=_FILE)
def lock(plan_file: Path) -> None:
    for line in write_lock(read_plan(plan_file)):
        click.echo(f"-- itercomp: {line}")


def _read(path: Path, kind: type[T]) -> T:
    return msgspec.json.decode(path.read_bytes(), type=kind, dec_hook=lambda _, text: Path(text))
