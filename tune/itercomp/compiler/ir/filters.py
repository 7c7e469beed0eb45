"""Loops that do nothing in a pass whose test fails, and whose tests may be computed ahead.

    for (k = 0; k < n; k++)            for each chunk of passes:
        if (x[k] > least)        ->        for (t = 0; t < count; t++) hits[t] = x[k + t] > least;
            out[m++] = x[k];               run the source's own body for each hit

Only the new loop becomes a nest. So the guarded statements need not be understood, except for what
they change: variables, elements at a counter, and the end of a `std::vector`. They may leave
the loop only where all the later tests are harmless.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    INT,
    Binary,
    Call,
    Cast,
    Constant,
    Element,
    Expression,
    Pointer,
    Variable,
    may_overflow,
    names_in,
    walk,
)
from itercomp.compiler.ir.kernel import Array, Kernel
from itercomp.compiler.ir.ssa import (
    Assign,
    Body,
    Declare,
    If,
    LoopHeader,
    Opaque,
    SourceLoop,
    Statement,
    expressions,
    joins,
    loops_in,
    statements,
)

CHUNK = 64  # passes
# What the text around the loop declares for the call. The tuner takes `itercomp_` for a helper.
FLAGS, COUNT = "_itercomp_flags", "_itercomp_count"
HIT = Variable("_itercomp_hit", INT)


@dataclass(frozen=True, slots=True)
class Filter:
    loop: SourceLoop
    header: LoopHeader
    counter: Variable
    spelling: str  # of the counter
    comparison: Binary  # of the counter, on its left, with the loop's limit
    test: Body  # the pass without its guarded statements, in whose place it sets `HIT`
    stores: Body  # run in every pass, these would store to all that the guarded statements may
    appends: tuple[str, ...]  # the vector of each statement that adds to one
    outer: frozenset[str]  # the variables from outside that the test, the limit and the stores read


def filter_number(kernel: Kernel, loop: SourceLoop) -> int:
    """For its rewrite, which takes the place of no loop, and so has the number of none."""
    return max(each.number for each in loops_in(kernel.body)) + 1 + loop.number


def as_filter(kernel: Kernel, loop: SourceLoop) -> Filter | None:
    counted = _counted(loop)
    if not (counted and loop.header and loop.span) or loop.parallel is not None:
        return None
    counter, comparison = counted
    inside = list(statements(loop.body))
    if any(map(_may_repeat, inside)) or kernel.scalars[counter.name].is_enum:
        return None
    staying = [each for together in _lists(loop.body) for each in together]
    appends = tuple(each.appends_to for each in staying if isinstance(each, Opaque))
    if not all(appends):
        return None
    if kernel.scalars[counter.name].in_memory and not _is_own(counter, loop):
        return None
    reader = _Reader(kernel, loop, counter)
    limit = names_in(comparison.right)
    if counter.name in reader.assigned or not limit.isdisjoint({counter.name, *reader.assigned}):
        return None
    test = reader.test(loop.body, is_guarded=False)
    if test is None or not reader.guarded or (stores := reader.stores()) is None:
        return None
    read = names_in(*(root for each in statements(test + stores) for root in expressions(each)))
    if any(map(_leaves, inside)) and not _is_harmless(test, comparison, counter, kernel):
        return None
    if (elements := loop.header.elements) and (
        kernel.instance or (not elements.is_fixed and any(map(reader.has_effect, staying)))
    ):
        return None  # Another instance may have no `[]`, and the text may come to mean another.
    outer = (read | limit) - reader.private
    spelling = "_itercomp_index" if elements else kernel.scalars[counter.name].spelling
    return Filter(loop, loop.header, counter, spelling, comparison, test, stores, appends, outer)


def _counted(loop: SourceLoop) -> tuple[Variable, Binary] | None:
    """As in `for (...; k < limit; k++)`."""
    if loop.before_test or loop.after_test or len(loop.step) != 1:
        return None
    match loop.step[0], loop.condition:
        case Assign(Variable(), Binary("+", Variable() as counter, one)) as step, Binary() as test:
            tested = test.left.operand if isinstance(test.left, Cast) else test.left
            sizes = INT.size, counter.type.size, test.left.type.size
            is_counted = names_in(step.target) == {counter.name} and evaluate(one, {}) == 1
            is_integer = not test.left.type.is_float and not counter.type.is_float
            if is_counted and is_integer and tested == counter and [*sizes] == sorted(sizes):
                return (counter, test) if test.operator in ("<", "<=", "!=") else None
    return None


def _is_own(counter: Variable, loop: SourceLoop) -> bool:
    """`push_back(k)` takes its address, but no pointer from before the loop can lead to it."""
    declared = [each.target.name for each in loop.prologue if isinstance(each, Declare)]
    return counter.name in declared and not any(isinstance(s, Opaque) for s in loop.prologue)


def _may_repeat(statement: Statement) -> bool:
    kinds = "loop", "label", "continue"
    return isinstance(statement, SourceLoop) or getattr(statement, "kind", "") in kinds


def _leaves(statement: Statement) -> bool:
    """A `goto` without a label may be assembly, which need not jump."""
    if not isinstance(statement, Opaque):
        return False
    return statement.kind in ("break", "return") or (
        statement.kind == "goto" and bool(statement.label)
    )


def _is_harmless(test: Body, comparison: Binary, counter: Variable, kernel: Kernel) -> bool:
    """Whether it may run for passes that the source leaves before: it only compares integers, and
    reads the element that the counter names, of the container whose size is the limit."""
    limit = comparison.right
    if not (isinstance(limit, Variable) and comparison.operator == "<"):
        return False
    size = kernel.scalars[limit.name].spelling
    data = size.endswith("size()") and f"{size.removesuffix('size()')}data()"
    for part in (p for each in statements(test) for root in expressions(each) for p in walk(root)):
        if isinstance(part, Element):
            index, *others = part.indices
            index = index.operand if isinstance(index, Cast) and index.type == limit.type else index
            is_own = kernel.arrays[part.array].spelling == data and index == counter and not others
            if not is_own or part.type.is_float:
                return False
        elif _may_fail(part) or may_overflow(part) or getattr(part, "operator", "") in ("<<", ">>"):
            return False
    return bool(data)


def _assigned(body: Sequence[Statement]) -> list[str]:
    targets = (each.target for each in statements(body) if isinstance(each, Assign))
    return [target.name for target in targets if not isinstance(target, Element)]


def _lists(body: Body) -> Iterator[Body]:
    """Of statements that run together. What ends by leaving the loop may do anything."""
    if body and _leaves(body[-1]):
        return
    yield body
    for branch in (each for each in body if isinstance(each, If)):
        yield from _lists(branch.then)
        yield from _lists(branch.otherwise)


class _Reader:
    def __init__(self, kernel: Kernel, loop: SourceLoop, counter: Variable) -> None:
        self._kernel, self._counter = kernel, counter
        self.assigned = Counter(_assigned(loop.body))
        declared = (each.target.name for each in statements(loop.body) if isinstance(each, Declare))
        self._declared = {name for name in declared if kernel.symbol(name).storage == "local"}
        lasting = names_in(*(join.target for join in joins(loop)))
        # Their values last for one pass.
        self.private = self._declared | {
            name for name in self.assigned if name not in lasting and not self._is_shared(name)
        }
        self._unknown = self.assigned.keys() - self.private  # to a test that runs ahead
        self.guarded: list[Body] = []

    def test(self, body: Body, is_guarded: bool) -> Body | None:
        """Up to the first statement that has an effect, or needs one. None if all passes do."""
        kept: list[Statement] = []
        for place, statement in enumerate(body):
            if self._is_kept(statement):
                if isinstance(statement, If):
                    then = self.test(statement.then, is_guarded=True)
                    otherwise = self.test(statement.otherwise, is_guarded=True)
                    statement = replace(statement, then=then or (), otherwise=otherwise or ())
                kept.append(statement)
                continue
            self.guarded.append(body[place:])
            self._unknown.update(_assigned(body[place:]))
            hit = Assign(HIT, Constant(1, INT), statement.location)
            return (*kept, hit) if is_guarded else None
        return tuple(kept)

    def stores(self) -> Body | None:
        """None where it cannot be told what the guarded statements store to."""
        found: list[Statement] = []
        for together in (each for body in self.guarded for each in _lists(body)):
            if (own := self._stores_of([s for s in together if isinstance(s, Assign)])) is None:
                return None
            found += own
        return tuple(found)

    def has_effect(self, statement: Statement) -> bool:
        return isinstance(statement, Assign) and not self._is_private(statement.target)

    def _is_kept(self, statement: Statement) -> bool:
        if isinstance(statement, Opaque) or self.has_effect(statement):
            return False
        return self._unknown.isdisjoint(names_in(*expressions(statement)))

    def _is_private(self, target: Expression) -> bool:
        return isinstance(target, Variable | Pointer) and target.name in self.private

    def _is_shared(self, name: str) -> bool:
        symbol = self._kernel.symbol(name)
        return symbol.in_memory or symbol.storage not in ("local", "parameter")

    def _stores_of(self, together: Sequence[Assign]) -> list[Statement] | None:
        """With zeros for values, and with the statements that their places are computed by.

        If no others move those places, the m-th hit stores where the m-th of these passes does.
        """
        roots: list[Expression] = [s.target for s in together if isinstance(s.target, Element)]
        moving: set[str] = set()
        while new := (names_in(*roots) & self.assigned.keys()) - moving:
            moving |= new
            roots += (s.value for s in together if new.intersection(_assigned([s])))
        own, named = Counter(_assigned(together)), names_in(*roots)
        counters = moving - self.private
        if any(own[name] != self.assigned[name] for name in moving):
            return None
        if (counters and self._counter.name in named) or (named & self._declared) - moving:
            return None
        if any(self._is_shared(name) for name in moving - self._declared):
            return None
        if sum(_may_fail(part) for root in roots for part in walk(root)) > sum(
            isinstance(each.target, Element) for each in together
        ):
            return None
        found: list[Statement] = []
        for statement in together:
            target = statement.target
            if not isinstance(target, Element) and target.name in moving:
                found.append(statement)
            elif isinstance(target, Element) or (
                self._is_shared(target.name) and target.name not in self._declared
            ):
                if isinstance(target, Pointer):
                    return None
                found.append(replace(statement, value=Constant(0, target.type)))
        return found


def _may_fail(part: Expression) -> bool:
    """Or may raise an exception, in a pass in which the source would not have computed it."""
    is_division = isinstance(part, Binary) and part.operator in ("/", "%")
    return is_division or isinstance(part, Element | Call) or part.type.is_float


def outer_memory(kernel: Kernel, found: Filter) -> list[str]:
    """An address within each array and container that it reads, as the source spells them."""
    symbols = [kernel.symbol(name) for name in sorted(found.outer)]
    arrays = [each.spelling for each in symbols if isinstance(each, Array)]
    sizes = (each.spelling for each in symbols if each.spelling.endswith("size()"))
    return list(
        dict.fromkeys([*arrays, *(f"{size.removesuffix('size()')}data()" for size in sizes)])
    )
