"""Bytes that are looked up by shuffles, and bytes that are stored from a list of changes."""

import subprocess

import pytest
from differential import Setup, compare, simd_flags

pytestmark = pytest.mark.skipif(len(simd_flags()) < 2, reason="needs AVX2")

LOOK_UP = """
void kernel(int n, int m, int ld, const uint8_t *a, const uint8_t *b, uint8_t *c)
{{
    {0} table[{1}];
    for (int i = 0; i < {1}; i++) {{ table[i] = i * 77 + (i >> 3); __asm__(""); }}
    for (int x = 0; x < 9 * n; x++) {{ {2} }}
}}
"""
_ON_32_LANES = {"VECTOR": "x", "VECTOR_BYTES": 32, "JAM_X": 2, "UNROLL": 1}


@pytest.mark.long_except("whole")
@pytest.mark.parametrize(
    ("kind", "length", "body", "compiler"),
    [
        ("uint8_t", 256, "c[x] = table[c[x]];", "gcc"),
        ("uint8_t", 203, "c[x] = table[a[x] & 202];", "gcc"),
        ("char", 17, "c[x] = table[a[x] >> 4];", "clang"),
        ("int8_t", 300, "c[x] = table[40 + (a[x] & 63)];", "gcc"),
        ("uint8_t", 256, "c[x] = table[table[a[x]]];", "clang"),
    ],
    ids=["whole", "ragged", "one shuffle", "a part", "twice"],
)
def test_a_declared_table_of_bytes_is_shuffled(tmp_path, kind, length, body, compiler):
    setup = Setup(compiler, ("-mavx2",), near=_ON_32_LANES, optimised=compiler == "clang")
    result = compare(LOOK_UP.format(kind, length, body), tmp_path, setup)
    assert result.ran and "pshufb" in result.sources[0]


def test_a_table_of_unknown_length_is_read_only_where_the_source_reads_it(tmp_path):
    text = LOOK_UP.format("uint8_t", 4, "c[x] = b[a[x]]; (void)table;")
    result = compare(text, tmp_path, Setup(flags=("-mavx2",), near=_ON_32_LANES))
    assert result.ran and "pshufb" not in result.sources[0]


UPDATE = """
void kernel(int n, int m, int ld, const uint8_t *a, {0} *b, {0} *c)
{{
    for (int x = 0; x < 20 * n; x++) {{ {1} }}
}}
"""
_IN_REGISTERS = {"VECTOR": "x", "VECTOR_BYTES": 32, "JAM_X": 4, "UNROLL": 1}


@pytest.mark.long_except("some")
@pytest.mark.parametrize(
    ("kind", "body", "compiler"),
    [
        ("uint8_t", "if (c[x] > a[x]) c[x] = MIN(c[x] * m / 8 + a[x], 255);", "gcc"),
        ("int8_t", "if (c[x] != a[x]) c[x] += 1 + (a[x] & 1);", "clang"),
        ("uint8_t", "if (c[x] == 77) c[x] = 0; if (c[x] == a[x]) c[x] = 1;", "gcc"),
    ],
    ids=["some", "nearly all", "few"],
)
def test_changed_bytes_are_stored_from_a_list(tmp_path, kind, body, compiler):
    setup = Setup(compiler, ("-mavx2",), near=_IN_REGISTERS, optimised=compiler == "clang")
    result = compare(UPDATE.format(kind, body), tmp_path, setup)
    assert result.ran and "set_bits" in result.sources[0]


# Two threads may each own some bytes of one register, so a store is seen only by tracing it.
WATCHED = """
#include <stdlib.h>
int rows, rewritten; double total;
static uint8_t a[2000], before[2000], c[2000];
__attribute__((no_sanitize_thread)) void __tsan_write_range(uint8_t *p, long size)
{
    for (; size--; p++)
        if ((uintptr_t)p - (uintptr_t)c < 2000 && before[p - c] <= a[p - c]) abort();
}
#define HOOK(n) __attribute__((no_sanitize_thread)) \\
    void __tsan_write##n(uint8_t *p) { __tsan_write_range(p, n); }
HOOK(1) HOOK(2) HOOK(4) HOOK(8) HOOK(16)
__attribute__((no_sanitize_thread)) int main(void)
{
    for (int i = 0; i < 2000; i++) a[i] = rand() % (i / 8 + 1), before[i] = c[i] = rand() % 256;
    kernel(100, 0, 0, a, a, c);
    return !rewritten;
}
"""


@pytest.mark.long
def test_a_list_stores_no_byte_that_the_source_does_not(tmp_path):
    text = UPDATE.format("uint8_t", "if (c[x] > a[x]) c[x] = (c[x] + a[x]) / 3;")
    (code,) = compare(text, tmp_path, Setup(flags=("-mavx2",), near=_IN_REGISTERS)).sources
    assert "set_bits" in code
    (tmp_path / "watched.c").write_text(code + WATCHED)
    others = ("init", "func_entry", "func_exit", "read_range", *(f"read{2**n}" for n in range(5)))
    (tmp_path / "idle.c").write_text("".join(f"void __tsan_{n}(void) {{}}\n" for n in others))
    traced = ["gcc", "-mavx2", "-fsanitize=thread", "-c", "watched.c"]
    for command in (traced, ["gcc", "watched.o", "idle.c"], ["./a.out"]):
        subprocess.run(command, cwd=tmp_path, check=True)
