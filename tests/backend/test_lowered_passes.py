"""The passes over the lowered IR whose statements stay scalar, each alone."""

from lowered_text import SSE2, assert_pass, assert_unchanged, dialect_with

from itercomp.compiler.codegen.passes.barriers import insert_barriers
from itercomp.compiler.codegen.passes.calls import expand_calls
from itercomp.compiler.codegen.passes.remainders import expand_split_loops
from itercomp.compiler.codegen.passes.threads import outline_threads
from itercomp.compiler.codegen.passes.wrapping import wrap_arithmetic

CALLS = """
    def f(x: pointer(f32), v: pointer(i32)) -> void:
        with copies(block()):
            x[0] = call(f32, "fminf", f32(1.0), x[1])
            v[0] = call(i32, "abs", v[1])
"""


def test_calls_that_only_choose_become_choices_with_the_constant_second():
    expected = """
        with copies(block()):
            x[0] = select(f32, f32(1.0) != f32(1.0), x[1], select(f32, x[1] < f32(1.0), x[1], f32(1.0)))
            v[0] = select(i32, v[1] < i32(0), i32(0) - v[1], v[1])
    """  # noqa: E501
    assert_pass(expand_calls, CALLS, expected)


def test_fmin_stays_a_call_where_a_nan_would_trap_in_a_comparison():
    expected = """
        with copies(block()):
            x[0] = call(f32, "fminf", x[1], f32(1.0))
            v[0] = select(i32, v[1] < i32(0), i32(0) - v[1], v[1])
    """
    assert_pass(expand_calls, CALLS, expected, dialect_with(trapping_math=True))


ROUNDED = """
    def f(s: pointer(f32), d: pointer(f64)) -> void:
        with copies(block()):
            s[0] = f32(f64(s[0]) + d[0]), how(source=[0])
"""


def test_a_rounding_that_is_widened_again_is_hidden_from_old_gcc_alone():
    expected = """
        with copies(block()):
            s[0] = barrier(f32, "x", f32(f64(s[0]) + d[0])), how(source=[0])
    """
    assert_pass(insert_barriers, ROUNDED, expected, SSE2)
    assert_unchanged(insert_barriers, ROUNDED, dialect_with("__x86_64__", version="14.1"))
    assert_unchanged(insert_barriers, ROUNDED, dialect_with("__x86_64__", family="clang"))
    assert_unchanged(insert_barriers, ROUNDED.replace("f64(s[0])", "d[1]"), SSE2)


def test_a_difference_beside_a_sum_of_products_is_hidden_unless_their_arrays_differ():
    complex_product = """
        def f(a: array(pointer(f32)), re: array(pointer(f32)), im: array(pointer(f32))) -> void:
            with copies(block()):
                re[0] = (a[0] * a[2]) - a[1], how(source=[0, 1])
                re[1] = (a[0] * a[3]) + a[1], how(source=[0, 2])
    """
    expected = """
        with copies(block()):
            re[0] = barrier(f32, "x", (a[0] * a[2]) - a[1]), how(source=[0, 1])
            re[1] = (a[0] * a[3]) + a[1], how(source=[0, 2])
    """
    fusing = dialect_with("__x86_64__", "__FMA__")
    assert_pass(insert_barriers, complex_product, expected, fusing)
    assert_unchanged(insert_barriers, complex_product.replace("re[1]", "im[0]"), fusing)


def test_only_a_conversion_under_a_test_is_kept_from_being_hoisted():
    before = """
        def f(x: f32, v: pointer(i32)) -> void:
            with copies(block()):
                v[0] = i32(x), how(where=v[1])
                v[2] = i32(x)
    """
    expected = """
        with copies(block()):
            v[0] = i32(barrier(f32, "m", x)), how(where=v[1])
            v[2] = i32(x)
    """
    assert_pass(insert_barriers, before, expected, dialect_with(trapping_math=True))


def test_a_sum_wraps_only_if_its_order_has_changed():
    before = """
        def f(v: pointer(i32)) -> void:
            with copies(block()):
                v[0] = v[0] + (v[1] * v[2]), how(order="changed")
                v[3] = v[3] + (v[1] * v[2]), how(order="free")
    """
    expected = """
        with copies(block()):
            v[0] = i32(u32(v[0]) + u32(v[1] * v[2])), how(order="changed")
            v[3] = v[3] + (v[1] * v[2]), how(order="free")
    """
    assert_pass(wrap_arithmetic, before, expected)


