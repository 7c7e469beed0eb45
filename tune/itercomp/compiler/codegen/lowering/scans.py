"""The loops with which a guard finds the least and the greatest index of a gather."""

from itercomp.compiler.codegen.lowering.bounds import guarded, range_of
from itercomp.compiler.codegen.lowering.expressions import Known, lower_value
from itercomp.compiler.codegen.memory import in_array
from itercomp.compiler.ir.expressions import Expression, Reference
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    DeclStmt,
    ForStmt,
    ScopeStmt,
    Stmt,
    Stmts,
)
from itercomp.compiler.ir.lowered.types import INDEX
from itercomp.compiler.ir.lowered.values import Expr, Var, convert, index, service
from itercomp.compiler.ir.nest import IndexScan, Nest
from itercomp.compiler.polyhedra.sets import project, simplify

_VALUE = "index@scanned"


def scan(values: IndexScan, low: str, high: str, nest: Nest, given: Known) -> Stmts:
    """It declares `low` and `high`, which start at 0. `given` knows the function's arguments."""
    declared = (DeclStmt(Var(name, INDEX), index(0)) for name in (low, high))
    return *declared, widening(values, low, high, nest, given)


def widening(values: IndexScan, low: str, high: str, nest: Nest, given: Known) -> Stmt:
    """Moves `low` and `high` apart until they hold every value."""

    def known(part: Expression) -> Expr | None:
        return in_array(part, nest) if isinstance(part, Reference) else given(part)

    ends = {"min": low, "max": high}
    body: Stmts = (
        DeclStmt(Var(_VALUE, INDEX), convert(lower_value(values.value, known), INDEX), "const"),
        *(AssignStmt(Var(n, INDEX), service(f, index(n), index(_VALUE))) for f, n in ends.items()),
    )
    domain = values.domain
    for counter in reversed(values.counters):
        own = range_of(counter, tuple(bound for bound in domain if bound[counter]))
        body = (ForStmt(counter, own.first, own.end, body),)
        domain = project(domain, [counter])
    return ScopeStmt(guarded(simplify(domain, nest.guard.context), body))
