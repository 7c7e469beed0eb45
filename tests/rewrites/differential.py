"""Compares points of a space with the original, without the tuner's own verification.

Every kernel is `kernel(n, m, ld, a, b, c)`, and may use the globals `rows` and `total`.
Or else its text ends in a `caller` of that form, which makes the kernel's arguments with the
macros of linkage.h. The kernel may then have any parameters, or be a method or a template.
"""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.codegen.dispatch import dispatch
from itercomp.compiler.codegen.splice import splice
from itercomp.compiler.codegen.tables import FORGET_TABLES
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.reading import read_definition, read_kernel
from itercomp.core.errors import CannotTune
from itercomp.core.space import Point, Space, Value
from itercomp.core.spec import Effort, FloatMode, Isa, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.choice import choose_space
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from itercomp.toolchain.compile_commands import from_flags
from itercomp.toolchain.compiler import probe
from support import kernel_of, require

HERE = Path(__file__).parent
PRELUDE = """\
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))
extern int rows, rewritten;
extern double total;
static __inline__ __attribute__((unused)) void __assert_noted(void) { total += 1; }
"""
SIZES = [
    (0, 0),
    (0, 5),
    (5, 0),
    (1, 1),
    (1, 9),
    (9, 1),
    (2, 3),
    (7, 8),
    (17, 15),
    (16, 33),
    (37, 23),
]
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
WARNINGS = ["-Wall", "-Wextra", "-Werror", "-Wno-unused-parameter"]
_SIGNATURE = "(int n, int m, int ld, void *a, void *b, void *c)"
_CALLER = re.compile(r"void caller\(int n, int m, int ld, (\w+) \*a, (\w+) \*b, (\w+) \*c\)")
_TYPES = {"float": "f4", "double": "f8", "int": "s4"} | {
    f"{prefix}int{8 * size}_t": f"{prefix or 's'}{size}"
    for prefix in ("", "u")
    for size in (1, 2, 4, 8)
}
_shared = TemporaryDirectory()
os.environ["ITERCOMP_CHECK_IR"] = "1"  # for the fuzzer, which runs without pytest


class NoPoint(AssertionError):
    """None has the parameters that were asked for."""


class WrongCode(AssertionError):
    pass


@dataclass(frozen=True)
class Setup:
    compiler: str = "gcc"
    flags: tuple[str, ...] = ()
    _: KW_ONLY
    tracer: str = "gcc"  # of the original's accesses; gcc drops some, such as those of `x ^ x`
    optimised: bool = False  # a second time, and without the sanitizers, which make that slow
    points: int = 1
    seed: int = 0
    space: str = "loops"
    size: int = 120
    spec: Spec = field(default_factory=Spec)
    fp: FloatMode = "exact"
    isa: Isa = "project"
    out_of_memory: bool = False
    standard: str = ""  # such as "c++17": the kernel is then read and built as C++
    having: str = ""  # only points whose parameters match this pattern
    constants: tuple[str, ...] = ()  # of n, m, ld and rows, at their values for `size`
    against: str = ""  # for odd n, dispatch to the last start whose parameters match this
    usual: dict[str, int] = field(default_factory=dict)  # other constants, with their values
    near: dict[str, Value] = field(default_factory=dict)  # one point, by its axes, or the like
    extremes: bool = False  # some calls get bytes and shorts at the ends of their ranges
    in_program: bool = False
    build: tuple[str, ...] = ("-O0", *SANITIZERS)


@dataclass(frozen=True)
class Result:
    sources: list[str]
    ran: set[int]  # the variants, from 1, whose rewritten loops ran at some size
    is_whole: bool  # no loop was refused


@cache
def simd_flags() -> list[tuple[str, ...]]:
    native = _run([require("gcc"), "-march=native", "-dM", "-E", "-xc", os.devnull], HERE)
    return [(), *([("-mavx2",)] if "__AVX2__" in native else [])]


