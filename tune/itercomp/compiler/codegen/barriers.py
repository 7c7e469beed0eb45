"""Hides values from the optimiser where it would otherwise change them.

A barrier is an empty `asm` that takes a value and gives it back. It costs no instruction.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from itercomp.compiler.codegen.lanes import computes_with_float
from itercomp.compiler.ir.expressions import (
    Barrier,
    Binary,
    Call,
    Cast,
    Expression,
    Reference,
    Select,
    Type,
    Unary,
    is_rounding,
    narrows,
    operands,
    walk,
    with_operands,
)
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.nest import Nest, Step
from itercomp.core.machine import Dialect
from itercomp.core.semantics import vectors_flush_subnormals

_FIRST_SOUND_GCC = 14
_FUSING = ("__FP_FAST_FMA", "__FP_FAST_FMAF", "__FMA__")


def with_barriers(
    value: Expression,
    certain: Collection[Expression],
    step: Step,
    nest: Nest,
    dialect: Dialect,
    on_vectors: bool,
) -> Expression:
    """`value` is an operand of `step`, and `certain` has those of its parts that no test guards."""
    is_old_gcc = dialect.family == "gcc" and dialect.major_version < _FIRST_SOUND_GCC
    tests: list[Callable[[Expression], bool]] = []
    # Once it has put two of them in a vector, gcc takes (double)(float)x for x.
    if is_old_gcc and any(map(narrows, walk(value))) and _widens_a_result(nest):
        tests.append(narrows)
    # Its vectoriser fuses a * b - c with a neighbouring d * e + f in spite of -ffp-contract=off.
    can_fuse = dialect.vector_bytes and any(macro in dialect.macros for macro in _FUSING)
    if is_old_gcc and can_fuse and not on_vectors and _alternates(step, nest):
        tests.append(_subtracts)
    # Compilers move floats onto these vectors by themselves.
    if vectors_flush_subnormals(dialect.semantics, dialect.macros) and not on_vectors:
        tests.append(computes_with_float)
    # gcc moves `(int)x` out of its `if` and out of the loop, although it may trap.
    hoists = dialect.family == "gcc" and dialect.semantics.trapping_math and not on_vectors
    guarded = {part for part in walk(value) if hoists and _truncates(part) and part not in certain}

    def barrier(part: Expression) -> Barrier:
        return Barrier(part, part.type, _constraint(part.type, dialect, on_vectors))

    def hidden(part: Expression, may_fuse: bool = False) -> Expression:
        fused = next(filter(_is_product, operands(part)), None) if _is_sum(part) else None
        inner = [hidden(each, each is fused) for each in operands(part)]
        new = with_operands(part, [*map(barrier, inner)] if part in guarded else inner)
        return new if may_fuse or not any(test(part) for test in tests) else barrier(new)

    return hidden(value) if tests or guarded else value


def _constraint(kind: Type, dialect: Dialect, on_vectors: bool) -> str:
    """Where the value lies anyway; on a target that we do not know, in memory."""
    macros = dialect.macros
    if not kind.is_float:
        return "r"
    if "__x86_64__" in macros and dialect.vector_bytes:
        return "v" if "__AVX512VL__" in macros else "x"
    if "__aarch64__" in macros and dialect.vector_bytes:
        return "w"
    if "__arm__" in macros and not on_vectors:
        return {4: "t", 8: "w"}[kind.size] if kind.size in dialect.float_registers else "r"
    return "m"


def _widens_a_result(nest: Nest) -> bool:
    """Whether a float that the nest has made from a double may become a double again."""
    written = {write.array for operation in nest.operations for write in operation.writes}
    return any(
        narrows(source) or (isinstance(source, Reference) and source.array in written)
        for operation in nest.operations
        for part in operation.parts
        if isinstance(part, Cast) and part.type.is_float and part.operand.type.is_float
        if part.type.size > part.operand.type.size
        for source in _passed_on(part.operand, scaled=True)
    )


def _passed_on(value: Expression, scaled: bool = False) -> Iterator[Expression]:
    """The value, and the parts that a compiler may find it to be, but for the sign.

    With `scaled`, the `x` of `x * gain` counts, since a caller's gain may be known to be 1.
    """
    yield value
    may_fold = scaled and isinstance(value, Binary) and any(map(_is_invariant, operands(value)))
    if may_fold or isinstance(value, Select | Unary | Call) or is_rounding(value):
        for operand in operands(value):
            yield from _passed_on(operand, scaled)


def _is_invariant(value: Expression) -> bool:
    return not any(isinstance(part, Reference) for part in walk(value))


def _alternates(step: Step, nest: Nest) -> bool:
    """Whether `step` subtracts with a product while another of its loop body adds one.

    re = ar * br - ai * bi;
    im = ar * bi + ai * br;
    """
    own = next((op.ranks for op in nest.operations if op.steps[0].rank == step.rank), None)
    body = [s for op in nest.operations if op.ranks == own for s in op.steps]
    same = [s for s in body if s.rank == step.rank]
    return any(
        second.rank != step.rank
        and not _in_different_arrays(first, second, nest)
        and not all(map(_subtracts, _sums_of_products(second, body)))
        for first in same
        if any(map(_subtracts, _sums_of_products(first, body)))
        for second in body
    )


def _in_different_arrays(first: Step, second: Step, nest: Nest) -> bool:
    """Only results that end up side by side are put in one vector."""
    names = {write.array for write in (*first.writes, *second.writes)}
    return len(names) == 2 and all(isinstance(nest.storage[n].source, Array) for n in names)


def _sums_of_products(step: Step, body: Sequence[Step]) -> Iterator[Expression]:
    products = {s.target for s in body if any(map(_is_product, _passed_on(s.value)))}
    for part in filter(_is_sum, walk(step.value)):
        terms = (term for operand in operands(part) for term in _passed_on(operand))
        if any(_is_product(term) or term in products for term in terms):
            yield part


def _truncates(part: Expression) -> bool:
    return isinstance(part, Cast) and part.operand.type.is_float and not part.type.is_float


def _is_product(part: Expression) -> bool:
    return isinstance(part, Binary) and part.operator == "*" and part.type.is_float


def _is_sum(part: Expression) -> bool:
    return isinstance(part, Binary) and part.operator in ("+", "-") and part.type.is_float


def _subtracts(part: Expression) -> bool:
    """gcc also makes a difference of `c + -a * b`."""
    if not isinstance(part, Binary) or not _is_sum(part):
        return False
    factors = (f for term in operands(part) for f in (term, *operands(term)))
    return part.operator == "-" or any(isinstance(factor, Unary) for factor in factors)
