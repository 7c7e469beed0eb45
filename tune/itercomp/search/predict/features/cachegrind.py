"""Dynamic counts and simulated misses from Valgrind, for a function whose loops we cannot read."""

import re
import shutil
from collections import Counter
from math import log10
from pathlib import Path
from tempfile import TemporaryDirectory

from itercomp.compiler.function import Kernel
from itercomp.core.machine import Cache
from itercomp.measure.baseline import Baseline
from itercomp.measure.bench import Bench
from itercomp.search.predict.features.geometry import TLB, data_caches
from itercomp.search.predict.features.unoptimised import run_once
from itercomp.target.emulator import EmulatorRunner
from itercomp.target.runner import RunnerFailure

_OPERATIONS = 1e6
_EVENTS = {
    "loads": "Dr",
    "stores": "Dw",
    "l1_load_misses": "D1mr",
    "l1_store_misses": "D1mw",
    "l2_load_misses": "DLmr",
    "l2_store_misses": "DLmw",
    "branches": "Bc",
    "mispredicted": "Bcm",
    "indirect_branches": "Bi",
}


def cachegrind_features(bench: Bench, baseline: Baseline) -> dict[str, float] | None:
    """None without Valgrind, where the target is not this machine, or where Valgrind fails."""
    if bench.job.runner.kind != "local" or not shutil.which("valgrind"):
        return None
    caches = _events(bench, baseline, *data_caches(bench.job.machine))
    pages = caches["Ir"] and _events(bench, baseline, TLB, TLB)
    if not pages:
        return None
    return {name: caches[event] / caches["Ir"] for name, event in _EVENTS.items()} | {
        "tlb_misses": (pages["D1mr"] + pages["D1mw"]) / caches["Ir"],
        "log_instructions": log10(caches["Ir"]),
    }


def _events(bench: Bench, baseline: Baseline, first: Cache, last: Cache) -> Counter[str]:
    with TemporaryDirectory(prefix="itercomp-") as folder:
        out = Path(folder, "counts")
        command = (
            *("valgrind", "--tool=cachegrind", "--cache-sim=yes", "--branch-sim=yes"),
            *(f"--D1={_geometry(first)}", f"--LL={_geometry(last)}", "--I1=32768,8,64"),
            f"--cachegrind-out-file={str(out).replace('%', '%%')}",
        )
        # Valgrind does not know these instructions.
        flags = ["-mno-avx512f"] if "__AVX512F__" in bench.job.dialect.macros else []
        try:
            ran = run_once(bench, baseline, EmulatorRunner(command), out.parent, _OPERATIONS, flags)
        except RunnerFailure:
            ran = False
        return _in_kernel(out.read_text(errors="replace"), bench.job.kernel) if ran else Counter()


def _geometry(cache: Cache) -> str:
    """Valgrind wants a power of two of sets."""
    sets = 1 << (cache.size // (cache.ways * cache.line)).bit_length() - 1
    return f"{sets * cache.ways * cache.line},{cache.ways},{cache.line}"


def _in_kernel(text: str, kernel: Kernel) -> Counter[str]:
    """The sums over the kernel and its helpers. C++ and Fortran decorate their names."""
    labels = (label.partition(" ") for label in kernel.fingerprint)
    names = {kernel.function, *(name for kind, _, name in labels if kind == "function")}
    own = re.compile(rf"(.*(::|_MOD_))?({'|'.join(map(re.escape, names))})(_|[(<.].*)?", re.I)
    totals: Counter[str] = Counter()
    events, is_own = [], False
    for line in text.splitlines():
        if line.startswith("events:"):
            events = line.split()[1:]
        elif line.startswith("fn="):
            is_own = bool(own.fullmatch(line.removeprefix("fn=")))
        elif is_own and line[:1].isdigit():
            totals.update(dict(zip(events, map(int, line.split()[1:]), strict=False)))
    return totals
