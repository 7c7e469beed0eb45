"""The machine that we run on, as Linux describes it. Elsewhere, what Python knows of it."""

import hashlib
import math
import os
import platform
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from itercomp.core.machine import Cache, Machine

_VECTORS = (
    ("avx512f", "AVX-512", 64),
    ("avx2", "AVX2", 32),
    ("avx", "AVX", 32),
    ("sse2", "SSE2", 16),
    ("asimd", "NEON", 16),
    ("neon", "NEON", 16),
)
_BASELINE_FEATURE = {"x86_64": "sse2", "amd64": "sse2", "aarch64": "asimd", "arm64": "asimd"}
# Only what a compiler can use: other flags come and go with the kernel and the microcode.
_INSTRUCTION_SETS = re.compile(
    r"sse|ssse|avx|amx|fma|f16c|bmi|popcnt|abm|gfni|movbe|xop"
    r"|asimd|neon|sve|sme(2.*)?$|vfp|fphp|i8mm|bf16|idiv|rv\d"
)
_IDENTITY = ("vendor_id", "cpu family", "model", "model name", "CPU implementer", "CPU part", "cpu")
# Favoured cores of one kind boost a little higher than their siblings.
_SAME_KIND = 0.85


@cache
def this_machine() -> Machine:
    return describe(Path("/"), _allowed_cpus())


def usable_cores() -> int:
    return min([len(_allowed_cpus()), *_quotas(Path("/"))])


def timing_cpus() -> frozenset[int]:
    """The allowed CPUs of the fastest kind, so that timings do not mix big and little cores."""
    return fastest(Path("/"), _allowed_cpus())


def describe(root: Path, allowed: frozenset[int], architecture: str = "") -> Machine:
    """The machine whose /proc and /sys are under `root`; by default, of our architecture."""
    cpu = min(fastest(root, allowed))
    facts = _cpuinfo(root, cpu)
    is_here = not architecture
    architecture = (architecture or platform.machine()).lower()
    listed = facts.get("flags") or facts.get("Features") or facts.get("isa")
    features = (listed or _BASELINE_FEATURE.get(architecture, "")).split()
    if "flags" in facts:  # on x86, this one is memory encryption
        features = [feature for feature in features if feature != "sme"]
    vector = next((v[1:] for v in _VECTORS if v[0] in features), ("none", 0))
    caches = _caches(root, cpu)
    part = f"{architecture} part {facts['CPU part']}" if "CPU part" in facts else ""
    name = facts.get("model name") or facts.get("cpu") or part
    name = name or (platform.processor() if is_here else "")
    name = " ".join((name or architecture or "unknown").split())
    identity = (
        architecture,
        [facts.get(field) for field in _IDENTITY],
        sorted(filter(_INSTRUCTION_SETS.match, features)),
        [(level.size, level.ways, level.line) for level in caches],
    )
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    return Machine(
        cpu=name,
        key=f"{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-')}-{digest}",
        caches=caches,
        cores=min([len(allowed), *_quotas(root)]),
        vector_name=vector[0],
        vector_bytes=vector[1],
    )


def fastest(root: Path, allowed: frozenset[int]) -> frozenset[int]:
    if performance := allowed & cpu_list(_text(root / "sys/devices/cpu_core/cpus")):
        return performance
    for measure in ("cpu_capacity", "cpufreq/cpuinfo_max_freq"):
        speeds = {cpu: _number(_cpu_folder(root, cpu) / measure) for cpu in allowed}
        if all(speeds.values()) and len(set(speeds.values())) > 1:
            least = _SAME_KIND * max(speeds.values())
            return frozenset(cpu for cpu, speed in speeds.items() if speed >= least)
    return allowed


def _allowed_cpus() -> frozenset[int]:
    if hasattr(os, "sched_getaffinity"):
        return frozenset(os.sched_getaffinity(0))
    return frozenset(range(os.cpu_count() or 1))


def _cpuinfo(root: Path, cpu: int) -> dict[str, str]:
    blocks = [
        {name.strip(): value.strip() for name, value in re.findall(r"(.*?):(.*)", block)}
        for block in _text(root / "proc/cpuinfo").split("\n\n")
    ]
    return next((block for block in blocks if block.get("processor") == str(cpu)), blocks[0])


def _caches(root: Path, cpu: int) -> tuple[Cache, ...]:
    levels = {}
    for folder in (_cpu_folder(root, cpu) / "cache").glob("index*"):
        size = _number(folder / "size")
        if size and _text(folder / "type") != "Instruction":
            line = _number(folder / "coherency_line_size") or 64
            ways = _number(folder / "ways_of_associativity") or size // line
            levels[_number(folder / "level")] = Cache(size, ways, line)
    return tuple(levels[level] for level in sorted(levels))


def _quotas(root: Path) -> Iterator[int]:
    """The CPU limits, in cores, of our control group and of those above it."""
    for new, old in _groups(root, "cpu"):
        version_1 = [old / f"cpu.cfs_{name}_us" for name in ("quota", "period")]
        limit = _text(new / "cpu.max") or " ".join(map(_text, version_1))
        if found := re.fullmatch(r"([1-9]\d*) ([1-9]\d*)", limit):
            yield math.ceil(int(found[1]) / int(found[2]))


def memory_bytes(root: Path = Path("/")) -> int:
    """The machine's, or less under a container's limit."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for new, old in _groups(root, "memory"):
        limits += _number(new / "memory.max"), _number(old / "memory.limit_in_bytes")
    return min(filter(None, limits))


def _groups(root: Path, controller: str) -> Iterator[tuple[Path, Path]]:
    """Our control group and those above it, each where version 2 and version 1 would have it."""
    mount, pattern = root / "sys/fs/cgroup", rf"^\d+:(?:|.*\b{controller}\b.*?):/(.*)$"
    for group in map(Path, re.findall(pattern, _text(root / "proc/self/cgroup"), re.M) or [""]):
        for level in (group, *group.parents):
            yield mount / level, mount / controller / level


def cpu_list(text: str) -> frozenset[int]:
    ranges = re.findall(r"(\d+)(?:-(\d+))?", text)
    return frozenset(cpu for low, high in ranges for cpu in range(int(low), int(high or low) + 1))


def _cpu_folder(root: Path, cpu: int) -> Path:
    return root / f"sys/devices/system/cpu/cpu{cpu}"


def _number(path: Path) -> int:
    found = re.fullmatch(r"(\d+)([KM]?)", _text(path))
    return int(found[1]) << {"": 0, "K": 10, "M": 20}[found[2]] if found else 0


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""