def compare(text: str, folder: Path, setup: Setup) -> Result:
    """Tries the models' favourite or a random point, in turn."""
    job, space = _space_of(text, folder, setup)
    sizes, sources = list(SIZES), []
    if setup.constants:
        n, m = setup.size, setup.size - 8
        sizes += [(n, m), (n, m - 3), (n - 5, m), (n, 2 * m)]
    for point in _points(space, text, setup):
        rewrite = space.variant(point).rewrite
        if setup.against:
            *_, other = (p for p in space.starts() if setup.against in str(space.parameters(p)))
            rewrite = dispatch([("n % 2", space.variant(other).rewrite), ("1", rewrite)])
        counted = [replace(r, call=f"({r.call} && ++rewritten)") for r in rewrite.replacements]
        changes = [(job.kernel, replace(rewrite, replacements=counted))]
        sources.append(splice(folder / "kernel.c", changes).decode())
        blocks = [block for block in rewrite.block_sizes if block <= 130] or [64]
        sizes += [(blocks[-1] + 1, blocks[-1] + 2), (blocks[-1] + 3, blocks[-1] - 1)]
    is_whole = all(loop.reason.code == "no-gain" for loop in space.unchanged_loops(None))
    return Result(sources, _run_against_original(job, sources, sizes, folder, setup), is_whole)


def is_sound(text: str, folder: Path, setup: Setup) -> bool:
    """Whether the kernel agrees with itself. If not, a fault is its own or a C compiler's."""
    try:
        job = _job_of(text, folder, setup)
        _run_against_original(job, [PRELUDE + text], [*SIZES, (67, 66)], folder, setup)
    except (WrongCode, CannotTune):
        return False
    return True


def named_points(text: str, folder: Path, setup: Setup) -> list[dict[str, Value]]:
    """Those that `compare` tries, each as `Setup.near` takes it."""
    _, space = _space_of(text, folder, setup)
    points = _points(space, text, setup)
    return [{space.axes[n].name: point[n] for n in space.live_axes(point)} for point in points]


def _language(setup: Setup) -> list[str]:
    return ["-x", "c++", f"-std={setup.standard}"] if setup.standard else []


def _job_of(text: str, folder: Path, setup: Setup) -> Job:
    source = folder.absolute() / "kernel.c"
    source.write_text(PRELUDE + text + "\n")
    flags = ("-O2", *_language(setup), *setup.flags)
    command = from_flags([require(setup.compiler)], flags, source, source.parent)
    dialect = probe(command)
    if found := re.search(r"(::|template .* )kernel\((?!int, )", text):
        line = (PRELUDE + text[: found.start()]).count("\n") + 1
        kernel = read_definition(command, dialect, "kernel", source, line)
    else:
        kernel = read_kernel(command, dialect, "kernel")
    args = {"n": setup.size, "m": setup.size - 8, "ld": setup.size + 9}
    spec = replace(setup.spec, args=args, space=(setup.space,), isa=setup.isa)
    parts = kernel, command, dialect, this_machine(), spec, source, setup.fp, Effort()
    return Job("kernel", *parts, in_program=setup.in_program)


def _space_of(text: str, folder: Path, setup: Setup) -> tuple[Job, Space]:
    job = _job_of(text, folder, setup)
    tuned = {**job.spec.args, "rows": setup.size}
    constants = {name: tuned[name] for name in setup.constants} | setup.usual
    constants = {name: value for name, value in constants.items() if name in job.kernel.scalars}
    tuned = {name: value for name, value in tuned.items() if name in job.kernel.scalars}
    return job, loops_space(job, tuned, constants) if constants else choose_space(job, tuned)


def _points(space: Space, text: str, setup: Setup) -> list[Point]:
    favoured = space.starts()[:4]
    random = Random(f"{setup.seed}{text}")
    if setup.near:
        first = favoured[0] if favoured else space.sample(random)
        wanted = (
            setup.near[axis.name] if setup.near.get(axis.name) in axis.values else value
            for axis, value in zip(space.axes, first, strict=True)
        )
        return [space.canonical(tuple(wanted)) or first]
    draws = (
        space.sample(random)
        if (number + setup.seed) % 2 or not favoured
        else random.choice(favoured)
        for number in range(100 * setup.points)
    )
    fitting = (point for point in draws if re.search(setup.having, str(space.parameters(point))))
    points = list(dict.fromkeys(islice(fitting, setup.points)))
    if not points:
        raise NoPoint(setup.having)
    return points


