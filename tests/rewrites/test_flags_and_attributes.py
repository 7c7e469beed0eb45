"""What flags and attributes add to a loop's meaning is kept, or the loop is left alone."""

import re
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest
from differential import Setup, compare

from itercomp.compiler.analysis.nests import find_nests
from itercomp.compiler.codegen.splice import splice
from itercomp.core.spec import Effort, Spec
from itercomp.job.flags import added_flags
from itercomp.job.job import Job
from itercomp.search.spaces.choice import choose_space
from itercomp.target.machine import this_machine
from support import kernel_of, require

SCALE = """void kernel(int n, {0} *restrict y, const {0} *restrict x) {{
    for (int i = 0; i < n; i++) y[i] = x[i] * y[i];
}}"""
HELIUM = ("-mcpu=cortex-m55", "-mthumb", "-mfloat-abi=hard")
VECTOR_PRODUCT = r"vmul\.[fi]32\s+[qd]"
NEON = ("--target=armv7a-none-eabihf", "-mfpu=neon")


def read(text, folder, flags, compiler):
    (folder / "kernel.c").write_text(text + "\n")
    return kernel_of(folder / "kernel.c", "kernel", ("-O2", *flags), compiler)


def refusals(text, folder, flags=(), compiler="gcc"):
    kernel, _, dialect = read(text, folder, flags, compiler)
    findings = find_nests(kernel, dialect, {"n": 256}, False)
    assert bool(findings.nests) != bool(findings.refusals)
    return " ".join(reason.text for reason in findings.refusals)


def job_of(text, folder, flags, compiler, space):
    kernel, command, dialect = read(text, folder, flags, compiler)
    spec = Spec(args={"n": 256}, space=(space,))
    source = command.source
    return Job("kernel", kernel, command, dialect, this_machine(), spec, source, "exact", Effort())


def first_rewrite(text, folder, flags=(), compiler="gcc"):
    """The file that has the models' favourite in place of the loops."""
    job = job_of(text, folder, flags, compiler, "loops")
    space = choose_space(job, job.spec.args)
    rewrite = space.variant(space.starts()[0]).rewrite
    assert rewrite.replacements
    (folder / "tuned.c").write_bytes(splice(job.command.source, [(job.kernel, rewrite)]))
    return folder / "tuned.c"


@pytest.mark.parametrize(
    ("declaration", "parameter", "target"),
    [
        ("typedef unsigned __attribute__((may_alias)) word;", "word *to", "to"),
        ("typedef unsigned word __attribute__((__may_alias__));", "unsigned *to", "((word *)to)"),
        ("typedef unsigned word [[gnu::may_alias]]; typedef word *words;", "words to", "to"),
        ("struct __attribute__((may_alias)) s { unsigned w[1 << 18]; };", "struct s *to", "to->w"),
    ],
    ids=["typedef", "cast", "pointer", "struct"],
)
def test_a_caller_sees_what_is_stored_through_may_alias(declaration, parameter, target, tmp_path):
    text = f"""{declaration}
    void kernel(int n, {parameter}) {{
        for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++) {target}[3 * (i * n + j)] = 0x40e00000 + i * j;
    }}
    __attribute__((noipa))
    float corner(float *to) {{ *to = 1; kernel(256, (void *)to); return *to; }}
    int main(void) {{ static float to[1 << 18]; return (int)corner(to); }}"""
    tuned = first_rewrite(text, tmp_path, ["-std=gnu2x"])
    subprocess.run(["gcc", "-O3", "-std=gnu2x", tuned, "-o", tmp_path / "app"], check=True)
    assert subprocess.run([tmp_path / "app"]).returncode == 7


@pytest.mark.parametrize(
    ("kind", "flags"),
    [("float __attribute__((may_alias))", ()), ("float", ("-fno-strict-aliasing",))],
)
def test_a_store_of_another_type_may_change_a_global(kind, flags, tmp_path):
    text = f"""typedef {kind} any;
    extern long limit;
    void kernel(int n, any *x) {{
        const long before = limit;
        x[0] = 0;
        for (int i = 0; i < n; i++) x[i + 1] = before;
    }}"""
    kernel, _, dialect = read(text, tmp_path, flags, "gcc")
    (nest,) = find_nests(kernel, dialect, {"n": 256}, False).nests
    assert "limit" not in {scalar.name for scalar in nest.inputs}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("typedef float loose __attribute__((aligned(1)));" + SCALE.format("loose"), "aligned"),
        (
            """struct __attribute__((scalar_storage_order("big-endian"))) s { int x[256]; };
            void kernel(int n, struct s *s) { for (int i = 0; i < n; i++) s->x[i] += 1; }""",
            "byte order",
        ),
    ],
    ids=["aligned", "scalar_storage_order"],
)
def test_memory_that_a_plain_pointer_cannot_reach_is_left_alone(text, reason, tmp_path):
    assert reason in refusals(text, tmp_path)


