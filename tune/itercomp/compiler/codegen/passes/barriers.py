"""Hides values from the optimiser where it would otherwise change them.

A barrier is an empty `asm` that takes a value and gives it back. It costs no instruction.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from itercomp.compiler.ir.lowered.effects import always_evaluated, can_raise, float_growth
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CopiesStmt,
    Module,
    Routine,
    map_copies,
    map_routines,
    statements_in,
    values_of,
)
from itercomp.compiler.ir.lowered.types import ValueType, element_of, is_float
from itercomp.compiler.ir.lowered.values import (
    BINARY_OPERATORS,
    UNARY_OPERATORS,
    Expr,
    MemRef,
    Op,
    Var,
    is_op,
    operands_of,
    parts_of,
)
from itercomp.core.machine import Dialect
from itercomp.core.semantics import vectors_flush_subnormals

_FIRST_SOUND_GCC = 14
_FUSING = ("__FP_FAST_FMA", "__FP_FAST_FMAF", "__FMA__", "__AVX512F__")


def insert_barriers(module: Module, dialect: Dialect) -> Module:
    """y[i] = (float)(a[i] * 0.1)    ->    y[i] = barrier((float)(a[i] * 0.1))"""
    return map_routines(module, lambda r: map_copies(r.body, _BarrierRules(r, dialect).statement))


class _BarrierRules:
    def __init__(self, routine: Routine, dialect: Dialect) -> None:
        self._routine, self._dialect = routine, dialect
        self._alternating: dict[tuple[int, ...], bool] = {}

    def statement(self, statement: AssignStmt, block: CopiesStmt) -> AssignStmt:
        on_vectors, where = block.shape.lanes > 1, statement.where
        return replace(
            statement,
            value=self._value(statement.value, statement, on_vectors, is_guarded=bool(where)),
            where=where and self._value(where, statement, on_vectors, is_guarded=False),
        )

    def _value(
        self, value: Expr, statement: AssignStmt, on_vectors: bool, is_guarded: bool
    ) -> Expr:
        dialect, parts = self._dialect, parts_of(value)
        is_old_gcc = dialect.family == "gcc" and dialect.major_version < _FIRST_SOUND_GCC
        tests: list[Callable[[Expr], bool]] = []
        # Once it has put two of them in a vector, gcc takes (double)(float)x for x.
        if is_old_gcc and any(map(_narrows, parts)) and self._widens_a_result:
            tests.append(_narrows)
        # Its vectoriser fuses a * b - c with a neighbouring d * e + f despite -ffp-contract=off.
        can_fuse = dialect.vector_bytes and any(macro in dialect.macros for macro in _FUSING)
        if is_old_gcc and can_fuse and not on_vectors and self._alternates(statement.source):
            tests.append(_subtracts)
        # Compilers move floats onto these vectors by themselves.
        if vectors_flush_subnormals(dialect.semantics, dialect.macros) and not on_vectors:
            tests.append(_is_single_precision)
        # gcc moves `(int)x` out of its `if` and out of the loop, although it may trap.
        hoists = dialect.family == "gcc" and dialect.semantics.trapping_math and not on_vectors
        guarded = set(filter(_truncates, parts)) if hoists else set()
        if guarded and not is_guarded:
            guarded -= set(always_evaluated(value))

        def barrier(part: Expr) -> Expr:
            return Op("barrier", (part,), part.type, _constraint(part.type, dialect, on_vectors))

        def hidden(part: Expr, may_fuse: bool = False) -> Expr:
            if not isinstance(part, Op):
                return part
            fused = next(filter(_is_product, part.operands), None) if _is_sum(part) else None
            inner = (hidden(each, each is fused) for each in part.operands)
            new = replace(part, operands=tuple(map(barrier, inner) if part in guarded else inner))
            return new if may_fuse or not any(test(part) for test in tests) else barrier(new)

        return hidden(value) if tests or guarded else value

    @cached_property
    def _assignments(self) -> list[AssignStmt]:
        every = statements_in(self._routine.body)
        return list(dict.fromkeys(s for s in every if isinstance(s, AssignStmt) and s.source))

    @cached_property
    def _widens_a_result(self) -> bool:
        """Whether a float that the loops have made from a double may become a double again."""
        written = {_storage(s.target) for s in self._assignments}
        every = statements_in(self._routine.body)
        return any(
            _narrows(source) or _storage(source) in written
            for value in {
                value for s in every if isinstance(s, AssignStmt) for value in values_of(s)
            }
            for part in parts_of(value)
            if float_growth(part) > 0
            for source in _passed_on(operands_of(part)[0], scaled=True)
        )

    def _alternates(self, source: tuple[int, ...]) -> bool:
        """Whether a statement subtracts with a product while another of its loop body adds one.

        re = ar * br - ai * bi;
        im = ar * bi + ai * br;
        """
        if source not in self._alternating:
            body = [s for s in self._assignments if s.source[:-1] == source[:-1]]
            self._alternating[source] = any(
                second.source != source
                and not self._in_different_arrays(first, second)
                and not all(map(_subtracts, _sums_of_products(second, body)))
                for first in body
                if first.source == source and any(map(_subtracts, _sums_of_products(first, body)))
                for second in body
            )
        return self._alternating[source]

    def _in_different_arrays(self, *statements: AssignStmt) -> bool:
        """Only results that end up side by side are put in one vector."""
        names = {s.target.array for s in statements if isinstance(s.target, MemRef)}
        arrays = {p.variable.name for p in self._routine.parameters if p.role == "array"}
        return len(names) == 2 and names <= arrays


def _constraint(kind: ValueType, dialect: Dialect, on_vectors: bool) -> str:
    """Where the value lies anyway; on a target that we do not know, in memory."""
    macros, size = dialect.macros, element_of(kind).size
    if not is_float(kind):
        return "r"
    if "__x86_64__" in macros and dialect.vector_bytes:
        return "v" if "__AVX512VL__" in macros else "x"
    if "__aarch64__" in macros and dialect.vector_bytes:
        return "w"
    if "__arm__" in macros and not on_vectors:
        return {4: "t", 8: "w"}[size] if size in dialect.float_registers else "r"
    return "m"


def _passed_on(value: Expr, scaled: bool = False) -> Iterator[Expr]:
    """The value, and the parts that a compiler may find it to be, but for the sign.

    With `scaled`, the `x` of `x * gain` counts, since a caller's gain may be known to be 1.
    """
    yield value
    operands = operands_of(value)
    may_vanish = scaled and is_op(value, *BINARY_OPERATORS) and any(map(_is_invariant, operands))
    if may_vanish or is_op(value, "select", "call", "round", *UNARY_OPERATORS):
        for operand in operands:
            yield from _passed_on(operand, scaled)


def _storage(value: Expr) -> str:
    """The name of a variable, or that of an element's array."""
    return (
        value.array if isinstance(value, MemRef) else value.name if isinstance(value, Var) else ""
    )


