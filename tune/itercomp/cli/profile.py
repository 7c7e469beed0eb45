"""`itercomp profile`: the hot functions of a program that is already built."""

import os
import re
import shlex
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from itercomp.cli.console import print_json
from itercomp.cli.profile_advice import Advisor, find_database
from itercomp.core.errors import CannotTune, UserError
from itercomp.core.machine import Route
from itercomp.profile.hot_functions import Shares, definition
from itercomp.profile.running import ProgramRunner
from itercomp.profile.sampling_binary import BinaryProfiler
from itercomp.profile.sampling_calls import Calls
from itercomp.profile.stacks import Function, Profile
from itercomp.request.program import MIN_SHARE, PROGRAM_TIME_LIMIT, ProgramRuns
from itercomp.target.machine import this_machine

_SPARE = 5.0  # seconds, for more runs of a short program
_FEWEST_SHOWN = 3
_REMEDIES = {
    "program-needs-input": "let it read a file that an argument names",
    "program-hangs": "give it a smaller input, or raise --time-limit",
    "program-failed": "give it arguments with which it exits with status 0",
}


@dataclass(frozen=True, slots=True)
class ProfiledFunction:
    name: str
    share: float
    location: str
    is_inlined: bool
    calls: int | None
    arguments: str
    advice: Sequence[str]


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option(
    "--min-share",
    type=click.FloatRange(0, 100),
    default=100 * MIN_SHARE,
    metavar="PERCENT",
    help="Leave out functions below this share of the run.",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=PROGRAM_TIME_LIMIT,
    metavar="SECONDS",
    help="Stop a run that takes longer.",
)
@click.option(
    "--compile-commands",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The compile_commands.json that has the sources' flags.",
)
@click.option("--once", is_flag=True, help="Run the program only once, and count no calls.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def profile(
    command: tuple[str, ...],
    min_share: float,
    time_limit: float,
    compile_commands: Path | None,
    once: bool,
    as_json: bool,
) -> None:
    """Run a program, and show its hot functions and what tuning can do for each."""
    program = _find(command[0])
    runs = ProgramRuns((command[1:],), Path.cwd())
    # LD_PRELOAD cannot name a path with these in it.
    parent = "/tmp" if re.search(r"[\s:]", tempfile.gettempdir()) else None
    with (
        tempfile.TemporaryDirectory(prefix="itercomp-", dir=parent) as private,
        ProgramRunner(runs, Route(), this_machine(), Path(private), in_place=True) as runner,
    ):
        try:
            profiler = BinaryProfiler(program, runner, Path(private), time_limit)
            found = profiler.profile(0 if once else _SPARE)
        except CannotTune as refusal:
            reason = refusal.reason
            raise UserError(reason.text, _REMEDIES.get(reason.code, "")) from None
        own = profiler.modules
        advisor = Advisor(own.values(), compile_commands or find_database(program), Path(private))
        shares = Shares(found.stacks, advisor.has_loops)
        hottest = shares.hottest()
        hot = [pair for pair in hottest if pair[1] >= min_share / 100] or hottest[:_FEWEST_SHOWN]
        frames = (frame for stack in found.stacks for frame in stack)
        inlined = {definition(frame.function) for frame in frames if frame.is_inlined}
        calls = {} if once else profiler.calls({function for function, _ in hot} - inlined)
        functions = []
        for function, share in hot:
            parts, counted = shares.compilations(function), calls.get(function)
            advice = advisor.advice(max(parts, key=parts.__getitem__), counted)
            if function.library and function.library not in own:
                advice = ["it is in a system library, which is not tuned"]
            functions.append(_described(function, share, function in inlined, counted, advice))
    line = _cmake_line(program, command[1:])
    if as_json:
        print_json({"seconds": _seconds(found), "functions": functions, "line": line})
        return
    lacking = sorted({function.library for function, _ in hot} & own.keys())
    lines = [_heading(command, found), *(text for each in functions for text in _entry(each))]
    lines += ("", *_closing(functions, lacking, advisor.has_guessed, min_share / 100))
    click.echo("\n".join([*lines, f"    {line}"]))