def test_all_arithmetic_wraps_on_vectors_that_compute_both_arms():
    before = """
        def f(i: index, v: pointer(i32)) -> void:
            with copies(block(jams=[["i", 1]], vector="i", lanes=4)):
                v[i] = select(i32, v[i] < 9, -(v[i] * 3), v[i])
    """
    expected = """
        with copies(block(jams=[["i", 1]], vector="i", lanes=4)):
            v[i] = select(i32, v[i] < i32(9), i32(u32(i32(0)) - (u32(v[i]) * u32(i32(3)))), v[i])
    """
    assert_pass(wrap_arithmetic, before, expected)
    assert_unchanged(wrap_arithmetic, before.replace(', vector="i", lanes=4', ""))


def test_a_parallel_body_gets_a_function_with_what_it_uses_and_its_own_part_of_a_buffer():
    before = """
        def f(n: index, x: pointer(f32), y: pointer(f32), b: buffer(pointer(f32))) -> void:
            for t in range(0, n, parallel=parallel(2, "static", private=[["b", 64]])):
                b[0] = x[t]
    """
    expected = """
        def f_part0(x: pointer(f32), t: index, b: buffer(pointer(f32))) -> void:
            b[0] = x[t]
        def f(n: index, x: pointer(f32), y: pointer(f32), b: buffer(pointer(f32))) -> void:
            for t in range(0, n, parallel=parallel(2, "static", private=[["b", 64]])):
                invoke(void, "f_part0", x, t, b + (thread_number() * 64))
    """
    assert_pass(outline_threads, before, expected)


def test_the_parts_of_a_split_loop_move_one_counter_along():
    before = """
        def f(n: index, x: pointer(index)) -> void:
            with split("i", 1, n):
                with part("whole", 8, unroll=2):
                    x[0] = i
                with part("shifted", 8):
                    x[1] = first_lane#0
                with part("whole", 1):
                    x[2] = i
    """
    expected = """
        with scope():
            i_end#1: const(index) = n
            i: index = 1
            with repeat({i + 8} <= i_end#1, counter="i", step=8, unroll=2):
                x[0] = i
            if (i < i_end#1) and ({i_end#1 - 8} >= 1):
                done#2: const(index) = {i + 8} - i_end#1
                i = {i_end#1 - 8}
                first_lane#0: const(index) = done#2
                end_lane#0: const(index) = 8
                x[1] = first_lane#0
                i = i_end#1
            with repeat(i < i_end#1, counter="i", step=1):
                x[2] = i
    """
    assert_pass(expand_split_loops, before, expected)


def test_an_overlapped_vector_goes_around_the_parts_within_it():
    before = """
        def f(n: index, x: pointer(index)) -> void:
            with split("i", 0, n):
                with part("overlapped", 4):
                    x[0] = i
                    with part("all_but_last", 4):
                        x[1] = i
                with part("whole", 1):
                    x[2] = i
    """
    expected = """
        with scope():
            i_end#1: const(index) = n
            i: index = 0
            if {i + 4} <= i_end#1:
                i = {i_end#1 - 4}
                x[0] = i
                i = 0
                with repeat({i + 4} < i_end#1, counter="i", step=4):
                    x[1] = i
                i = {i_end#1 - 4}
            else:
                with repeat(i < i_end#1, counter="i", step=1):
                    x[2] = i
    """
    assert_pass(expand_split_loops, before, expected)


def test_off_its_grid_a_loop_takes_the_first_part_that_starts_on_it():
    before = """
        def f(m: index, n: index, tile: index, x: pointer(index)) -> void:
            with split("i", m, n, grid="tile"):
                with part("whole", 8):
                    x[0] = i
                with part("whole", 1):
                    x[1] = i
    """
    expected = """
        with scope():
            i_end#1: const(index) = n
            i: index = m
            i_first#2: const(index) = i
            with repeat((i_first#2 < i_end#1) and (i < i_end#1)):
                if ((i >= i_first#2) and ({i + 8} <= i_end#1)) and (({i - tile} % 8) == 0):
                    x[0] = i
                    i = {i + 8}
                else:
                    x[1] = i
                    i = {i + 1}
    """
    assert_pass(expand_split_loops, before, expected)
