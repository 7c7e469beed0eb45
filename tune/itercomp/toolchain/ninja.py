"""Builds files in parallel. One that fails does not stop the others.

Ninja runs the commands, unless a queue that keeps to a budget of memory is active.
"""

import errno
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path

import ninja

from itercomp.core.errors import FULL_DISK, CannotTune, Reason
from itercomp.toolchain.build_queue import BuildQueue, BuildStep, active_queue
from itercomp.toolchain.children import started

_HUNG = 3  # times the processor time that a command may take
_LEAST_FREE = 256 << 10
_SOURCE = re.compile(r"[^-].*\.(c|cc|cpp|cxx|c\+\+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class BuildTarget:
    """`commands` run one after another in `directory`, and make `output`."""

    output: Path
    commands: tuple[tuple[str, ...], ...]
    directory: Path
    needs: tuple[Path, ...] = ()  # outputs of other targets
    is_optional: bool = False  # it may fail for want of memory


def build(
    targets: Sequence[BuildTarget], folder: Path, *, jobs: int, timeout: float, cpu_seconds: int
) -> dict[Path, str | None]:
    """By output: None if it was built, else what its commands printed.

    A target that had not finished after `timeout` seconds is left out. A command that takes more
    than `cpu_seconds`, or hangs, fails, so that one compilation does not hold up a search.
    """
    if queue := active_queue():
        results = _through_queue(queue, targets, timeout, cpu_seconds)
    else:
        results = _through_ninja(targets, folder, jobs, timeout, cpu_seconds)
    if logs := [log for log in results.values() if log]:
        _blame_a_full_disk(folder, "".join(logs))
    return results


def begin(targets: Sequence[BuildTarget], cpu_seconds: int) -> None:
    """Starts on them in the background, if a queue is active. A `build` of them must follow."""
    if queue := active_queue():
        new = {t.output: t for t in targets if _script_file(t.output) not in queue}
        queue.submit([_step(target, cpu_seconds) for target in new.values()])


def _through_queue(
    queue: BuildQueue, targets: Sequence[BuildTarget], timeout: float, cpu_seconds: int
) -> dict[Path, str | None]:
    begin(targets, cpu_seconds)
    outputs = [target.output for target in targets]
    steps = dict(zip(outputs, queue.wait([*map(_script_file, outputs)], timeout), strict=True))
    logs = _finished(set(outputs))
    return {
        output: step.complaint or _explained(logs.get(output, "it left no status"), cpu_seconds)
        for output, step in steps.items()
        if step.is_done
    }


def _step(target: BuildTarget, cpu_seconds: int) -> BuildStep:
    script = _script_file(target.output)
    _write_script(target, script, cpu_seconds)
    words = (word for command in target.commands for word in command)
    sources = (target.directory / word for word in words if _SOURCE.fullmatch(word))
    source = next(filter(os.path.isfile, sources), None)
    # Our own files differ in a number or a digest.
    kind = re.sub(r"[0-9a-f]{12,}|^\d+", "", source.name) if source else ""
    length, needs = source.stat().st_size if source else 0, [*map(_script_file, target.needs)]
    return BuildStep(script, kind, length, _HUNG * cpu_seconds, target.is_optional, needs)


def _through_ninja(
    targets: Sequence[BuildTarget], folder: Path, jobs: int, timeout: float, cpu_seconds: int
) -> dict[Path, str | None]:
    deadline = time.monotonic() + timeout
    results: dict[Path, str | None] = {}
    while waiting := [target for target in targets if target.output not in results]:
        outputs = {target.output for target in waiting}
        _write_rules(waiting, folder, cpu_seconds)
        hung_after = _HUNG * cpu_seconds
        has_hung = _run_ninja(folder, jobs, outputs, deadline, hung_after)
        results |= {
            output: _explained(log, cpu_seconds) for output, log in _finished(outputs).items()
        }
        if not has_hung:
            break
        begun = [output for output in outputs - set(results) if _log_file(output).exists()]
        results |= dict.fromkeys(begun or outputs, f"the compiler hung for {hung_after} s")
    return results


def was_too_slow(log: str) -> bool:
    """Whether a target failed for want of time or memory, so that a second try is wasted."""
    return log.startswith(("error: the compiler took more", "the compiler hung"))


def _finished(outputs: Set[Path]) -> dict[Path, str | None]:
    results: dict[Path, str | None] = {}
    for output in outputs:
        if _status_file(output).exists() and (status := _status_file(output).read_text().strip()):
            log = _log_file(output).read_text(errors="replace")
            results[output] = None if status == "0" else log or f"exit status {status}"
    return results


def _explained(log: str | None, cpu_seconds: int) -> str | None:
    if log and re.search(r"\bKilled\b|^exit status 137$", log):
        return f"error: the compiler took more than {cpu_seconds} s, or ran out of memory"
    return log


def _blame_a_full_disk(folder: Path, logs: str) -> None:
    """Otherwise the variants would be remembered as failures. The log itself may be lost."""
    is_said = any(os.strerror(number) in logs for number in FULL_DISK)
    disk = shutil.disk_usage(folder)
    if (is_full := disk.free < min(_LEAST_FREE, disk.total)) or is_said:
        where = folder if is_full else f"{folder}, or {tempfile.gettempdir()}"
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(where))


