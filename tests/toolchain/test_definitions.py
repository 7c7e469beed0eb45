"""What a file offers to the linker is read from its text."""

import pytest

from itercomp.toolchain.definitions import defined_names


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("float *\nmake(int n) { return 0; }", "make"),
        ('__attribute__((section(".x;{"))) void fast(void) {}', "fast"),
        ("const int table[2] = {1, 2};", "table"),
        ("int first, second;", "second"),
        ("struct state { int n; } shared;", "shared"),
        ("void (*hook)(int);", "hook"),
        ('extern "C" { namespace a::b { int inner() { return 1; } } }', "inner"),
        ("Image::Image(int n) : side(n) {}", "Image"),
        ("Image &Image::operator=(const Image &) { return *this; }", "Image"),
    ],
)
def test_a_definition_is_found(code, name):
    assert name in defined_names(code)


@pytest.mark.parametrize(
    "code",
    [
        "int used(void);",
        "extern int used;",
        "static int used(void) { return 1; }",
        "int other(void) { if (used()) { return used(); } return 0; }",
        "#define CALL used() {",
    ],
)
def test_a_use_is_none(code):
    assert "used" not in defined_names(code)
