"""Runs a pass over the lowered IR, from text to text, for a compiler that need not be there."""

from dataclasses import replace
from textwrap import dedent

from itercomp.compiler.ir.lowered.checker import check
from itercomp.compiler.ir.lowered.parser import parse
from itercomp.compiler.ir.lowered.printer import show
from itercomp.core.machine import Dialect
from itercomp.core.semantics import Semantics


def dialect_with(*macros, family="gcc", version="12.2", trapping_math=False):
    defined = dict.fromkeys(("__STDC_VERSION__", *macros), "1")
    plain = Dialect(family, version, "x86_64-linux-gnu", defined, 16, 16, 8, False, False, False)
    return replace(plain, semantics=Semantics(trapping_math=trapping_math))


PLAIN = dialect_with()
SSE2 = dialect_with("__x86_64__", "__SSE2__")


def assert_pass(run, before, after, dialect=PLAIN):
    """The IR is well formed before and after. `after` is the body, or the whole from `def` on."""
    check(module := parse(before))
    check(result := run(module, dialect))
    expected, text = dedent(after).strip("\n"), show(result).strip("\n")
    text = text if expected.startswith("def") else dedent(text.partition("\n")[2])
    assert text == expected, f"the pass gave\n{text}"


def assert_unchanged(run, text, dialect=PLAIN):
    check(module := parse(text))
    assert run(module, dialect) == module
