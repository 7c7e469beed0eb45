"""Everything in cases/ behaves as its comment says, judged against the untuned build."""

import ctypes
import json
import subprocess
import sys
from array import array
from functools import cache
from pathlib import Path

import pytest

from itercomp.compiler.codegen.splice import splice
from itercomp.core.errors import CannotTune
from itercomp.core.spec import Effort, Spec
from itercomp.job.job import Job
from itercomp.search.spaces.loops import loops_space
from itercomp.target.machine import this_machine
from knob_rig import Tuning
from projects import Project, clean_environment
from support import CASES, kernel_of, require

pytestmark = pytest.mark.long

FLAGS = ("-O2", "-fPIC", "-ffp-contract=off")
NESTS = {
    "matmul": {"n": 96},
    "scaled_product": {"m": 60, "n": 80, "k": 100},
    "distances": {"n": 100, "d": 40},
    "fir": {"n": 1024, "taps": 32},
    "product_i16": {"n": 96},
    "smooth": {"steps": 4, "n": 100},
    "transform": {},
}
TRAPS = {
    "diagonal": {"n": 200},
    "transpose_add": {"n": 256},
    "decay": {"rows": 200, "cols": 200, "ld": 200},
    "live_out": {"n": 200},
    "total": {"n": 200},
    "checksums": {"n": 64},
    "first_above": {"n": 200},
    "send": {"n": 64},
}
MATRIX_DRIVER = """\
#include <itercomp/driver.h>
enum { N = 200 };
static float data[3][N * N];
static matrix m[3];
static int status;
void itercomp_setup(void)
{
    for (int which = 0; which < 3; which++) {
        m[which] = (matrix){N, N, data[which]};
        for (int i = 0; i < N * N; i++)
            data[which][i] = (i * (which + 3) % 101) / 37.0f;
    }
}
void itercomp_run(void) { status = matrix_multiply(&m[0], &m[1], &m[2]); }
void itercomp_check(void)
{
    itercomp_output_bytes(&status, sizeof status);
    itercomp_output_f32(data[2], N * N);
}
"""
INDEXED = """\
#include <stdint.h>
void indexed(uint16_t rows, uint16_t inner, uint16_t columns, const float *a, const float *b,
             float *c)
{
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) {
            float sum = 0.0f;
            for (int k = 0; k < inner; k++)
                sum += a[i * inner + k] * b[k * columns + j];
            c[i * columns + j] = sum;
        }
}
"""
SIZES = (0, 1, 2, 7, 37, 101)
CAPACITY = 128 * 128  # of every array: what lies beyond a call's sizes must stay as it is


@cache
def data(code: str, seed: int) -> array:
    values = [(i * i * 31 + i * seed) % 101 for i in range(CAPACITY)]
    return array(code, [value / 37 - 1 for value in values] if code in "fd" else values)


