"""The lowered IR's checker, its text, and its C."""

from textwrap import dedent

import pytest
from lowered_text import PLAIN, dialect_with

from itercomp.compiler.codegen.c.printer import print_c
from itercomp.compiler.ir.checking import InvalidIr
from itercomp.compiler.ir.lowered.checker import check
from itercomp.compiler.ir.lowered.parser import parse
from itercomp.compiler.ir.lowered.printer import show

HEAD = "def f(n: index, x: pointer(f32, const), y: pointer(f32), v: f32x4, k: i32) -> void:\n"


def with_body(*lines):
    return parse(HEAD + "".join(f"    {line}\n" for line in lines))


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["y[i] = x[0]"], "i is not declared"),
        (["for i in range(0, n):", "    pass", "y[i] = x[0]"], "i is not declared"),
        (["y[j] = x[0]", "j: index = 0"], "j is not declared"),
        (["y[k] = x[0]"], "k is no index"),
        (["t: f32 = x[0]", "t: f32 = x[1]"], "declared twice"),
        (["t: const(f32) = x[0]", "t = x[1]"], "cannot assign"),
        (["x[0] = y[0]"], "cannot assign"),
        (["y[0] = k"], "i32 stands where f32 must"),
        (["y[0:f32x8] = v"], "f32x4 stands where f32x8 must"),
        (["y[0:i32x4] = i32x4(v)"], "not of its array's type"),
        (["y[0] = x[0] + k"], "wrong types or lanes"),
        (["y[0:f32x8] = v + x[0:f32x8]"], "wrong types or lanes"),
        (["y[0:f32x8] = f32x8(v)"], "wrong types or lanes"),
        (["y[0:f32x2] = bitcast(f32x2, v)"], "wrong types or lanes"),
        (["y[0:f32x2] = shuffle(f32x2, v, 0, 4)"], "wrong types or lanes"),
        (['t: i32x4 = instruction(i32x4, "pmaddwd128", v, v)'], "wrong types or lanes"),
        (['invoke(void, "g")'], "wrong types or lanes"),
        (["if v < v:", "    pass"], "a condition is a vector"),
        (['with part("whole", 4):', "    pass"], "outside a split loop"),
        (["return k"], "i32 stands where void must"),
    ],
)
def test_the_checker_finds(lines, fault):
    with pytest.raises(InvalidIr, match=fault):
        check(with_body(*lines))


def test_text_is_read_back_as_it_was_printed():
    text = """\
        section(".fast")
        nest("a#1 @ b")
        def f(`in`: array(pointer(s64_long, const, may_alias)), n$: index, b: pointer(i32)) -> i32:
            t@1: f64 = f64("-inf")
            pool: static(byte[64])
            for j@tile in range({-n$}, min(n$, 7), step=8):
                b[panel({n$ - j@tile}, 8, 64, aligned=True) + 1:i32:i16] = i32({3}), how(if_changed=True)
            if not (t@1 < f64(-0.0)):
                comment("never")
            else:
                errno[()] = i32(`in`[{n$ + 1} * n$])
            return i32(1)
    """  # noqa: E501
    check(module := parse(text))
    assert show(module) == dedent(text)


def test_text_that_is_no_lowered_ir_is_refused_with_its_line():
    with pytest.raises(SyntaxError, match="line 3 is not lowered IR: while n"):
        with_body("pass", "while n: pass")


def c_body(module, dialect=PLAIN, reserved=frozenset()):
    check(module)
    text = print_c(module, dialect, reserved).text
    return dedent(text[text.rindex("\n{\n") + 3 :].removesuffix("}\n"))


def test_c_has_the_parentheses_that_it_needs_and_those_that_compilers_suggest():
    module = with_body(
        "a: i32 = (k - (k + k)) * -k",
        "b: i32 = ((k << 1) & k) | (k * k + k)",
        "c: i32 = (k < k and k) or not k",
        "d: f32 = lane(f32, v + v, 1) - f32(n - {n + 1})",
    )
    assert c_body(module).splitlines()[-4:] == [
        "int a = (k - (k + k)) * (-k);",
        "int b = ((k << 1) & k) | (k * k + k);",
        "int c = (k < k && k) || (!k);",
        "float d = (v + v)[1] - (float)(n - (n + 1));",
    ]


def test_temporaries_are_numbered_within_their_scope_and_avoid_the_users_names():
    module = with_body(
        "if k:", "    t#7: f32 = x[0]", "else:", "    t#8: f32 = x[1]", "    t#9: f32 = t#8"
    )
    expected = """\
        if (k_) {
            float t1 = x[0];
        } else {
            float t1 = x[1];
            float t2 = t1;
        }
    """
    assert c_body(module, reserved=frozenset({"t0", "k"})).endswith(dedent(expected))


def test_c89_declares_a_counter_before_its_loop():
    module = with_body("for i in range(0, n):", "    y[i] = x[i]", "y[0] = x[0]")
    c89 = dialect_with()
    del c89.macros["__STDC_VERSION__"]
    assert "{\n    long i;\n    for (i = 0; i < n; i++) {" in c_body(module, c89)
    assert "for (long i = 0; i < n; i++) {" in c_body(module)
