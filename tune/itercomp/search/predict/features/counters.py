"""Hardware counters of the -O0 build, through Linux's perf events."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.search.predict.features.unoptimised import run_once
from itercomp.target.local import LocalRunner
from itercomp.target.machine import timing_cpus

Event = tuple[int, int]  # the type and config of a perf_event_attr

_HARDWARE, _CACHE, _RAW = 0, 3, 4
_OPERATIONS = 2e7
_AT_ONCE = 4  # events: more would take turns on the counters, and a short call miss some


def _cache(which: int, operation: int, result: int) -> Event:
    return _CACHE, which | operation << 8 | result << 16


_GENERIC = {
    "cycles": (_HARDWARE, 0),
    "instructions": (_HARDWARE, 1),
    "branches": (_HARDWARE, 4),
    "mispredicted": (_HARDWARE, 5),
    "front_end_stalls": (_HARDWARE, 7),
    "back_end_stalls": (_HARDWARE, 8),
    "l1_loads": _cache(0, 0, 0),
    "l1_load_misses": _cache(0, 0, 1),
    "l1_stores": _cache(0, 1, 0),
    "l1_store_misses": _cache(0, 1, 1),
    "l1_instruction_misses": _cache(1, 0, 1),
    "last_level_loads": _cache(2, 0, 0),
    "last_level_load_misses": _cache(2, 0, 1),
    "tlb_load_misses": _cache(3, 0, 1),
    "tlb_store_misses": _cache(3, 1, 1),
}
# Linux has no generic events for these categories. Each is the maker's unit mask and event number.
_BY_MAKER = {
    "Intel": {
        "l2_accesses": 0xFF24,
        "l2_misses": 0x3F24,
        "floating_point": 0x03C7,
        "vector": 0xFCC7,
    },
    "AMD": {"l2_accesses": 0xE860, "l2_misses": 0x0864, "floating_point": 0x1F03, "vector": 0x3808},
    "aarch64": {"l2_accesses": 0x16, "l2_misses": 0x17, "floating_point": 0x75, "vector": 0x74},
}


def counter_features(bench: Bench, baseline: Baseline) -> dict[str, float] | None:
    """None without counters. An event that this CPU lacks is 0."""
    described = f"{bench.job.machine.cpu} {bench.job.dialect.triple}"
    raw = next((own for maker, own in _BY_MAKER.items() if maker in described), {})
    events = [*_GENERIC.items(), *((name, (_RAW, code)) for name, code in raw.items())]
    counts: dict[str, int] = {}
    for first in range(0, len(events), _AT_ONCE):
        counts |= read_counters(bench, baseline, dict(events[first : first + _AT_ONCE]))
        if not (instructions := counts.get("instructions", 0)):
            return None
    names = (name for name in (*_GENERIC, *_BY_MAKER["Intel"]) if name != "instructions")
    return {name: counts.get(name, 0) / instructions for name in names}


def read_counters(bench: Bench, baseline: Baseline, events: Mapping[str, Event]) -> dict[str, int]:
    """Those that could be counted, for one call."""
    if bench.job.runner.kind != "local" or sys.platform != "linux":
        return {}
    with TemporaryDirectory(prefix="itercomp-") as folder:
        out = Path(folder, "counts")
        listed = ",".join(f"{{{kind},{config}}}" for kind, config in events.values())
        linked = (
            f"-DITERCOMP_EVENTS={listed}",
            f"-DITERCOMP_COUNTS={json.dumps(str(out), ensure_ascii=False)}",
            *("-x", "c", str(Path(__file__).with_suffix(".c")), "-x", "none"),
            "-Wl,--wrap=itercomp_watchdog",
        )
        runner = LocalRunner(timing_cpus())
        if not run_once(bench, baseline, runner, out.parent, _OPERATIONS, (), linked):
            return {}
        counts = zip(events, map(int, out.read_text().split()), strict=True)
        return {name: count for name, count in counts if count >= 0}
