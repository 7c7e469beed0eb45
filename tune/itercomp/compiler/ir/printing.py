"""Nests and schedules as text.

for i@tile step 32 over i
  for i jam 4
    for j lanes 8
      S0: max(0, i@tile) <= i <= min(i@tile + 31, n - 1), 0 <= j <= n - 1
        y[i][j] = y[i][j] * a
"""

from collections.abc import Iterable, Iterator

from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expression_text import show_expression
from itercomp.compiler.ir.nest import Constraints, Guard, Nest, Operation, Step, Storage
from itercomp.compiler.ir.polynomial import Polynomial
from itercomp.compiler.ir.schedule import (
    Band,
    Loop,
    Node,
    Pack,
    Promote,
    Schedule,
    ScheduledNest,
    Tile,
)

_LONGEST_DOMAIN = 72  # characters: a longer one has a line for each counter


def show_nest(nest: Nest) -> str:
    operations = (line for operation in nest.operations for line in _operation(operation))
    return "\n".join([_heading(nest), *_indented([*_declarations(nest), *operations])])


def show_scheduled(scheduled: ScheduledNest) -> str:
    lines = [*_declarations(scheduled.nest), *_schedule(scheduled.schedule)]
    return "\n".join([_heading(scheduled.nest), *_indented(lines)])


def show_schedule(schedule: Schedule) -> str:
    return "\n".join(_schedule(schedule))


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def _heading(nest: Nest) -> str:
    kind = "nest" if nest.last_loop is None else "fused nests"
    return f"{'parallel ' * nest.is_parallel}{kind} at line {nest.location.line}"


def _declarations(nest: Nest) -> Iterator[str]:
    for name, size in nest.sizes.items():
        if (
            text := _polynomial(size) if isinstance(size, Polynomial) else show_expression(size)
        ) != name:
            yield f"size {name} = {text}"
    yield from map(_storage, nest.storage.values())
    yield from (f"guard {condition}" for condition in _guard(nest.guard))


def _storage(storage: Storage) -> str:
    lengths = "".join(f"[{length or 'copy'}]" for length in storage.lengths)
    text = f"{storage.type.name} {storage.name}{lengths}"
    if storage.source is None:
        return f"private {text}"
    return f"array {text}, strides {_listed(storage.strides)}" if storage.strides else f"var {text}"


def _guard(guard: Guard) -> Iterator[str]:
    yield from (f"{first} apart from {second}" for first, second in guard.apart)
    pairs = ((each.array, other) for each in guard.gathered for other in each.apart_from)
    yield from (f"gathers of {array} apart from {other}" for array, other in dict.fromkeys(pairs))
    yield from (f"rows of {array} apart" for array in guard.distinct)
    yield from (f"{constraint} >= 0" for constraint in guard.required)
    for sizes in guard.forbidden:
        yield f"not ({' && '.join(f'{constraint} >= 0' for constraint in sizes)})"


def _schedule(schedule: Schedule) -> Iterator[str]:
    for node in schedule:
        if isinstance(node, Operation):
            yield from _operation(node)
        else:
            yield _node(node)
            yield from _indented(_schedule(node.body))


def _node(node: Node) -> str:
    match node:
        case Tile():
            over = _listed(f"{position} in {name}" for name, position in node.positions)
            if len(positions := {position for _, position in node.positions}) == 1:
                over = _listed(positions)
            team = f", {node.team.threads} threads, {node.team.schedule}" if node.team else ""
            return f"for {node.origin} step {node.size} over {over}{team}"
        case Loop():
            factors = {"jam": node.jam, "lanes": node.lanes, "unroll": node.unroll}
            return f"for {node.counter}" + "".join(f" {w} {n}" for w, n in factors.items() if n > 1)
        case Pack():
            padding = f", padded by {node.padding} bytes" if node.padding else ""
            return f"pack {show_expression(node.value)}{padding}"
        case Promote():
            ahead = f", prefetch at {node.ahead[0]} + {node.ahead[1]}" if node.ahead else ""
            return f"promote {_listed(node.references)}{ahead}"
    assert isinstance(node, Band)
    return f"band {_listed(node.counters)}".rstrip()


def _operation(operation: Operation) -> Iterator[str]:
    label, ranges = f"{operation.name}: ", list(_ranges(operation.counters, operation.domain))
    separator = ", " if len(_listed(ranges)) <= _LONGEST_DOMAIN else ",\n" + " " * len(label)
    yield from (label + separator.join(ranges)).rstrip().splitlines()
    yield from _indented(map(_step, operation.steps))


def _ranges(counters: tuple[str, ...], domain: Constraints) -> Iterator[str]:
    """Each constraint bounds the innermost counter that it names."""
    for depth, counter in enumerate(counters):
        inner = counters[depth + 1 :]
        own = [c for c in dict.fromkeys(domain) if c[counter] and c.names.isdisjoint(inner)]
        lows = [_bound(-c.without(counter), c[counter], "ceil") for c in own if c[counter] > 0]
        highs = [_bound(c.without(counter), -c[counter], "floor") for c in own if c[counter] < 0]
        yield " <= ".join([*_extreme("max", lows), counter, *_extreme("min", highs)])
    yield from (f"{c} >= 0" for c in dict.fromkeys(domain) if c.names.isdisjoint(counters))


def _bound(value: Affine, divisor: int, rounding: str) -> str:
    return str(value) if divisor == 1 else f"{rounding}({value}, {divisor})"


def _extreme(function: str, bounds: list[str]) -> list[str]:
    return [f"{function}({_listed(sorted(bounds))})"] if bounds[1:] else bounds


def _step(step: Step) -> str:
    test = f"if ({show_expression(step.predicate)}) " if step.predicate else ""
    notes = [f"{step.reduction.split()[0]} in any order"] if step.reduction else []
    notes += ["sets errno in order"] * step.orders_errno
    text = f"{test}{show_expression(step.target)} = {show_expression(step.value)}"
    return f"{text}  # {_listed(notes)}" if notes else text


def _polynomial(value: Polynomial) -> str:
    terms = ([str(factor)] * (factor != 1 or not names) + [*names] for names, factor in value.terms)
    return " + ".join(map(" * ".join, terms)) or "0"


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