def _find(name: str) -> Path:
    if sys.platform != "linux":
        raise UserError("a program can be profiled only on Linux")
    if found := shutil.which(name):
        return Path(found).absolute()
    if os.sep not in name and Path(name).is_file():
        raise UserError(f"there is no program '{name}' on the PATH", f"write ./{name}")
    if Path(name).exists():
        raise UserError(f"{name} is not a program that may be run", "name the built executable")
    raise UserError(f"there is no program '{name}'", "build it first, with -g")


def _described(
    function: Function, share: float, is_inlined: bool, calls: Calls | None, advice: Sequence[str]
) -> ProfiledFunction:
    location = function.library
    if file := function.file:
        shown = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
        location = f"{shown}:{function.line}"
    count, arguments = (calls.count, ", ".join(_usual(calls))) if calls else (None, "")
    return ProfiledFunction(function.name, share, location, is_inlined, count, arguments, advice)


def _usual(calls: Calls) -> Iterator[str]:
    for name, values in calls.arguments.items():
        common = sorted(values, key=values.__getitem__, reverse=True)
        if len(common) == 1:
            yield f"{name}={common[0]}"
        elif len(common) <= 3 or values[common[0]] >= 0.5:
            parts = (f"{v} ({values[v]:.0%})" for v in common[:3] if values[v] >= 0.05)
            yield f"{name}={' or '.join(parts)}"
        else:
            yield f"{name}={min(common)}..{max(common)}"


def _seconds(found: Profile) -> float:
    return min(run.seconds for run in found.runs[0])


def _heading(command: Sequence[str], found: Profile) -> str:
    runs = len(found.runs[0])
    threads = f" on {found.threads} threads" * (found.threads > 1)
    samples = f"{found.samples} samples from {runs} run{'s' * (runs > 1)}"
    return f"{shlex.join(command)} takes {_seconds(found):.3g} s{threads} ({samples})"


def _entry(function: ProfiledFunction) -> Iterator[str]:
    place = f"  ({function.location})" * (function.location != function.name)
    yield f"\n{function.share:6.1%}  {function.name}{place}"
    notes = ["it is inlined, so it has no calls to count"] * function.is_inlined
    if (count := function.calls) is not None:
        usual = f", with {function.arguments}" * bool(function.arguments)
        notes.append(f"{count:,} call{'s' * (count != 1)}{usual}")
    for note in (*notes, *function.advice):
        yield textwrap.fill(
            note,
            100,
            initial_indent=" " * 8,
            subsequent_indent=" " * 10,
            break_long_words=False,
            break_on_hyphens=False,
        )


def _closing(
    functions: Sequence[ProfiledFunction], lacking: Sequence[str], has_guessed: bool, least: float
) -> Iterator[str]:
    if not functions:
        yield "It uses too little CPU time to be sampled: give it a larger input."
    elif functions[0].share < least:
        yield f"No function takes {100 * least:g}% of the time, so there is little to gain."
    if lacking:
        yield f"{', '.join(lacking)} has no debug information for these functions. Build it with -g"
        yield "to see inlined functions, arguments, and whether each loop can be rewritten."
    if has_guessed:
        yield "Sources were read without their -D flags, which compile_commands.json would give."
    yield "To tune it, add this line to CMakeLists.txt, after find_package(itercomp):\n"


def _cmake_line(program: Path, arguments: Sequence[str]) -> str:
    words = [program.name] + [f"RUN {_quoted(shlex.join(arguments))}"] * bool(arguments)
    paths = (word.rpartition("=")[2] for word in arguments)
    # Unlike Path's, this test takes a string that is too long for a name.
    if any(not path.startswith("/") and os.path.exists(path) for path in paths):  # noqa: PTH110
        words.append(f"WORKING_DIRECTORY {_quoted(str(Path.cwd()))}")
    return f"itercomp_tune_program({' '.join(words)})"


def _quoted(text: str) -> str:
    return '"' + re.sub(r'([\\"$;])', r"\\\1", text) + '"'