@pytest.mark.parametrize(("size", "is_refused"), [(16, False), (64, True)])
def test_an_alignment_on_which_compilers_differ_is_not_folded(size, is_refused, tmp_path):
    vector = f"typedef int v __attribute__((vector_size({size})));"
    text = vector + SCALE.format("int").replace("* y[i]", "* _Alignof(v)")
    assert bool(refusals(text, tmp_path)) == is_refused


@pytest.mark.parametrize(
    ("compiler", "flags", "kind", "reason"),
    [
        ("gcc", "-ftrapv", "int", "-ftrapv"),
        ("clang", "-ftrapv", "int", "-ftrapv"),
        ("gcc", "-fsanitize=signed-integer-overflow", "int", "-fsanitize"),
        ("clang", "-fsanitize=undefined", "int", "-fsanitize"),
        ("gcc", "-fnon-call-exceptions", "int", "-fnon-call-exceptions"),
        ("gcc", "-fexec-charset=IBM1047", "int", "-fexec-charset"),
        ("clang", "-ffp-exception-behavior=strict", "float", "exceptions"),
        ("clang", "--target=i386-linux-gnu -mno-sse", "float", "higher precision"),
    ],
)
def test_a_check_that_a_rewrite_would_lose_keeps_the_loop(compiler, flags, kind, reason, tmp_path):
    assert reason in refusals(SCALE.format(kind), tmp_path, flags.split(), compiler)


@pytest.mark.parametrize(
    ("flags", "kind"),
    [
        ("-ftrapv", "unsigned"),
        ("-ftrapv", "float"),
        ("-ftrapv -fwrapv", "int"),
        ("-fsanitize=address", "int"),
    ],
)
def test_a_loop_that_has_no_such_check_is_still_rewritten(flags, kind, tmp_path):
    assert not refusals(SCALE.format(kind), tmp_path, flags.split())


@pytest.mark.parametrize(
    ("compiler", "flag", "function", "is_refused"),
    [
        ("gcc", "-fno-builtin", "fabsf", True),
        ("gcc", "-ffreestanding", "fabsf", True),
        ("clang", "-ffreestanding", "fabsf", True),
        ("clang", "-fno-builtin-fabsf", "fabsf", True),
        ("gcc", "-fno-builtin-memcpy", "fabsf", False),
        ("gcc", "-fno-builtin", "__builtin_fabsf", False),
    ],
)
def test_a_math_function_may_be_the_programs_own(compiler, flag, function, is_refused, tmp_path):
    text = "#include <math.h>\n" + SCALE.format("float").replace("x[i]", f"{function}(x[i])")
    assert ("fabsf" in refusals(text, tmp_path, [flag], compiler)) == is_refused


@pytest.mark.parametrize(
    ("flags", "attribute"),
    [((), "__attribute__((cleanup(count)))"), (("-finstrument-functions",), "")],
)
def test_a_helper_that_makes_unwritten_calls_stays_a_call(flags, attribute, tmp_path):
    text = f"""void count(float *);
    static float same(float x) {{ float kept {attribute} = x; return kept; }}"""
    text += SCALE.format("float").replace("x[i]", "same(x[i])")
    assert "it calls 'same'" in refusals(text, tmp_path, flags)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_no_hook_runs_for_our_helpers(compiler, tmp_path):
    text = """static volatile int entries;
    #define HOOK __attribute__((no_instrument_function)) void
    HOOK __cyg_profile_func_enter(void *function, void *caller) { entries++; }
    HOOK __cyg_profile_func_exit(void *function, void *caller) {}
    int main(void) { static float x[256], y[256]; kernel(256, y, x); return entries; }"""
    flags = ["-O2", "-finstrument-functions"]
    text = SCALE.format("float").replace("restrict", "") + text
    tuned = first_rewrite(text, tmp_path, flags, compiler)
    subprocess.run([compiler, *flags, tuned, "-o", tmp_path / "app"], check=True)
    assert subprocess.run([tmp_path / "app"]).returncode == 2