def _status_file(output: Path) -> Path:
    return output.with_name(output.name + ".status")


def _log_file(output: Path) -> Path:
    return output.with_name(output.name + ".log")


def _script_file(output: Path) -> Path:
    return output.with_name(output.name + ".sh")


def _write_script(target: BuildTarget, script: Path, cpu_seconds: int) -> None:
    files = _log_file(target.output), _status_file(target.output)
    for file in files:
        file.unlink(missing_ok=True)
    steps = " && ".join(map(shlex.join, [("cd", str(target.directory)), *target.commands]))
    log, status = (shlex.quote(str(file)) for file in files)
    text = f"(ulimit -c 0; ulimit -t {cpu_seconds}; {steps}) >{log} 2>&1; echo $? >{status}"
    script.write_bytes(os.fsencode(text))


def _write_rules(targets: Sequence[BuildTarget], folder: Path, cpu_seconds: int) -> None:
    """The commands go into scripts, since ninja's own syntax cannot hold a newline."""
    names = {target.output: f"target{number}" for number, target in enumerate(targets)}
    lines = ["rule run", "  command = /bin/sh $out.sh"]
    for target in targets:
        name = names[target.output]
        _write_script(target, folder / f"{name}.sh", cpu_seconds)
        lines.append(f"build {name}: run {' '.join(names.get(n, '') for n in target.needs)}")
    (folder / "build.ninja").write_text("\n".join([*lines, ""]))


def _run_ninja(
    folder: Path, jobs: int, outputs: Set[Path], deadline: float, hung_after: int
) -> bool:
    """True if it was stopped because nothing finished in `hung_after` seconds."""
    program = shutil.which("ninja", path=ninja.BIN_DIR) or shutil.which("ninja")
    if program is None:
        raise CannotTune(Reason("cannot-run", "ninja was not found", remedy="pip install ninja"))
    finished = 0
    # With grace: each compiler is in a process group of its own, which ninja must end.
    with started([program, "-j", str(jobs), "-k", "0"], folder, grace=5) as process:
        while True:
            try:
                printed = process.communicate(timeout=min(hung_after, deadline - time.monotonic()))
                break
            except subprocess.TimeoutExpired:
                if time.monotonic() >= deadline:
                    return False
                before, finished = finished, len(_finished(outputs))
                if finished == before:
                    return True
    if process.returncode:
        log = b"".join(printed).decode(errors="replace").strip()
        _blame_a_full_disk(folder, log)
        raise CannotTune(Reason("cannot-run", f"ninja failed: {log}"))
    return False
