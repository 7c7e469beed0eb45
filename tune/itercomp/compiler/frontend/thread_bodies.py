"""The blocks of a function that OpenMP's threads run, where a block may be written twice."""

import re
from collections.abc import Iterator, Sequence

from itercomp.compiler.frontend.definitions import Definition
from itercomp.compiler.frontend.marks import directives
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.ir.outline import ThreadBody

_SHARES_LOOP = re.compile(r"omp (parallel )?for\b(?!.*\b(collapse|ordered|inscan)\b)")
# Threads need not agree on which of two such directives they meet.
_HARMLESS = re.compile(r"omp (simd|atomic|critical)|(GCC|clang) |unroll")


def thread_bodies(
    definition: Definition, integers: Sequence[str], unit: Unit
) -> Iterator[ThreadBody]:
    """Those of worksharing loops. None of them holds another."""
    pragmas = _pragmas_in(definition.body, unit)
    if "_OPENMP" not in unit.dialect.macros or not any(map(_SHARES_LOOP.match, pragmas)):
        return
    if any(re.search(r"\bdefault ?\( ?(?!shared)", text) for text in pragmas):
        return
    nodes = list(definition.body.walk())
    # These may mean another variable there, or one without a value.
    taken = {node.name for node in nodes if node.kind in ("variable", "parameter")}
    clauses = re.findall(r"(?:\b|last)(?:private|reduction|linear) ?\((.*?)\)", " ".join(pragmas))
    taken.update(re.findall(r"\w+", " ".join(clauses)))
    readable = tuple(
        spelling
        for spelling in integers
        if "->" not in spelling.removeprefix("this->") and spelling.partition(".")[0] not in taken
    )
    for loop in (node for node in nodes if node.kind == "for"):
        block, before = loop.children[-1], unit.positions.pragmas_before(loop.start)
        is_own = not any(
            node.kind in ("lambda", "struct") and definition.body.contains(node)
            for node in loop.ancestors()
        )
        if is_own and block.kind == "block" and any(_SHARES_LOOP.match(text) for _, text in before):
            span = unit.positions.within_braces(block.start, block.end)
            if span and _can_repeat(block, unit.file.source[span.start : span.end], unit):
                yield ThreadBody(span, readable)


def _can_repeat(block: Node, written: str, unit: Unit) -> bool:
    return (
        all(map(_HARMLESS.match, _pragmas_in(block, unit)))
        and not any(node.kind == "label" for node in block.walk())
        and not any(words[:1] in (["define"], ["undef"]) for _, words in directives(written))
    )


def _pragmas_in(block: Node, unit: Unit) -> list[str]:
    return [text for offset, text in unit.file.pragmas if block.start < offset < block.end]
