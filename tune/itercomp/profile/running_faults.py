"""Says why a run of the untuned program is of no use, and what to do about it."""

import re
import shlex
import signal
from contextlib import suppress

from itercomp.core.errors import Reason
from itercomp.profile.running import ProgramRun, ProgramRunner
from itercomp.target.launch import LONGEST_IDLE, MOST_PRINTED

_NO_WORK = 0.02  # seconds of CPU time: a program that found no input and gave up takes less
_GIVE_A_FILE = "let it read a file that RUN names"


def fault_of(run: ProgramRun, runner: ProgramRunner, name: str, workload: int) -> Reason | None:
    arguments = runner.runs.arguments[workload]
    command = f"'{shlex.join((name, *arguments))}'"
    if run.reads_input and (run.status != 0 or run.cpu_seconds < _NO_WORK):
        text = f"{command} waits for input on its standard input, and is given none"
        if run.status:
            text += f"; it then {ending(run)}{_last_words(run)}"
        return Reason("program-needs-input", text, remedy=_GIVE_A_FILE)
    if run.status is None:
        return _stopped(run, command)
    if run.status:
        text = f"{command} failed: it {ending(run)}{_last_words(run)}"
        return Reason("program-failed", text, remedy=_remedy(run, runner, arguments))
    return None


def ending(run: ProgramRun) -> str:
    """Follows "it"."""
    if run.status is None:
        return f"did not finish in {run.seconds:.3g} s"
    if run.status >= 0:
        return f"exited with status {run.status}"
    with suppress(ValueError):
        return f"crashed with {signal.Signals(-run.status).name} ({signal.strsignal(-run.status)})"
    return f"crashed with signal {-run.status}"


def _stopped(run: ProgramRun, command: str) -> Reason:
    smaller = "give RUN a smaller input"
    if run.stopped_for == "output":
        text = f"{command} printed more than {MOST_PRINTED >> 30} GB, which is all that is compared"
        return Reason("program-failed", text, remedy=smaller)
    if run.stopped_for == "disk":
        text = f"{command} was stopped, since the build folder's disk is nearly full"
        return Reason("program-failed", text, remedy=f"make room, or {smaller}")
    if run.stopped_for == "idle" or run.cpu_seconds < 0.02 * run.seconds:
        idle = min(run.seconds, LONGEST_IDLE)
        text = (
            f"{command} hangs or waits for input: it did not finish, and was idle for {idle:.0f} s"
        )
        remedy = "give RUN arguments with which it ends by itself, without a terminal or a client"
    else:
        text = f"{command} hangs, or is too slow for the time limit: it {ending(run)}"
        remedy = f"{smaller}, with which it ends in a few seconds, or raise TIME_LIMIT"
    return Reason("program-hangs", text + _last_words(run), remedy=remedy)


def _remedy(run: ProgramRun, runner: ProgramRunner, arguments: tuple[str, ...]) -> str:
    if any(re.match(r"[<|]|\d?>|&&$", word) for word in arguments):
        return f"RUN is not given to a shell, so it has no redirections or pipes: {_GIVE_A_FILE}"
    if runner.route.kind == "emulator" and re.search(r"Could not open|shared libr", run.errors):
        return (
            "check CMAKE_CROSSCOMPILING_EMULATOR; qemu-user needs the target's libraries, with -L"
        )
    remedy = "give RUN arguments with which it exits with status 0"
    if runner.runs.working_directory:
        return f"{remedy} in {runner.runs.working_directory}"
    return f"{remedy}. It runs in an empty folder, so a relative path needs WORKING_DIRECTORY"


def _last_words(run: ProgramRun) -> str:
    """Many programs complain on their standard output."""
    text = run.errors
    if not text.strip() and run.output.stat().st_size < 2000:
        text = run.output.read_bytes().decode(errors="replace")
    lines = ["".join(filter(str.isprintable, line)).strip() for line in text.splitlines()]
    last = [line[:200] for line in lines if line][-3:]
    return f', saying "{" / ".join(last)}"' if last else ""
