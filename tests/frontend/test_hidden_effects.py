"""What a function reads or changes where its statements do not plainly show it."""

import pytest
from snippets import loops, opaques, read

from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.analysis.extents import OutOfBounds, infer_extents
from itercomp.compiler.frontend import reader
from itercomp.core.spec import Spec

CPLUSPLUS = ("-O2", "-x", "c++")
OPENMP = ("-O2", "-fopenmp")
SETS_K = "int k = 0; for (int i = 0; i < n; i++) { a[i] = 0; k = i; }"


def results_of_first_loop(folder, body, flags):
    kernel = read(folder, f"void f(int n, int *a) {{ {body}\n}}", flags)
    return [result.target.name for result in loops(kernel)[0].results]


@pytest.mark.parametrize("clause", ["", "reduction(+: n)"])
def test_a_counter_keeps_its_value_past_an_openmp_loop_that_counts_in_a_copy(tmp_path, clause):
    body = f"""int i;
        for (i = 0; i < n; i++) a[i] = 0;
        #pragma omp parallel for {clause}
        for (i = 0; i < 9; i++) a[i] = 1;
        *a = i;"""
    assert results_of_first_loop(tmp_path, body, OPENMP) == ["i"]


@pytest.mark.parametrize(
    ("directive", "live"),
    [
        ("parallel num_threads(k + 1)\n *a = 1;", ["k"]),
        ("parallel for schedule(dynamic, k + 1)\n for (int j = 0; j < n; j++) a[j] = 1;", ["k"]),
        ("target update to(a[0:k])", ["k"]),
        ("parallel for private(k)\n for (int j = 0; j < n; j++) a[j] = 1;", []),
    ],
)
def test_an_openmp_clause_reads_what_a_loop_leaves(tmp_path, directive, live):
    assert results_of_first_loop(tmp_path, f"{SETS_K}\n#pragma omp {directive}", OPENMP) == live


def test_the_initialiser_of_a_static_reads_what_a_loop_leaves(tmp_path):
    body = f"{SETS_K} static int first = k; *a = first;"
    assert results_of_first_loop(tmp_path, body, CPLUSPLUS) == ["k"]


def test_a_helper_whose_parameter_list_has_a_side_effect_is_not_inlined(tmp_path):
    text = "static void put(int k, int x[k++]) { x[k] = 1; } void f(int *a) { put(2, a); }"
    assert [each.reason for each in opaques(read(tmp_path, text))] == ["it calls 'put'"]


@pytest.mark.parametrize(("argument", "is_read"), [("a[n]", False), ("a[n] + 1", True)])
def test_an_element_that_is_passed_by_reference_is_not_read_at_the_call(
    tmp_path, argument, is_read
):
    text = f"""
        static int sum(const int &x, int k) {{ int s = 0; while (k--) s += x; return s; }}
        void f(int n, int *a) {{ *a = sum({argument}, *a); }}"""
    kernel = read(tmp_path, text, CPLUSPLUS)
    (loop,) = loops(kernel)
    assert not opaques(kernel) and ("a" in effects(kernel, [loop]).loads) != is_read


@pytest.mark.parametrize(
    ("leaf", "caller"),
    [
        ("static void h0(int *a) { *a += 1; }", "static void h{}(int *a) {{ {}; }}"),
        ("static int h0(int *a) { return *a; }", "static int h{}(int *a) {{ return {}; }}"),
    ],
)
@pytest.mark.long
def test_a_tree_of_calls_that_is_too_large_is_given_up_early(tmp_path, monkeypatch, leaf, caller):
    read_callee, calls = reader.read_callee, []
    monkeypatch.setattr(reader, "read_callee", lambda *a: calls.append(a) or read_callee(*a))
    joint = "+" if "return" in caller else ";"
    helpers = [caller.format(k + 1, joint.join([f"h{k}(a)"] * 12)) for k in range(3)]
    text = " ".join([leaf, *helpers, f"void f(int *a) {{ {'h3(a);' * 12} }}"])
    assert len(opaques(read(tmp_path, text))) == 12
    assert len(calls) < 2 * 12**3  # all of it has 12**4


def test_a_helper_may_take_a_whole_array_for_flat(tmp_path):
    text = """
        static void clear(float *p, int count) { for (int i = 0; i < count; i++) p[i] = 0; }
        void f(int n, float a[4][8]) { clear(&a[0][0], n); }"""
    kernel = read(tmp_path, text)
    assert infer_extents(kernel, Spec(), {"n": 32})["a"].count == 32
    with pytest.raises(OutOfBounds):
        infer_extents(kernel, Spec(), {"n": 33})


@pytest.mark.parametrize(
    ("rest", "live"),
    [
        ("k = 0;", []),
        ("if (*a) break; k = 0;", ["k"]),
        ("if (*a) continue; k = 0;", ["k"]),
        ("if (*a) goto out; k = 0;", ["k"]),
        ("switch (*a) { case 1: k = 0; }", ["k"]),
    ],
)
def test_a_value_leaves_an_unreadable_loop_only_at_its_end_or_by_a_jump(tmp_path, rest, live):
    body = f"""int k = 0;
        while (a[0]--) {{ for (int i = 0; i < n; i++) k = a[i]; {rest} }}
        out: *a = k;"""
    assert results_of_first_loop(tmp_path, body, ("-O2",)) == live


@pytest.mark.parametrize(("scope", "others"), [("dsp", {"::dsp::setup.gain"}), ("", set())])
def test_a_helpers_struct_is_not_taken_for_another_of_its_name(tmp_path, scope, others):
    own = "Setup setup;" if scope else ""
    text = f"""
        struct Setup {{ int gain; }} setup;
        namespace dsp {{ {own} static int gain() {{ return setup.gain; }} }}
        void f(int *a) {{ a[0] = sizeof {scope}::setup + setup.gain + dsp::gain(); }}"""
    kernel = read(tmp_path, text, CPLUSPLUS)
    fields = {each.spelling for each in kernel.scalars.values() if each.storage == "field"}
    assert not opaques(kernel) and fields == {"setup.gain", *others}
