"""What is known where a statement stands. The values steer the models, never legality."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from itercomp.compiler.analysis.dereferences import dereferenced
from itercomp.compiler.analysis.entry import distance_name
from itercomp.compiler.analysis.induction import Closer
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import Constant, Distance, Expression, Variable, rewrite
from itercomp.compiler.ir.kernel import (
    Aim,
    Assign,
    Declare,
    For,
    Kernel,
    Opaque,
    Scalar,
    Statement,
    While,
    statements,
)
from itercomp.core.spec import Arguments

_GUESSED_SIZE = 256
_GUESSED_PASSES = 16


@dataclass(frozen=True, slots=True)
class Site:
    kernel: Kernel
    values: Mapping[str, int]  # in the call that is tuned
    usual_size: int = _GUESSED_SIZE  # for those that only a run would tell
    aims: Mapping[str, tuple[str, int]] = field(default_factory=dict)  # an array and an index
    visible: Mapping[str, str] = field(default_factory=dict)  # spelling to name, for locals
    valid: frozenset[str] = frozenset()  # pointers to structs that have been followed
    calls: int = 1

    def guess(self, scalar: Scalar) -> int:
        return 0 if scalar.type.is_float else min(self.usual_size, scalar.type.limits[1])

    def known(self) -> dict[str, int]:
        """The values, and the distances between pointers into one array."""
        aims = {name: (name, 0) for name in self.kernel.arrays} | dict(self.aims)
        return dict(self.values) | {
            distance_name(Distance(to, origin, self.kernel.pointer_difference)): ahead - behind
            for to, (array, ahead) in aims.items()
            for origin, (other, behind) in aims.items()
            if array == other and to != origin
        }

    def after(self, statement: Statement) -> Site:
        site = self
        if isinstance(statement, For | While):
            for part in Closer(self.kernel, by_count=True).body([statement]):
                site = site._assigned(part) if isinstance(part, Assign | Aim) else site
        else:
            site = site._assigned(statement)
        return replace(site, valid=self._still_valid(statement, statement))

    def inside(self, statement: Statement) -> Site:
        site = replace(self, valid=self._still_valid(statement))
        if isinstance(statement, For):
            start = Constant(self._value(statement.start) or 0, statement.counter.type)
            site = site._assigned(Declare(statement.counter.name, statement.location))
            site = site._assigned(Assign(statement.counter, start, statement.location))
        for part in statement.initial if isinstance(statement, While) else ():
            site = site._assigned(part)
        if isinstance(statement, For | While) or getattr(statement, "kind", "") == "loop":
            return replace(site, calls=site.calls * _GUESSED_PASSES)
        return site

    def _still_valid(self, statement: Statement, *finished: Statement) -> frozenset[str]:
        """A call may free a struct, and a jump may skip the statement that followed a pointer."""
        inner = (s for s in statements([statement]) if isinstance(s, Opaque))
        if any(s.kind != "return" for s in inner):
            return frozenset()
        return self.valid.union(*(dereferenced(self.kernel, each) for each in finished))

    def _assigned(self, statement: Statement) -> Site:
        match statement:
            case Declare(name=name):
                symbol = self.kernel.scalars.get(name) or self.kernel.arrays[name]
                return replace(self, visible={**self.visible, symbol.spelling: name})
            case Assign(target=Variable(name=name)):
                if (value := self._value(statement.value)) is not None:
                    return replace(self, values={**self.values, name: value})
            case Aim():
                array, index = self.aims.get(statement.array, (statement.array, 0))
                index += self._value(statement.indices[-1]) or 0
                return replace(self, aims={**self.aims, statement.pointer: (array, index)})
        return self

    def _value(self, root: Expression) -> int | None:
        def rule(part: Expression) -> Expression | None:
            return Variable(distance_name(part), part.type) if isinstance(part, Distance) else None

        return evaluate(rewrite(root, rule), self.known())


def first_site(kernel: Kernel, args: Arguments) -> Site:
    """Sizes in structs are taken to be like the largest that is given."""
    largest = max((value for value in args.values() if isinstance(value, int)), default=0)
    like_given = Site(kernel, {}, largest if largest > 1 else _GUESSED_SIZE)
    scalars = kernel.scalars.values()
    given = {s.name: like_given.guess(s) if s.storage == "field" else s.initial for s in scalars}
    values = {n: value for n, value in (given | dict(args)).items() if isinstance(value, int)}
    return Site(kernel, values)
