"""The transposed copies of tables in a user's file, and the guards that keep them true.

                                      static struct { float elements[...]; unsigned state; } copy;
    void init(void) { BODY }    ->    void init(void) { OPEN(copy); { BODY } CLOSE(copy); }
    ... helper(t) ...                 ... (IS_FRESH(copy) || fill(copy, t)) && helper(copy) ...

`CLOSE` is a cleanup, which runs on each way out. After a `longjmp` the table stays open, and the
original loops serve all calls.
"""

import re
from collections.abc import Iterable, Sequence
from importlib.resources import files

from itercomp.compiler.codegen.warnings import quiet_helpers, quiet_test
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Span
from itercomp.compiler.ir.tables import STAND_IN, TransposedCopy
from itercomp.core.variant import Rewrite

# A statement for code after the file that stores to the tables itself, as our harness does.
FORGET_TABLES = "ITERCOMP_FORGET_TABLES"

_COPY = """\
/* {table}, transposed. */
static struct {{ {element} elements_[{length}]; unsigned state_; }} {name}
    __attribute__((__aligned__(64)));
static __attribute__((__noinline__, __no_instrument_function__)) int
{name}_fill(const void *table_)
{{
    long row_, column_;
    if (!itercomp_begin_fill(&{name}.state_)) return 0;
    for (column_ = 0; column_ < {columns}; column_++)
        for (row_ = 0; row_ < {rows}; row_++)
            {name}.elements_[column_ * {pitch} + row_] =
                ((const {element} *)table_)[row_ * {columns} + column_];
    itercomp_end_fill(&{name}.state_);
    return 1;
}}
"""

NamedCopies = dict[str, TransposedCopy]


def copies_of(kernel: Kernel, rewrites: Iterable[Rewrite]) -> NamedCopies:
    calls = (replacement.call for rewrite in rewrites for replacement in rewrite.replacements)
    return dict(_named(kernel, found) for call in calls for found in STAND_IN.finditer(call))


def has_its_tables(kernel: Kernel, rewrite: Rewrite) -> bool:
    """False once an edit to another function has let a table's address out of sight."""
    return all(copy.array.table for copy in copies_of(kernel, [rewrite]).values())


def spelt_out(call: str, kernel: Kernel) -> str:
    def spelling(found: re.Match[str]) -> str:
        name, copy = _named(kernel, found)
        if found[1] == "TRANSPOSED":
            return f"{name}.elements_"
        return f"(itercomp_is_fresh(&{name}.state_) || {name}_fill({copy.array.spelling}))"

    return STAND_IN.sub(spelling, call)


def _named(kernel: Kernel, stand_in: re.Match[str]) -> tuple[str, TransposedCopy]:
    """The function's place tells overloads apart."""
    copy = TransposedCopy(kernel.arrays[stand_in[2]], int(stand_in[3]))
    return f"itercomp_table{kernel.span.start}_{copy.array.name}_by{copy.columns}", copy


def definitions(copies: NamedCopies) -> str:
    """For the top of the file."""
    texts = [files(__package__).joinpath("tables.h").read_text()]
    texts += (
        _COPY.format(
            name=name,
            table=copy.array.name,
            element=copy.array.element.name,
            length=copy.columns * copy.pitch,
            rows=copy.rows,
            columns=copy.columns,
            pitch=copy.pitch,
        )
        for name, copy in copies.items()
    )
    if changing := [name for name, copy in copies.items() if _writers(copy) is not None]:
        forgetting = ", ".join(f"{name}.state_ = 0" for name in changing)
        texts.append(f"#undef {FORGET_TABLES}\n#define {FORGET_TABLES} ({forgetting})\n")
    return quiet_helpers("".join(texts))


def guards(copies: NamedCopies) -> dict[Span, str]:
    """The declarations that go first in the body of each writer."""
    found: dict[Span, str] = {}
    for name, copy in copies.items():
        cleanup = "__attribute__((__cleanup__(itercomp_close_table), __unused__))"
        guard = f"unsigned *{name}_open {cleanup} =\n    itercomp_open_table(&{name}.state_);\n"
        for body in _writers(copy) or ():
            found[body] = found.get(body, "") + guard
    return {body: quiet_test(text) for body, text in found.items()}


def _writers(copy: TransposedCopy) -> Sequence[Span] | None:
    """None for a constant."""
    assert copy.array.table
    return None if copy.array.table.is_const else copy.array.table.writers
