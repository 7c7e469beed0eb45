"""The compiler options that may be tuned, the most promising first.

None changes what a program means, its ABI or its instruction set. So there is nothing here on
aliasing, overflow, floating point, stack alignment, frame pointers, built-ins or code models.
A switch is listed in the position that -O2 or -O3 does not already give it.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from itercomp.core.space import Value


@dataclass(frozen=True, slots=True)
class Flag:
    name: str
    settings: Mapping[Value, tuple[str, ...]]  # the words that each value adds


def _name(option: str) -> str:
    return option.upper().replace("-", "_")


def _switch(option: str, *values: Value) -> Flag:
    words = {"on": f"-f{option}", "off": f"-fno-{option}"}
    return Flag(_name(option), {value: (words[str(value)],) for value in values})


def _valued(option: str, *values: Value, prefix: str = "-f") -> Flag:
    return Flag(_name(option), {value: (f"{prefix}{option}={value}",) for value in values})


def _param(option: str, *values: Value, needs: tuple[str, ...] = ()) -> Flag:
    return Flag(_name(option), {v: (*needs, f"--param={option}={v}") for v in values})


def _llvm(option: str, *values: Value, needs: tuple[str, ...] = ()) -> Flag:
    spelt: dict[Value, str] = {"on": "true", "off": "false"}
    settings = {v: (*needs, "-mllvm", f"-{option}={spelt.get(v, v)}") for v in values}
    return Flag(_name(option), settings)


LEVEL = Flag("LEVEL", {level: (f"-{level}",) for level in ("O3", "O2", "O1", "Os", "Oz")})
# These two are for a kernel whose FP allows them.
CONTRACT = _valued("fp-contract", "fast", "off")
REASSOCIATE = Flag(
    "REASSOCIATE", {"on": ("-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math")}
)

GCC = (
    _switch("unroll-loops", "on"),
    _valued("prefer-vector-width", 512, 256, 128, prefix="-m"),
    _valued("vect-cost-model", "unlimited", "dynamic", "cheap"),
    _switch("tree-loop-vectorize", "off", "on"),
    _switch("tree-slp-vectorize", "off", "on"),
    _param("max-unroll-times", 4, 2, 16, needs=("-funroll-loops",)),
    _valued("align-loops", 64, 32, 1),
    _switch("prefetch-loop-arrays", "on"),
    Flag("SCHEDULE_INSNS", {"on": ("-fschedule-insns", "-fsched-pressure")}),
    _switch("unroll-all-loops", "on"),
    _switch("tracer", "on"),
    _switch("ivopts", "off"),
    _valued("inline-limit", 2000, 200),
    _switch("tree-loop-if-convert", "off"),
    _switch("if-conversion", "off"),
    _switch("schedule-insns2", "off"),
    _switch("rename-registers", "on"),
    _switch("peel-loops", "on", "off"),
    _switch("unswitch-loops", "on", "off"),
    _switch("split-loops", "on", "off"),
    _switch("split-paths", "on", "off"),
    _switch("loop-interchange", "on", "off"),
    _switch("loop-unroll-and-jam", "on", "off"),
    _switch("predictive-commoning", "on", "off"),
    _switch("tree-loop-distribution", "on", "off"),
    _switch("tree-loop-distribute-patterns", "off"),
    _switch("version-loops-for-strides", "on", "off"),
    _switch("tree-partial-pre", "on", "off"),
    _switch("gcse-after-reload", "on", "off"),
    _switch("ipa-cp-clone", "on", "off"),
    _switch("inline-functions", "on", "off"),
    _param("max-completely-peel-times", 64, 4),
    _param("max-completely-peeled-insns", 1000, 50),
    _param("max-unrolled-insns", 800, needs=("-funroll-loops",)),
    _param("vect-epilogues-nomask", 0),
    _param("vect-max-version-for-alias-checks", 40),
    _param("prefetch-latency", 100, 600, needs=("-fprefetch-loop-arrays",)),
    _valued("align-functions", 64, 1),
    _valued("align-jumps", 32, 1),
    _valued("reorder-blocks-algorithm", "simple"),
    _valued("ira-algorithm", "priority"),
    _valued("ira-region", "all", "one"),
    _switch("ira-loop-pressure", "on"),
    _switch("live-range-shrinkage", "on"),
    _switch("web", "on"),
    _switch("gcse", "off"),
    _switch("gcse-sm", "on"),
    _switch("gcse-las", "on"),
    _switch("tree-pre", "off"),
    _switch("tree-sink", "off"),
    _switch("tree-ter", "off"),
    _switch("tree-ch", "off"),
    _switch("tree-reassoc", "off"),
    _switch("tree-loop-im", "off"),
    _switch("tree-dominator-opts", "off"),
    _switch("move-loop-invariants", "off"),
    _switch("code-hoisting", "off"),
    _switch("crossjumping", "off"),
    _switch("thread-jumps", "off"),
    _switch("guess-branch-probability", "off"),
    _switch("split-ivs-in-unroller", "off"),
)

CLANG = (
    _switch("unroll-loops", "off", "on"),
    _valued("prefer-vector-width", 512, 256, 128, prefix="-m"),
    _llvm("force-vector-interleave", 4, 2, 8, 1),
    # LLVM takes a forced width as leave to reorder floating-point sums.
    _llvm("force-vector-width", 8, 4, 16, 32, needs=("-mllvm", "-hints-allow-reordering=false")),
    _switch("vectorize", "off", "on"),
    _switch("slp-vectorize", "off", "on"),
    _llvm("unroll-count", 4, 2, 8),
    _valued("align-loops", 64, 32),
    _llvm("vectorizer-maximize-bandwidth", "on"),
    _llvm("unroll-threshold", 1000, 50),
    _llvm("inline-threshold", 1000, 50),
    _llvm("unroll-runtime", "on", "off"),
    _llvm("unroll-partial-threshold", 400, 30),
    _llvm("unroll-max-count", 2, 16),
    _llvm("unroll-full-max-count", 4, 64),
    _llvm("unroll-allow-partial", "on", "off"),
    _llvm("unroll-allow-peeling", "off"),
    _llvm("unroll-allow-remainder", "off"),
    _llvm("unroll-remainder", "on"),
    _llvm("unroll-runtime-epilog", "on", "off"),
    _llvm("unroll-runtime-multi-exit", "on"),
    _llvm("enable-epilogue-vectorization", "off"),
    _llvm("enable-interleaved-mem-accesses", "on", "off"),
    _llvm("enable-masked-interleaved-mem-accesses", "on"),
    _llvm("enable-cond-stores-vec", "off"),
    _llvm("enable-if-conversion", "off"),
    _llvm("enable-mem-access-versioning", "off"),
    _llvm("enable-loop-distribute", "on"),
    _llvm("extra-vectorizer-passes", "on"),
    _llvm("prefer-predicate-over-epilogue", "predicate-else-scalar-epilogue"),
    _llvm("runtime-memory-check-threshold", 32),
    _llvm("vectorizer-min-trip-count", 4),
    _llvm("small-loop-cost", 80),
    _llvm("slp-threshold", -8, 8),
    _llvm("slp-vectorize-hor", "off"),
    _llvm("slp-vectorize-hor-store", "on"),
    _llvm("prefetch-distance", 200, 800),
    _llvm("enable-misched", "off"),
    _llvm("enable-post-misched", "off"),
    _llvm("misched-cluster", "off"),
    _llvm("misched-regpressure", "off"),
    _llvm("pre-RA-sched", "list-ilp", "list-burr"),
    _llvm("disable-lsr", "on"),
    _llvm("disable-machine-licm", "on"),
    _llvm("disable-machine-sink", "on"),
    _llvm("disable-block-placement", "on"),
    _llvm("disable-licm-promotion", "on"),
    _llvm("disable-loop-idiom-all", "on"),
    _llvm("enable-load-pre", "off"),
    _llvm("enable-pre", "off"),
    _llvm("enable-tail-merge", "off"),
    _llvm("tail-dup-size", 8),
    _llvm("jump-threading-threshold", 24, 0),
    _llvm("phi-node-folding-threshold", 8, 0),
    _llvm("x86-cmov-converter", "off"),
    _llvm("align-all-nofallthru-blocks", 5),
    _valued("align-functions", 64),
    _switch("inline-functions", "off"),
    _switch("jump-tables", "off"),
)