def _is_invariant(value: Expr) -> bool:
    return not any(isinstance(part, MemRef) for part in parts_of(value))


def _sums_of_products(statement: AssignStmt, body: Sequence[AssignStmt]) -> Iterator[Expr]:
    products = {s.target for s in body if any(map(_is_product, _passed_on(s.value)))}
    for part in filter(_is_sum, parts_of(statement.value)):
        terms = (term for operand in operands_of(part) for term in _passed_on(operand))
        if any(_is_product(term) or term in products for term in terms):
            yield part


def _narrows(part: Expr) -> bool:
    return float_growth(part) < 0


def _truncates(part: Expr) -> bool:
    return (
        is_op(part, "convert") and is_float(operands_of(part)[0].type) and not is_float(part.type)
    )


def _is_single_precision(part: Expr) -> bool:
    types = (each.type for each in (part, *operands_of(part)))
    return can_raise(part) and any(is_float(kind) and element_of(kind).size == 4 for kind in types)


def _is_product(part: Expr) -> bool:
    return is_op(part, "*") and is_float(part.type)


def _is_sum(part: Expr) -> bool:
    return is_op(part, "+", "-") and is_float(part.type)


def _subtracts(part: Expr) -> bool:
    """gcc also makes a difference of `c + -a * b`."""
    factors = (f for term in operands_of(part) for f in (term, *operands_of(term)))
    return _is_sum(part) and (is_op(part, "-") or any(is_op(f, *UNARY_OPERATORS) for f in factors))
