"""The generated copy of a user's source file."""

import codecs
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from itercomp.compiler.codegen.line_numbers import resumption
from itercomp.compiler.codegen.size_test import with_size_test
from itercomp.compiler.codegen.warnings import quiet_call, quiet_helpers, used
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import loops_in
from itercomp.core.c_text import line_directive
from itercomp.core.variant import Rewrite

# Helpers use these as macros. Any other, such as the user's `noinline`, would spoil their words.
_NEEDED_MACRO = re.compile(r"_[A-Z_]|ITERCOMP_|errno$")


def splice(
    source: Path, rewrites: Sequence[tuple[Kernel, Rewrite]], text: bytes | None = None
) -> bytes:
    """Put each rewrite's helpers before its function, and its calls before the loops.

        for (...) ...;    ->    { if (helper(...)) {} else { for (...) ...; } }

    The user's bytes stay as they are, and keep their file name and line numbers. `text` is the
    source as the kernels were read from it, in case it has been saved since.
    """
    text = source.read_bytes() if text is None else text
    insertions = sorted(
        (insertion for pair in rewrites for insertion in _insertions(source, text, *pair)),
        key=lambda insertion: insertion[0],
    )
    parts = [line_directive(1, source)]
    done = len(codecs.BOM_UTF8) if text.startswith(codecs.BOM_UTF8) else 0
    for offset, inserted in insertions:
        parts += [text[done:offset], inserted]
        done = max(done, offset)
    return b"".join([*parts, text[done:]])


def _insertions(
    source: Path, text: bytes, kernel: Kernel, rewrite: Rewrite
) -> Iterator[tuple[int, bytes]]:
    def resume(offset: int) -> bytes:
        return b"\n" + resumption(text[:offset], source)

    heading = line_directive(1, Path(f"<itercomp {kernel.function}>"))
    before = kernel.span.start if kernel.outermost_scope is None else kernel.outermost_scope
    words = frozenset(name for name in kernel.macros if not _NEEDED_MACRO.match(name))
    helpers = quiet_helpers(_unexpanded(rewrite.helpers, words) + "\n")
    yield before, b"\n" + heading + helpers.encode() + resume(before)

    for name, padding in rewrite.paddings.items():
        length = kernel.arrays[name].row_length
        assert length is not None
        yield length.start, b"("
        yield length.end, b") + %d" % padding

    spans = {loop.number: loop.span for loop in loops_in(kernel.body)}
    head = text[kernel.span.start : kernel.span.end].partition(b"{")[0].decode("latin-1")
    for replacement in sorted(rewrite.replacements, key=lambda own: (own.first, -own.last)):
        first, last = spans[replacement.first], spans[replacement.last]
        assert first is not None and last is not None
        # Under a `!`, clang could not see that each way sets the counters that are read later.
        test = f"if ({with_size_test(replacement.call, rewrite.least_sizes, kernel)}) {{}} else {{"
        opening = "{ " + quiet_call(_unexpanded(test, kernel.macros), head)
        yield first.start, opening.encode() + resume(first.start) + _indent(text, first.start)
        yield last.end, b" } }"


def _unexpanded(code: str, macros: frozenset[str]) -> str:
    """Our names have been through the preprocessor: `#define gain s.gain` must not act again."""
    for name in sorted(macros.intersection(re.findall(r"[\w$]+", code))):
        hidden = f'#pragma push_macro("{name}")\n#undef {name}\n{code}\n#pragma pop_macro("{name}")'
        code = f"\n{used(name)}{hidden}"
    return code


def _indent(text: bytes, offset: int) -> bytes:
    """White space that puts what follows `offset` back in its column."""
    before = text[text.rfind(b"\n", 0, offset) + 1 : offset]
    return bytes(byte if byte == ord("\t") else ord(" ") for byte in before)