def outputs(library: ctypes.CDLL, function: str, n: int) -> list:
    """Every array and return value after the calls that the function's comment names."""
    f, g, h = (data("f", seed)[:] for seed in (1, 2, 3))
    a, b, c = (data("d", seed)[:] for seed in (1, 2, 3))
    x, y, z = data("h", 1)[:], data("h", 2)[:], data("h", 3)[:]
    octets, words, port = data("B", 1)[:], data("i", 2)[:], data("i", 3)[:]
    size, real = ctypes.c_size_t, ctypes.c_float

    def at(values: array, index: int = 0) -> ctypes.c_void_p:
        return ctypes.c_void_p(values.buffer_info()[0] + index * values.itemsize)

    class Matrix(ctypes.Structure):
        _fields_ = (
            ("rows", ctypes.c_uint16),
            ("columns", ctypes.c_uint16),
            ("data", ctypes.c_void_p),
        )

    m, k, ld = size(n + 1), size(n + 2), size(n + 5)
    calls = {
        "matmul": [(n, a, b, c), (min(n, 7), a, b, a)],
        "scaled_product": [(m, size(n), k, real(1.5), f, ld, g, ld, real(0.5), h, ld)],
        "distances": [(n, n // 2 + 1, f, g)],
        "fir": [(9 * n, n, f, g, h)],
        "product_i16": [(n, x, y, words)],
        "smooth": [(3, n, a, b)],
        "diagonal": [(n, a)],
        "transpose_add": [(n, f, g), (n, f, f), (n, h, at(h, 1))],
        "decay": [(n, n, pitch, f, g) for pitch in (n, n + 3, n // 2, 0)],
        "live_out": [(n, f, g)],
        "total": [(n, f)],
        "checksums": [(size(n), octets, at(octets, 5), words)],
        "first_above": [(n, f, real(limit)) for limit in (1.0, 1.6, 9.0)],
        "send": [(n, words, port)],
        "fir_q15": [(x, y, z, n, n + 1)],
        "matrix_multiply": [tuple(ctypes.byref(Matrix(n, n, at(v))) for v in (f, g, h))],
        "transpose": [(n, f, g)],
        "histogram": [(9 * n, words, f, g)],
    }
    returns = dict.fromkeys(("live_out", "first_above", "matrix_multiply"), ctypes.c_int)
    callee = library[function]
    callee.restype = real if function == "total" else returns.get(function)
    seen = []
    for call in calls[function]:
        seen.append(callee(*(at(v) if isinstance(v, array) else v for v in call)))
        seen += [hash(v.tobytes()) for v in (f, g, h, a, b, c, x, y, z, octets, words, port)]
    return seen


def library_of(source: Path, output: Path) -> ctypes.CDLL:
    command = [require("gcc"), *FLAGS, "-shared", "-iquote", CASES, source, "-o", output, "-lm"]
    subprocess.run(command, check=True)
    return ctypes.CDLL(str(output))


def itercomp(*arguments: str | Path) -> str:
    command = [sys.executable, "-m", "itercomp", *arguments]
    return subprocess.check_output(
        command, env=clean_environment(), stderr=subprocess.STDOUT, text=True
    )


def tune(folder: Path, file: str, function: str, args: dict[str, int], *more: str) -> str:
    options = [f"--function={function}", f"--cc={require('gcc')}", "--budget=2", *more]
    options += [f"--arg={name}={value}" for name, value in args.items()]
    options += [f"--out={folder}", f"--cache-dir={folder / 'cache'}"]
    return itercomp("tune", CASES / file, *options, "--", *FLAGS)


def result_of(folder: Path, function: str) -> dict:
    result = json.loads((folder / "itercomp" / function / "result.json").read_text())
    assert result["reason_code"] != "internal-error", result["reason"]
    return result


def rewritten(file: str, function: str, args: dict[str, int]) -> bytes:
    """The file with the model's first choice in it: no noisy race can bring the original back."""
    kernel, command, dialect = kernel_of(CASES / file, function, FLAGS)
    machine, spec = this_machine(), Spec(args=args)
    job = Job(
        function, kernel, command, dialect, machine, spec, Path("k.yaml"), "contract", Effort()
    )
    space = loops_space(job, args)
    return splice(CASES / file, [(kernel, space.variant(space.starts()[0]).rewrite)])


@pytest.fixture
def assert_same(tmp_path):
    def check(library: ctypes.CDLL, file: str, *functions: str) -> None:
        original = library_of(CASES / file, tmp_path / "original.so")
        for function in functions:
            for n in SIZES:
                assert outputs(library, function, n) == outputs(original, function, n), (
                    function,
                    n,
                )

    return check


def test_all_nests_of_one_file_are_tuned_through_cmake(tmp_path, assert_same):
    environment = clean_environment(CC=require("gcc"), ITERCOMP_CACHE_DIR=tmp_path / "cache")
    project = Project(tmp_path, environment, require("cmake"))
    lines = [
        f"add_compile_options({' '.join(FLAGS)})",
        f'add_library(nests OBJECT "{CASES}/nests.c")',
        f'add_executable(plain "{CASES}/nests.c")',
        "target_compile_definitions(nests PRIVATE FRAME=70)",
        "target_compile_definitions(plain PRIVATE FRAME=70)",
        "add_executable(app $<TARGET_OBJECTS:nests>)",
        "add_library(shared SHARED $<TARGET_OBJECTS:nests>)",
        *(f"target_link_libraries({target} m)" for target in ("plain", "app", "shared")),
    ]
    for function, args in NESTS.items():
        sizes = " ".join(f"{name}={value}" for name, value in args.items())
        lines.append(f"itercomp_tune({function} TARGET nests BUDGET 2 {sizes and 'ARGS ' + sizes})")
    project.lists("\n".join(lines) + "\n")
    project.configure(f"-Ditercomp_DIR={itercomp('--cmake-dir').strip()}")

    assert project.answer() == project.answer("plain")
    for function in NESTS:
        result = result_of(project.binary, function)
        assert {trial["outcome"] for trial in result["trials"]} == {"timed"}, function
    (shared,) = project.binary.glob("libshared.*")
    assert_same(ctypes.CDLL(str(shared)), "nests.c", *NESTS.keys() - {"transform"})


@pytest.mark.parametrize("function", NESTS)
def test_a_nest_has_a_rewrite_with_the_same_answers(tmp_path, assert_same, function):
    copy = tmp_path / "copy.c"
    copy.write_bytes(rewritten("nests.c", function, NESTS[function]))
    if function != "transform":
        assert_same(library_of(copy, tmp_path / "copy.so"), "nests.c", function)
        return
    printed = set()  # it is static, so only main can call it
    for source in (copy, CASES / "nests.c"):
        program = tmp_path / source.stem
        subprocess.run(["gcc", *FLAGS, "-iquote", CASES, source, "-o", program, "-lm"], check=True)
        printed.add(subprocess.check_output([program]))
    assert len(printed) == 1


@pytest.mark.parametrize("function", ["transpose_add", "decay", "checksums"])
def test_a_rewritten_trap_keeps_its_behaviour(tmp_path, assert_same, function):
    copy = tmp_path / "copy.c"
    copy.write_bytes(rewritten("traps.c", function, TRAPS[function]))
    assert_same(library_of(copy, tmp_path / "copy.so"), "traps.c", function)


@pytest.mark.parametrize(
    ("file", "function", "args"),
    [
        *(("traps.c", function, args) for function, args in TRAPS.items()),
        ("embedded.c", "transpose", {"n": 128}),
    ],
)
def test_tuning_keeps_a_hard_case_correct(tmp_path, assert_same, file, function, args):
    tune(tmp_path, file, function, args)
    result = result_of(tmp_path, function)
    # One that is slower on other data is turned down, which says nothing against its results.
    judged = (t for t in result["trials"] if "times as long" not in (t.get("detail") or ""))
    assert {trial["outcome"] for trial in judged} <= {"timed"}
    tuned = library_of(tmp_path / "itercomp/src/cases" / file, tmp_path / "tuned.so")
    assert_same(tuned, file, function)


def test_volatile_writes_are_never_rewritten():
    # A caller sees only the last write, so their number and order are held here.
    with pytest.raises(CannotTune, match="volatile"):
        rewritten("traps.c", "send", TRAPS["send"])


def test_explain_names_the_dependence_that_forbids_an_interchange():
    text = itercomp("explain", CASES / "traps.c", "--function=diagonal", f"--cc={require('gcc')}")
    (line,) = (line for line in text.splitlines() if "interchange" in line)
    assert "no: flow dependence" in line
    assert "a[i + 1][j - 1]" in line


def test_an_unknown_extent_shows_the_spec_that_would_help(tmp_path):
    printed = tune(tmp_path, "traps.c", "histogram", {"n": 1000}, "--space=flags")
    assert "arrays: {bins: {size:" in printed
    assert result_of(tmp_path, "histogram")["origin"] == "untuned"


def test_a_histogram_is_tuned_with_the_spec_that_was_shown(tmp_path, assert_same):
    spec = tmp_path / "histogram.yaml"
    spec.write_text(
        "arrays: {bins: {size: 256}, index: {size: n, range: [0, 255]}}\nassume: [n > 999]"
    )
    tune(tmp_path, "traps.c", "histogram", {"n": 100000}, f"--spec={spec}", "--space=flags")
    result = result_of(tmp_path, "histogram")
    assert result["origin"] == "tuned"
    assert {trial["outcome"] for trial in result["trials"]} == {"timed"}
    tuned = library_of(tmp_path / "itercomp/src/cases/traps.c", tmp_path / "tuned.so")
    assert_same(tuned, "traps.c", "histogram")


def test_the_q15_filter_is_rewritten_with_exact_results(tmp_path, assert_same):
    args = {"count": 1024, "taps": 32}
    tune(tmp_path, "embedded.c", "fir_q15", args)
    assert {trial["outcome"] for trial in result_of(tmp_path, "fir_q15")["trials"]} == {"timed"}
    copy = tmp_path / "copy.c"
    copy.write_bytes(rewritten("embedded.c", "fir_q15", args))
    assert_same(library_of(copy, tmp_path / "copy.so"), "embedded.c", "fir_q15")


def test_a_driven_product_of_structs_is_rewritten_like_the_indexed_one(tmp_path, assert_same):
    driver = tmp_path / "driver.c"
    driver.write_text(MATRIX_DRIVER)
    tune(tmp_path, "embedded.c", "matrix_multiply", {}, f"--driver={driver}")
    trials = result_of(tmp_path, "matrix_multiply")["trials"]
    assert {trial["outcome"] for trial in trials} == {"timed"}
    tuned = library_of(tmp_path / "itercomp/src/cases/embedded.c", tmp_path / "tuned.so")
    assert_same(tuned, "embedded.c", "matrix_multiply")

    indexed = Tuning(tmp_path, "indexed")
    indexed.write(INDEXED)
    indexed.run("--arg rows=200 --arg inner=200 --arg columns=200 --budget 1", " ".join(FLAGS))
    # The names of the parameters follow those of each source's loops and arrays.
    driven, plain = (
        sorted(value for value in result["trials"][0]["parameters"].values() if type(value) is int)
        for result in (result_of(tmp_path, "matrix_multiply"), indexed.result)
    )
    assert driven == plain and max(plain) > 1


def test_no_faulty_block_of_the_transpose_case_wins(tmp_path):
    tuning = Tuning(tmp_path, "transpose")
    tuning.write((CASES / "embedded.c").read_text())
    tuning.write(
        "arrays: {in: {size: n * n}, out: {size: n * n}}\nno_alias: true", "transpose.yaml"
    )
    output = tuning.run(
        "--arg n=2048 --param BLOCK=1,8,16,32,0,7,13,99 --param SKIP_EDGE=undefined,1"
        " --time-limit 600"
    )

    outcomes = tuning.outcomes("BLOCK", "SKIP_EDGE")
    assert len(outcomes) == 16
    assert outcomes[0, "undefined"] == "timed-out"
    assert outcomes[7, "undefined"] == "crashed"
    assert outcomes[13, "undefined"] == "build-failed"
    assert {outcomes[block, 1] for block in (8, 16, 32, 99)} == {"wrong-answer"}
    # A right value may still lose on tiny calls.
    assert {outcomes[block, "undefined"] for block in (8, 16, 32, 99)} <= {"timed", "timed-out"}
    for named in ("BLOCK=0", "BLOCK=7: crashed", "BLOCK=13: build-failed", "BLOCK=8 SKIP_EDGE=1"):
        assert f"rejected {named}" in output
    assert tuning.result["parameters"].get("SKIP_EDGE", "undefined") == "undefined"
    assert "define ITERCOMP_TRANSPOSE_SKIP_EDGE" not in tuning.header
