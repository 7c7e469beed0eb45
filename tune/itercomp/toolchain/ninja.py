"""Builds files in parallel through ninja. One that fails does not stop the others."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import ninja

from itercomp.core.errors import CannotTune, Reason

SCRIPT_HEAD = "rule run\n  command = $steps\n"


@dataclass(frozen=True, slots=True)
class Target:
    """`commands` run one after another in `directory`, and make `output`."""

    output: Path
    commands: tuple[tuple[str, ...], ...]
    directory: Path
    needs: tuple[Path, ...] = ()  # outputs of other targets


def build(
    targets: Sequence[Target], folder: Path, *, jobs: int, timeout: float, cpu_seconds: int
) -> dict[Path, str | None]:
    """By output: None if it was built, else what its commands printed.

    A target that had not finished after `timeout` seconds is left out. A command that takes more
    than `cpu_seconds` fails, so that one slow compilation does not hold up a search.
    """
    for target in targets:
        _status_file(target.output).unlink(missing_ok=True)
    outputs = {target.output for target in targets}
    script = SCRIPT_HEAD + "".join(_edge(t, outputs, folder, cpu_seconds) for t in targets)
    (folder / "build.ninja").write_bytes(os.fsencode(script))
    _run_ninja(folder, jobs, timeout)

    results: dict[Path, str | None] = {}
    for output in outputs:
        if _status_file(output).exists() and (status := _status_file(output).read_text().strip()):
            log = _log_file(output).read_text(errors="replace")
            results[output] = None if status == "0" else log or f"exit status {status}"
    return results


def _status_file(output: Path) -> Path:
    return output.with_name(output.name + ".status")


def _log_file(output: Path) -> Path:
    return output.with_name(output.name + ".log")


def _edge(target: Target, outputs: set[Path], folder: Path, cpu_seconds: int) -> str:
    def node(output: Path) -> str:
        name = os.path.relpath(_status_file(output), folder)
        return name.replace("$", "$$").replace(" ", "$ ").replace(":", "$:")

    steps = " && ".join(map(shlex.join, [("cd", str(target.directory)), *target.commands]))
    log, status = (shlex.quote(str(name(target.output))) for name in (_log_file, _status_file))
    command = f"(ulimit -c 0; ulimit -t {cpu_seconds}; {steps}) > {log} 2>&1; echo $? > {status}"
    needs = " ".join(node(need) for need in target.needs if need in outputs)
    return f"build {node(target.output)}: run {needs}\n  steps = {command.replace('$', '$$')}\n"


def _run_ninja(folder: Path, jobs: int, timeout: float) -> None:
    program = shutil.which("ninja", path=ninja.BIN_DIR) or shutil.which("ninja")
    if program is None:
        raise CannotTune(Reason("cannot-run", "ninja was not found", remedy="pip install ninja"))
    with subprocess.Popen(
        [program, "-j", str(jobs), "-k", "0"],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        try:
            output, _ = process.communicate(timeout=max(timeout, 0))
        except subprocess.TimeoutExpired:
            return
        finally:
            # Not SIGKILL: each compiler is in a process group of its own, which ninja must end.
            process.terminate()
    if process.returncode:
        text = f"ninja failed: {output.decode(errors='replace').strip()}"
        raise CannotTune(Reason("cannot-run", text))
