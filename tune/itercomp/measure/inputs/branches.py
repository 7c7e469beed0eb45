"""Data that takes one arm of a kernel's conditions nearly always, as sparse data does."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from itercomp.compiler.calls import Shapes
from itercomp.compiler.function import (
    Assign,
    Binary,
    Constant,
    Element,
    Expression,
    If,
    Kernel,
    Opaque,
    Select,
    SourceLoop,
    Statement,
    Variable,
    expressions,
    outside_subscripts,
    statements,
    walk,
)
from itercomp.core.spec import Arguments
from itercomp.core.variant import Rewrite
from itercomp.measure.inputs.made_up import (
    Contents,
    Limits,
    Style,
    free_arrays,
    make_case,
    refilled,
    slot_names,
)
from itercomp.measure.request import Case, Pattern

FAR = 128  # beyond the usual made-up values, and beyond the constants of a condition
MOST_CASES = 12


@dataclass(frozen=True, slots=True)
class BranchCondition:
    inputs: frozenset[str]  # the arrays and scalars that its outcome depends on
    constants: tuple[float, ...]
    tests_equality: bool
    guards_work: bool  # one arm skips a loop, or leaves one


def conditions(kernel: Kernel, rewrite: Rewrite | None = None) -> list[BranchCondition]:
    """Those that guard work come first. Work that `rewrite` is sure to skip too does not count."""
    body = list(statements(kernel.body))
    tests: list[tuple[Expression, bool]] = []
    for statement in body:
        parts = [part for root in expressions(statement) for part in walk(root)]
        tests += ((part.condition, False) for part in parts if isinstance(part, Select))
        if isinstance(statement, If):
            guards = any(_is_work(each, rewrite) for each in statements([statement]))
            tests.append((statement.condition, guards))
        elif (
            isinstance(statement, SourceLoop)
            and statement.range
            and any(isinstance(p, Element) for p in parts)
        ):
            # Within a ragged nest, a row runs the passes that it did before.
            spans = ((own.first, own.last) for own in rewrite.replacements) if rewrite else ()
            is_replaced = any(first <= statement.number <= last for first, last in spans)
            tests.append((statement.condition, not rewrite or is_replaced))
    stores = [s for s in body if isinstance(s, Assign) and isinstance(s.target, Element)]
    found = [_condition(kernel, test, guards, stores) for test, guards in tests]
    return sorted(dict.fromkeys(found), key=lambda condition: not condition.guards_work)


def branch_cases(
    shapes: Shapes, args: Arguments, style: Style, guarding_only: bool = False
) -> list[Case]:
    """At `args`. Every condition gets its first case before any gets its second."""
    chosen = [c for c in conditions(shapes.kernel) if c.guards_work or not guarding_only]
    rows = itertools.zip_longest(*(_cases(shapes, args, style, each) for each in chosen))
    cases: dict[object, Case] = {}
    for case in filter(None, itertools.chain.from_iterable(rows)):
        cases.setdefault(case.slots, case)
        if len(cases) == MOST_CASES:
            break
    return list(cases.values())


def _is_work(statement: Statement, rewrite: Rewrite | None) -> bool:
    """A rewrite leaves a `push_back` under the source's own test."""
    if isinstance(statement, Opaque):
        return not (rewrite and statement.appends_to)
    return isinstance(statement, SourceLoop)


def _condition(
    kernel: Kernel, test: Expression, guards_work: bool, stores: list[Assign]
) -> BranchCondition:
    definitions, own = kernel.definitions, list(outside_subscripts(test))

    def arrays(part: Expression) -> list[str]:
        return definitions.arrays(part.base) if isinstance(part, Element) else []

    parts, names = definitions.behind([test], outside_subscripts), set[str]()
    for part in parts:
        names.update([part.name] if isinstance(part, Variable) else [])
        for array in set(arrays(part)) - names:
            names.add(array)
            stored = (each.value for each in stores if array in arrays(each.target))
            parts += definitions.behind(stored, outside_subscripts)
    constants = (part.value for part in own if isinstance(part, Constant))
    equality = any(isinstance(part, Binary) and part.operator in ("==", "!=") for part in own)
    return BranchCondition(frozenset(names), tuple(constants), equality, guards_work)


def _cases(
    shapes: Shapes, args: Arguments, style: Style, condition: BranchCondition
) -> Iterator[Case]:
    kernel, spec, roles = shapes.kernel, shapes.spec, shapes.roles
    shaping = {*roles.sizes, *roles.strides, *roles.offsets}
    scalars = [name for name in args if name in condition.inputs and name not in shaping]
    if not scalars and condition.inputs.isdisjoint(kernel.arrays):
        return
    free = free_arrays(kernel, spec, args)
    arrays = {name: free[name] for name in free if name in condition.inputs}
    compared = [*condition.constants, *(args[name] for name in scalars)]
    compared = [value for value in compared if abs(value) < 2**64]
    far = FAR + 2 * max(map(abs, compared), default=0)
    plain = make_case(kernel, spec, args, style)
    for value in dict.fromkeys([0, *(compared if condition.tests_equality else ()), far, -far]):
        for group in [arrays, *({name: arrays[name]} for name in arrays)] if arrays else ():
            yield _mostly(kernel, plain, group, value)
        for name in scalars:
            other = {**args, name: value if kernel.scalars[name].type.is_float else int(value)}
            if other != args and shapes.is_valid(other):
                yield make_case(kernel, spec, other, style)


def _mostly(kernel: Kernel, case: Case, arrays: Mapping[str, Limits], value: float) -> Case:
    slots = dict(zip(slot_names(kernel), case.slots, strict=True))
    contents: dict[str, Contents] = {}
    for name, (low, high) in arrays.items():
        usual, slot = min(max(value, low), high), slots[name]
        contents[name] = Pattern.SPARSE, usual, slot.low if usual > 0 else slot.high
    spellings = {name: kernel.arrays[name].spelling for name in arrays}
    notes = (f"'{spellings[name]}' mostly {contents[name][1]:g}" for name in arrays)
    return refilled(kernel, case, contents, f"with {' and '.join(notes)}")
