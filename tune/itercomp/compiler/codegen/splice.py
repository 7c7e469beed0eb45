"""The generated copy of a user's source file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from itercomp.compiler.codegen.copies import Copier
from itercomp.compiler.codegen.dispatch import with_suffix
from itercomp.compiler.codegen.insertions import (
    Insertion,
    SourceText,
    around_loops,
    before_function,
    with_tables,
)
from itercomp.compiler.codegen.tables import NamedCopies, copies_of, has_its_tables
from itercomp.compiler.ir.kernel import Kernel
from itercomp.core.variant import Rewrite


def still_fits(kernel: Kernel, rewrite: Rewrite | None) -> bool:
    """Whether a stored rewrite can be spliced. It rests on more of the file than its key has."""
    if rewrite is None:
        return True
    if rewrite.copies and (kernel.outline is None or kernel.outline.no_copy):
        return False
    return kernel.reserved.isdisjoint(rewrite.names) and has_its_tables(kernel, rewrite)


def splice(
    source: Path, rewrites: Sequence[tuple[Kernel, Rewrite]], text: bytes | None = None
) -> bytes:
    """Put each rewrite's helpers before its function, and its calls before the loops.

        for (...) ...;    ->    { if (helper(...)) {} else { for (...) ...; } }

    The user's bytes stay as they are, and keep their file name and line numbers. `text` is the
    source as the kernels were read from it, in case it has been saved since.
    """
    file = SourceText(source, source.read_bytes() if text is None else text)
    insertions: list[Insertion] = []
    tables: NamedCopies = {}
    for index, (kernel, rewrite) in enumerate(rewrites):
        # C++ has several functions of one name.
        count = sum(other.function == kernel.function for other, _ in rewrites[:index])
        own = with_suffix(rewrite, f"overload{count}") if count else rewrite
        insertions += _insertions(file, kernel, own)
        tables |= copies_of(kernel, [rewrite])
    return file.whole(with_tables(file, tables, insertions))


def _insertions(source: SourceText, kernel: Kernel, rewrite: Rewrite) -> Iterator[Insertion]:
    if not rewrite.copies:
        yield before_function(source, kernel, rewrite.helpers)
        yield from around_loops(source, kernel, rewrite)
        return
    copier = Copier(source, kernel)
    copies = copier.usable(rewrite.copies)
    functions = [copier.function(f"copy{n}", rewrite, copy) for n, copy in enumerate(copies, 1)]
    tests = [copier.test(copy) for copy in copies]
    opening, *closing = copier.detour(list(zip(tests, functions, strict=True)))
    yield before_function(source, kernel, rewrite.helpers + copier.prelude(functions))
    yield opening
    yield from around_loops(source, kernel, rewrite)
    yield from closing
