"""The machine behind an ssh connection, remembered so that a cache hit need not reach it."""

import hashlib
import re
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from itercomp.core.machine import Machine
from itercomp.target.machine import cpu_list, describe, fastest, this_machine
from itercomp.target.ssh import SshRunner

_CPU = "/sys/devices/system/cpu/cpu[0-9]*"
_FILES = (
    "/proc/cpuinfo",
    "/sys/devices/cpu_core/cpus",
    f"{_CPU}/cpu_capacity",
    f"{_CPU}/cpufreq/cpuinfo_max_freq",
    *(
        f"{_CPU}/cache/index*/{name}"
        for name in ("size", "type", "level", "coherency_line_size", "ways_of_associativity")
    ),
)
_QUESTION = (
    'echo; echo "/architecture:$(uname -m)"; grep -sH Cpus_allowed_list /proc/self/status;'
    f' grep -sH "" {" ".join(_FILES)}; true'
)


def probe(runner: SshRunner) -> tuple[Machine, frozenset[int]]:
    """The board, and the CPUs to time on."""
    files: dict[str, str] = {}
    for name, line in re.findall(r"^/(\w[\w/]*):(.*)$", runner.ask(_QUESTION), re.M):
        files[name] = f"{files.get(name, '')}{line}\n"
    allowed = cpu_list(files.get("proc/self/status", "")) or frozenset([0])
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        machine = describe(root, allowed, files.get("architecture", "").strip() or "unknown")
        machine = replace(machine, cores=this_machine().cores, remote_cores=machine.cores)
        return machine, fastest(root, allowed)


def memo_path(url: str, memory: Path) -> Path:
    return memory / "machines" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"


def remote_machine(url: str, memo: Path | None, fresh: bool) -> Machine:
    if memo and not fresh:
        with suppress(OSError, msgspec.DecodeError):
            known = msgspec.json.decode(memo.read_bytes(), type=Machine)
            return replace(known, cores=this_machine().cores)
    with closing(SshRunner(url)) as runner:
        machine, _ = probe(runner)
    if memo:
        with suppress(OSError):
            memo.parent.mkdir(parents=True, exist_ok=True)
            memo.write_bytes(msgspec.json.encode(machine))
    return machine