def _run_against_original(
    job: Job, sources: list[str], sizes: list[tuple[int, int]], folder: Path, setup: Setup
) -> set[int]:
    original, dialect, language = (folder / "kernel.c").read_text(), job.dialect, _language(setup)
    for number, text in enumerate(sources, 1):
        # Line numbers in a report are then those of the file that is kept.
        lines = (line for line in text.splitlines() if not line.startswith("#line"))
        (folder / f"variant{number}.c").write_text(_with_entry("\n".join(lines), number))
    names = [f"entry{number}" for number in range(len(sources) + 1)]
    (folder / "original.c").write_text(
        _with_entry(original, 0)
        + "".join(f"C_LINKAGE void {name}{_SIGNATURE};\n" for name in names)
        + f"extern void (*const entries[]){_SIGNATURE};\n"
        + f"void (*const entries[]){_SIGNATURE} = {{{', '.join(names)}, 0}};\n"
    )
    traced = ["-ffp-contract=off", "-fno-exceptions", "-fsanitize=thread"]
    semantics = dialect.semantics
    may_trap = semantics.trapping_math and setup.fp != "reassociate"
    traced += ["-ftrapping-math"] * may_trap + ["-frounding-math"] * semantics.rounding_math
    traced += ["-fwrapv"] * dialect.wraps
    _run([require(setup.tracer), "-c", *traced, *language, "original.c"], folder)
    if setup.tracer == "clang":  # before version 15, it leaves the copy of a struct to the library
        renamed = [
            f"--redefine-sym={name}=__tsan_{name}" for name in ("memcpy", "memmove", "memset")
        ]
        _run([require("objcopy"), *renamed, "original.o"], folder)
    variants = [f"variant{number}.c" for number in range(1, len(names))]
    # The original comes first, so that the linker keeps its traced instances of templates.
    inputs = ["original.o", *language, *variants, "-x", "none", _driver(), "-lm"]
    inputs += ["-lstdc++"] if setup.standard else []  # for clang's sanitizers

    arrays = {array.spelling: array.element for array in job.kernel.arrays.values()}
    types = [f"{arrays[n].kind[0]}{arrays[n].size}" if n in arrays else "u1" for n in "abc"]
    if caller := _CALLER.search(original):
        types = [_TYPES[name] for name in caller.groups()]
    tolerance = "1e-9" if setup.fp == "reassociate" else "0"
    words = [str(size) for pair in dict.fromkeys(sizes) for size in pair]
    modes = {
        "OUT_OF_MEMORY": setup.out_of_memory,
        "MAY_TRAP": may_trap,
        "ROUND_DOWN": semantics.rounding_math,
        "EXTREMES": setup.extremes,
    }
    variables = {name: "1" for name, is_on in modes.items() if is_on}
    flags = ["-ffp-contract=off", *WARNINGS, *setup.flags]
    for own in (setup.build, *[["-O2"]] * setup.optimised):
        _run([require(setup.compiler), *own, *flags, *inputs, "-o", "compare"], folder)
        printed = _run(["./compare", *types, tolerance, *words], folder, variables)
    return set(map(int, printed.split()))


def _with_entry(text: str, number: int) -> str:
    called = "caller" if _CALLER.search(text) else "kernel"
    return (
        f"#define kernel kernel{number}\n"
        "#define __builtin_malloc kernel_malloc\n"
        f'#include "{HERE / "linkage.h"}"\n'
        f"{text}\nC_LINKAGE void entry{number}{_SIGNATURE}\n"
        # The caller is hidden from the reader, and may fill a table before it calls the kernel.
        f"{{\n#ifdef {FORGET_TABLES}\n{FORGET_TABLES};\n#endif\n"
        f"{called}(n, m, ld, ANY(a), ANY(b), ANY(c)); }}\n"
    )


@cache
def _driver() -> str:
    _run([require("gcc"), "-O2", "-c", str(HERE / "driver.c")], Path(_shared.name))
    return f"{_shared.name}/driver.o"


def _run(command: Sequence[str], folder: Path, variables: dict[str, str] | None = None) -> str:
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0:symbolize=0"} | (variables or {})
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )
    if done.returncode:
        last_call = done.stderr[max(0, done.stderr.rfind("\nvariant ")) :]
        raise WrongCode(f"{command[0]} in {folder}:{done.stdout[-40:]}{last_call[:1200]}")
    return done.stdout


def only_nest(text: str, folder: Path) -> Nest:
    source = folder / "kernel.c"
    source.write_text(PRELUDE + text)
    kernel, _, dialect = kernel_of(source, "kernel", ("-O2",))
    (nest,) = find_nests(kernel, dialect, {"n": 40, "m": 40, "ld": 40}, False).nests
    return nest


def listed_kernels(file: str = "kernels.c") -> dict[str, str]:
    parts = re.split(r"^/\* (\w+) \*/$", (HERE / file).read_text(), flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))
