"""Text that goes into a user's file, whose own bytes, file name and line numbers all stay."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from itercomp.compiler.codegen.line_numbers import resumption
from itercomp.compiler.codegen.size_test import with_size_test
from itercomp.compiler.codegen.skipping import before_body, before_loop
from itercomp.compiler.codegen.tables import NamedCopies, definitions, guards, spelt_out
from itercomp.compiler.codegen.warnings import quiet_call, quiet_helpers, quiet_test, used
from itercomp.compiler.ir.filters import as_filter, filter_number
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import SourceLoop, Span, loops_in
from itercomp.core.c_text import line_directive
from itercomp.core.variant import Replacement, Rewrite

# Helpers use these as macros. Any other, such as the user's `noinline`, would spoil their words.
_NEEDED_MACRO = re.compile(r"_[A-Z_]|ITERCOMP_|errno$")

Insertion = tuple[int, str]


@dataclass(frozen=True, slots=True)
class SourceText:
    path: Path
    text: bytes

    def whole(self, insertions: Iterable[Insertion]) -> bytes:
        start = len(codecs.BOM_UTF8) if self.text.startswith(codecs.BOM_UTF8) else 0
        return line_directive(1, self.path) + self._joined(Span(start, len(self.text)), insertions)

    def part(self, span: Span, insertions: Iterable[Insertion]) -> str:
        return self.resume(span.start) + _decoded(self._joined(span, insertions))

    def resume(self, offset: int) -> str:
        return "\n" + _decoded(resumption(self.text[:offset], self.path))

    def indent(self, offset: int) -> str:
        """White space that puts what follows `offset` back in its column."""
        before = self.text[self.text.rfind(b"\n", 0, offset) + 1 : offset]
        return "".join("\t" if byte == ord("\t") else " " for byte in before)

    def _joined(self, span: Span, insertions: Iterable[Insertion]) -> bytes:
        parts, done = [], span.start
        for offset, inserted in sorted(insertions, key=lambda insertion: insertion[0]):
            parts += [self.text[done:offset], inserted.encode(errors="surrogateescape")]
            done = max(done, offset)
        return b"".join([*parts, self.text[done : span.end]])


def heading(kernel: Kernel) -> str:
    return "\n" + _decoded(line_directive(1, Path(f"<itercomp {kernel.function}>")))


def before_function(source: SourceText, kernel: Kernel, helpers: str) -> Insertion:
    """At file scope."""
    before = kernel.span.start if kernel.outermost_scope is None else kernel.outermost_scope
    words = frozenset(name for name in kernel.macros if not _NEEDED_MACRO.match(name))
    quiet = quiet_helpers(unexpanded(helpers, words) + "\n")
    return before, heading(kernel) + quiet + source.resume(before)


def around_loops(source: SourceText, kernel: Kernel, rewrite: Rewrite) -> Iterator[Insertion]:
    """for (...) ...;    ->    { if (helper(...)) {} else { for (...) ...; } }"""
    for name, padding in rewrite.paddings.items():
        length = kernel.arrays[name].row_length
        assert length is not None
        yield length.start, "("
        yield length.end, f") + {padding}"

    spans = {loop.number: loop.span for loop in loops_in(kernel.body)}
    head = source.text[kernel.span.start : kernel.span.end].partition(b"{")[0].decode("latin-1")
    filtered = {filter_number(kernel, loop): loop for loop in loops_in(kernel.body)}

    def place(own: Replacement) -> tuple[int, int]:
        """A loop may start where the one before it ends, and that must be closed first."""
        return (filtered[own.first].number, 0) if own.first in filtered else (own.first, -own.last)

    for replacement in sorted(rewrite.replacements, key=place):
        call = with_size_test(spelt_out(replacement.call, kernel), rewrite.least_sizes, kernel)
        if replacement.first in filtered:
            yield from _within_filter(source, kernel, filtered[replacement.first], call)
            continue
        first, last = spans[replacement.first], spans[replacement.last]
        assert first is not None and last is not None
        # Under a `!`, clang could not see that each way sets the counters that are read later.
        test = f"if ({_in_one_instance(call, kernel)}) {{}} else {{"
        opening = "{ " + quiet_call(unexpanded(test, kernel.macros), head)
        yield first.start, opening + source.resume(first.start) + source.indent(first.start)
        yield last.end, " } }"


def with_tables(
    source: SourceText, copies: NamedCopies, insertions: Iterable[Insertion]
) -> list[Insertion]:
    """A writer's guard encloses the other insertions, and so the calls of the writer's copies."""
    if not copies:
        return list(insertions)
    title = _decoded(line_directive(1, Path("<itercomp tables>")))
    guarded = guards(copies).items()
    return [
        (0, title + definitions(copies) + source.resume(0)),
        *((body.start, f"{guard}{{{source.resume(body.start)}") for body, guard in guarded),
        *insertions,
        *((body.end, "}") for body, _ in guarded),
    ]


def _within_filter(
    source: SourceText, kernel: Kernel, loop: SourceLoop, call: str
) -> Iterator[Insertion]:
    """Nothing, if the start of the loop's body has since moved into a macro."""
    if not (loop.span and (found := as_filter(kernel, loop))):
        return
    texts = before_loop(found), before_body(found, kernel, call)
    for offset, text in zip((loop.span.start, found.header.end), texts, strict=True):
        quiet = quiet_test(unexpanded(text, kernel.macros))
        yield offset, quiet + source.resume(offset) + source.indent(offset)
    yield loop.span.end, " } }"


def _in_one_instance(call: str, kernel: Kernel) -> str:
    """A template's other instances do not compile the call."""
    if not kernel.instance:
        return call
    tried = f"if constexpr ({kernel.instance}) itercomp_ran = ({call});"
    return f"__extension__ ({{ bool itercomp_ran = false; {tried} itercomp_ran; }})"


def unexpanded(code: str, macros: frozenset[str]) -> str:
    """Our names have been through the preprocessor: `#define gain s.gain` must not act again."""
    for name in sorted(macros.intersection(re.findall(r"[\w$]+", code))):
        hidden = f'#pragma push_macro("{name}")\n#undef {name}\n{code}\n#pragma pop_macro("{name}")'
        code = f"\n{used(name)}{hidden}"
    return code


def _decoded(text: bytes) -> str:
    return text.decode(errors="surrogateescape")