def test_a_name_may_have_a_dollar(tmp_path):
    text = """void kernel(int n, int m, int ld, double *a, double *b, double *c) {
        double gain$ = m;
        for (int $i = 0; $i < n; $i++)
            for (int j$ = 0; j$ < m; j$++) c[$i * ld + j$] += gain$ * a[j$ * ld + $i];
    }"""
    assert compare(text, tmp_path, Setup()).ran


def test_an_index_that_overflows_still_traps(tmp_path):
    text = """void kernel(int n, int first, int back, float *restrict y) {
        for (int i = 0; i < n; i++) y[first + i - back] = 1;
    }
    int main(int count, char **words) {
        static float y[256];
        volatile int first = count > 1 ? 0x7fffffff : 0;
        kernel(256, first, first, y);
    }"""
    tuned = first_rewrite(text, tmp_path, ["-ftrapv"], "clang")
    subprocess.run(["clang", "-O2", "-ftrapv", tuned, "-o", tmp_path / "app"], check=True)
    assert subprocess.run([tmp_path / "app"]).returncode == 0
    assert subprocess.run([tmp_path / "app", "overflow"], cwd=tmp_path).returncode < 0


def test_signed_arithmetic_wraps_under_fwrapv(tmp_path):
    text = """void kernel(int n, int m, int ld, int *a, int *b, int *c) {
        for (int i = 0; i < n; i++) {
            int phase = 0x7ffffff0;
            for (int j = 0; j < m; j++) {
                c[i * ld + j] = (a[i * ld + j] * 0x12345678 + b[j]) / 4 + (phase > 0);
                phase += 3;
            }
        }
    }"""
    assert compare(text, tmp_path, Setup(flags=("-fwrapv",), points=2, optimised=True)).ran


@pytest.mark.parametrize(
    ("compiler", "flags"),
    [
        ("arm-none-eabi-gcc", HELIUM),
        ("clang", ("--target=arm-none-eabi", *HELIUM)),
        ("clang", NEON),
    ],
    ids=["helium-gcc", "helium-clang", "neon"],
)
def test_floats_stay_off_vectors_that_flush_subnormals(compiler, flags, tmp_path):
    def multiplies_vectors(kind, *own):
        tuned = first_rewrite(SCALE.format(kind), tmp_path, (*flags, *own), compiler)
        command = [require(compiler), "-O3", *flags, *own, "-S", "-o-", tuned]
        assembly = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        (loops,) = re.findall(r"^itercomp\w+_loops\S*:.*?\.size", assembly, re.M | re.S)
        return bool(re.search(VECTOR_PRODUCT, loops))

    assert not multiplies_vectors("float")
    assert multiplies_vectors("float", "-ffast-math")
    assert multiplies_vectors("int")


@pytest.mark.parametrize(("kind", "gets_vectors"), [("float", False), ("int", True)])
def test_no_flag_of_ours_moves_floats_onto_helium(kind, gets_vectors, tmp_path):
    job = job_of(SCALE.format(kind), tmp_path, HELIUM, "arm-none-eabi-gcc", "flags")
    space = choose_space(job, job.spec.args)
    unit = SimpleNamespace(config="", command=replace(job.command, flags=HELIUM))
    for flags in (space.variant(space.starts()[0]).flags, added_flags(unit, [], ["kernel"])):
        assert "-O3" in flags
        command = [*job.command.compiler, *HELIUM, *flags, "-S", "-o-", job.command.source]
        assembly = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        assert bool(re.search(VECTOR_PRODUCT, assembly)) == gets_vectors


@pytest.mark.parametrize("statement", ["y[i] = x[i] ? 1 : 2;", "y[i] = !x[i];"])
def test_a_subnormal_is_still_true_on_helium(statement, tmp_path):
    text = f"""void kernel(int n, int *restrict y, const float *restrict x) {{
        for (int i = 0; i < n; i++) {statement}
    }}"""
    tuned = first_rewrite(text, tmp_path, HELIUM, "arm-none-eabi-gcc")
    assert "vector_size" not in tuned.read_text()
