"""A module as C: its headers, and its functions with their attributes."""

import json
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from importlib.resources import files

from itercomp.compiler.codegen.c.expressions import ExpressionPrinter
from itercomp.compiler.codegen.c.names import Identifiers
from itercomp.compiler.codegen.c.statements import INDENT, StatementPrinter
from itercomp.compiler.ir.lowered.statements import (
    DeclStmt,
    ForStmt,
    LoweredNest,
    Module,
    Routine,
    statements_in,
    used_names,
)
from itercomp.compiler.ir.lowered.types import VectorType
from itercomp.core.machine import Dialect

_WIDTH = 100
_OWN_HEADERS = {
    "row": "row_pointers.h",
    "row_pitch": "row_pointers.h",
    "claim_slot": "pool.h",
    "huge_pages": "huge_pages.h",
    "trusts_library": "exponentials.h",
}  # by service
# gcc 12 can take a loop's address for a null pointer, deem the function pure, and drop its call.
HAS_EFFECTS = '__asm__ __volatile__("" : : : "memory");'


@dataclass(frozen=True, slots=True)
class PrintedC:
    text: str
    declared: frozenset[str]  # the identifiers within its functions
    services: frozenset[str]  # those of `ir.lowered.values.SERVICES` that it uses


def print_c(module: Module, dialect: Dialect, reserved: frozenset[str] = frozenset()) -> PrintedC:
    """It declares none of the names in `reserved`."""
    nests = [_NestPrinter(nest, module.section, dialect, reserved) for nest in module.nests]
    texts = [nest.text() for nest in nests]
    services = frozenset(name for nest in nests for name in nest.values.services)
    headers = sorted({header for nest in nests for header in nest.values.headers})
    own = ["support.h", *dict.fromkeys(h for name, h in _OWN_HEADERS.items() if name in services)]
    parts = [
        *(f"#include <{header}>" for header in headers),
        *(files(__package__).joinpath(header).read_text() for header in own),
        *texts,
    ]
    declared = frozenset(name for nest in nests for name in nest.names.declared)
    return PrintedC("\n".join(parts), declared, services)


def _declared_names(routine: Routine) -> Iterator[str]:
    yield from (parameter.variable.name for parameter in routine.parameters)
    for statement in statements_in(routine.body):
        if isinstance(statement, DeclStmt):
            yield statement.variable.name
        elif isinstance(statement, ForStmt):
            yield statement.counter


class _NestPrinter:
    def __init__(
        self, nest: LoweredNest, section: str, dialect: Dialect, reserved: frozenset[str]
    ) -> None:
        self._nest, self._section, self._dialect = nest, section, dialect
        self.names = Identifiers(reserved, (n for r in nest.routines for n in _declared_names(r)))
        self.values = ExpressionPrinter(self.names, nest.routines[-1].name)
        self._statements = StatementPrinter(self.names, self.values, dialect)

    def text(self) -> str:
        *loops, entry = self._nest.routines
        functions = [self._function(routine, has_loops=True) for routine in loops]
        functions.append(
            "/* Returns 0, having changed nothing, where the original loops must run. */"
        )
        functions.append(self._function(entry, has_loops=not loops))
        comment = textwrap.fill(f"/* {self._nest.summary} */", _WIDTH, subsequent_indent="   ")
        typedefs = (
            f"typedef {plain.name} __attribute__((may_alias)) {name};"
            for plain, name in self.values.aliasing_types.items()
        )
        return "\n".join([comment, *typedefs, *functions])

    def _function(self, routine: Routine, has_loops: bool) -> str:
        self.values.vector_types = {}
        variables = [parameter.variable for parameter in routine.parameters]
        # No line may break within a parameter.
        listed = ", ".join(self._statements.declaration(v).replace(" ", "\0") for v in variables)
        header = textwrap.fill(
            f"{routine.name}({listed or 'void'})",
            _WIDTH,
            subsequent_indent=INDENT,
            break_long_words=False,
        ).replace("\0", " ")
        body = self._statements.body(routine.body)
        first = [_typedef(kind, name) for kind, name in self.values.vector_types.items()]
        # Not inlined: `restrict` then holds, and a call that is too small pays for no large frame.
        attributes = ["noinline", "no_instrument_function"]
        attributes += [f"section({json.dumps(self._section)})"] if self._section else []
        if has_loops:
            attributes += _optimiser_options(self.values.vector_types, self._dialect)
            attributes += _target(self.values.vector_types, self._dialect)
            first += [HAS_EFFECTS] * (self._dialect.family == "gcc")
            if self._dialect.must_not_fuse and self._dialect.family == "clang":
                first.insert(0, "#pragma clang fp contract(off)")
            if self._dialect.needs_vzeroupper:
                # Otherwise all SSE code after it may run slowly.
                body = [*body, f"{INDENT}__builtin_ia32_vzeroupper();"]
        else:
            used = used_names(routine.body)
            first += [f"(void){self.names.of(v.name)};" for v in variables if v.name not in used]
        opening = (
            f"static __attribute__(({', '.join(attributes)})) {self.values.type(routine.returns)}"
        )
        return "\n".join([opening, header, "{", *(INDENT + line for line in first), *body, "}\n"])


def _typedef(kind: VectorType, name: str) -> str:
    """The user's arrays promise no more than an element's alignment."""
    layout = f"vector_size({kind.size}), aligned({kind.element.size}), may_alias"
    return f"typedef {kind.element.name} {name} __attribute__(({layout}));"


def _optimiser_options(vectors: Collection[VectorType], dialect: Dialect) -> list[str]:
    """Attributes that keep loops from becoming calls of `memcpy`, and leave them free for vectors.

    They matter with a C library too: the first call of `memcpy` in a process runs the dynamic
    linker, on up to 3 KiB of the caller's stack.
    """
    if dialect.family == "clang":
        return ['no_builtin("memcpy", "memmove", "memset")'] * (dialect.major_version >= 10)
    # Before gcc 12, this attribute drops the options of the command line.
    unfused = ', "fp-contract=off"' if dialect.must_not_fuse else ""
    # gcc 12 can get it wrong where the vectors of one pass overlap those of the next.
    unshared = ', "no-predictive-commoning"' if vectors else ""
    attribute = f'optimize("no-tree-loop-distribute-patterns"{unfused}{unshared})'
    return [attribute] * (dialect.major_version >= 12)


def _target(vectors: Collection[VectorType], dialect: Dialect) -> list[str]:
    options = [*dialect.extensions]
    is_wide = any(kind.size == 64 for kind in vectors)
    is_wide = is_wide and ("__AVX512F__" in dialect.macros or "avx512f" in options)
    # For Intel's processors both prefer 256 bits. gcc then takes a wider minimum lane by lane,
    # and clang splits each vector in two, and spills.
    if is_wide and dialect.family == "gcc" and dialect.major_version >= 8:
        options.append("prefer-vector-width=512")
    width = ["min_vector_width(512)"] if is_wide and dialect.family == "clang" else []
    return [*width, *([f"target({json.dumps(','.join(options))})"] if options else [])]
