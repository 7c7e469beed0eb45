"""The loops that one generated function replaces, in terms of the values at their start."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from itercomp.compiler.analysis.constants import equality, may_take_constants, with_constants
from itercomp.compiler.analysis.effects import effects
from itercomp.compiler.analysis.estimates import Estimates
from itercomp.compiler.analysis.expansion import Expansion
from itercomp.compiler.analysis.local_arrays import local_arrays
from itercomp.compiler.analysis.refusal import check_readable, refuse
from itercomp.compiler.analysis.table_bounds import table_bounds
from itercomp.compiler.analysis.webs import Web, settled_values, webs
from itercomp.compiler.ir.definitions import Definition, Definitions
from itercomp.compiler.ir.evaluation import evaluate
from itercomp.compiler.ir.expressions import (
    Address,
    Call,
    Distance,
    Element,
    Expression,
    Pointer,
    Select,
    Value,
    Variable,
    names_in,
    rewrite,
    rounded,
    values_in,
    walk,
)
from itercomp.compiler.ir.kernel import Kernel, Scalar
from itercomp.compiler.ir.ssa import (
    Assign,
    Declare,
    Range,
    SourceLoop,
    expressions,
    loops_in,
    statements,
)
from itercomp.compiler.ir.substitution import substitute
from itercomp.compiler.ir.sums import is_clamped, is_movable, modular_closed_forms, simplified
from itercomp.core.errors import CannotTune

_LONGEST_CHAIN = 32  # of pointers that are each set from the one before


class Region:
    """`loops` follow each other directly. Raises `CannotTune`.

    "The helper" is the generated function that is called in their place. Within the loops, an
    integer or a pointer is replaced by its expansion where it has one. Other scalars are stored in
    `webs`. What comes from outside gets version 0: it is an argument of the helper, or a
    constant if it is `known`.
    """

    def __init__(
        self,
        kernel: Kernel,
        loops: Sequence[SourceLoop],
        estimates: Estimates,
        known: Mapping[Variable, int] | None = None,
    ) -> None:
        check_readable(loops)
        self.local_arrays = local_arrays(kernel, loops)
        self.kernel, self.loops, self.location = kernel, loops, loops[0].location
        self.effects = effects(kernel, loops)
        self.counters = {loop.range.counter for loop in loops_in(loops) if loop.range}
        self.inside = Definitions(loops)
        self.scalars = dict(kernel.scalars)  # with the distances between pointers, and the `tables`
        self.tables = table_bounds(kernel, loops, self.inside, self.effects)
        self.scalars |= {scalar.name: scalar for scalar in self.tables.values()}
        self.conditions: dict[Expression, None] = {}  # that `local` has relied on
        self.equalities: dict[Expression, None] = {}  # for the constants that have been used
        self._estimates, self._wide = estimates, kernel.pointer_difference
        self._constants = {
            variable: value
            for variable, value in (known.items() if known and may_take_constants(loops) else ())
            if variable not in self.inside
            if not (variable.name in self.effects.assigns and self.scalars[variable.name].in_memory)
        }
        in_memory = {name for name, scalar in self.scalars.items() if scalar.in_memory}
        settled = {value for value in settled_values(self.inside) if value.name not in in_memory}
        self._expansion = Expansion(
            self.inside,
            self.counters,
            self._wide,
            self._part_of_array,
            self._indices(),
            self.local_arrays.keys(),
            lambda part: self.only_reads(part) if isinstance(part, Element) else part in settled,
            {element: Variable(each.name, each.type) for element, each in self.tables.items()},
        )
        self._from_prologue: dict[Expression, Expression] = {}
        self._substitute_prologues()
        self._live = self._live_results()
        self.webs = self._webs()
        self._shared = {web.name for web in self.webs.values() if web.depth is None}
        outside = (*loops[0].scope, *self.inside.uses)
        self.values = {  # in the call that is tuned
            value.name: estimate
            for value in outside
            if isinstance(value, Variable) and value not in self.inside
            if (estimate := estimates.of(value)) is not None
        }

    def without_constants(self) -> "Region":
        return Region(self.kernel, self.loops, self._estimates) if self._constants else self

    def local(self, root: Expression, assume: bool = True) -> Expression:
        """With `assume`, a clamp that has no effect in the tuned call goes, under a condition."""

        def rule(part: Expression) -> Expression | None:
            match part:
                case Distance():
                    return self._distance(part)
                case Pointer() if part in self.inside:
                    raise self._unset(part)
                case Variable() if part not in self.inside and part.name in self._shared:
                    raise self._changing_start()
                case Variable() | Pointer() if part not in self.inside:
                    return replace(part, version=0)
                # Without the clamp, `p += max(n, 0); p -= n` is seen to leave `p` where it was.
                case Select() if assume and is_clamped(part) and self._is_fixed(part):
                    test = rewrite(part.condition, rule)
                    if evaluate(test, self.values):
                        if evaluate(test, {}) is None:
                            self.conditions[test] = None
                        return rewrite(part.if_true, rule)
            return None

        return rewrite(self._expanded(root), rule)

    def range(self, loop: SourceLoop) -> Range:
        """With the values that its header sets put in their places."""
        passes = loop.range
        assert passes

        def expanded(root: Expression) -> Expression:
            """Sums that we made ourselves may be put in any order."""
            root = self._expanded(root)
            return simplified(root, self._wide) if passes.count else root

        start = passes.start
        if isinstance(start, Variable) and not self._is_substituted(start):
            setting = Definitions(loop.prologue).of.get(start)
            # It is not affine, and what it is set to tells why.
            start = setting.value if isinstance(setting, Assign) else start
        return replace(
            passes,
            start=expanded(start),
            condition=expanded(passes.condition),
            requires=tuple(map(expanded, passes.requires + passes.unwrapped)),
        )

    def finals(self) -> tuple[Assign, ...]:
        """What the source leaves in the variables that the helper does not store.

        They are in an order in which each still reads the values from before the loops.
        """
        finals = {}
        for result in sorted(self._live, key=lambda value: value.name):
            if result not in self.webs:
                value = self.local(result)
                if not isinstance(value, Address):
                    value = modular_closed_forms(value, self._wide)
                elif (
                    self.kernel.arrays[value.base.name].const
                    > self.kernel.arrays[result.name].const
                ):
                    raise refuse(f"the pointer '{result.name}' drops a 'const'", self.location)
                finals[result.name] = Assign(replace(result, version=0), value, self.location)
        read = {name: names_in(final.value) for name, final in finals.items()}
        readers = {n: [m for m in finals if m != n and n in read[m]] for n in finals}
        try:
            return tuple(finals[name] for name in TopologicalSorter(readers).static_order())
        except CycleError as error:
            first, second = error.args[1][:2]
            text = f"'{first}' and '{second}' both count this loop, and may be used after it"
            raise refuse(text, self.location) from None

    def only_reads(self, element: Element) -> bool:
        """Whether no statement of the loops stores to its array."""
        arrays = {element.array, *self.kernel.definitions.arrays(element.base)}
        return element.array not in self.local_arrays and arrays.isdisjoint(self.effects.stores)

    def passed_names(self) -> set[str]:
        """The user's variables that the helper may be given, by value or by address."""
        read = values_in(*map(self._expanded, self.inside.uses))
        return self._shared | {value.name for value in read if value not in self.inside}

    def _expanded(self, root: Expression) -> Expression:
        expanded = rewrite(self._expansion.of(root), self._from_prologue.get)
        for value in values_in(expanded) if self._constants else ():
            if isinstance(value, Variable) and value in self._constants:
                self.equalities[equality(value, self._constants[value])] = None
        return with_constants(expanded, self._constants) if self._constants else expanded

    def _indices(self) -> set[Value]:
        """The values that subscripts and the ranges of loops are computed from."""
        roots = (root for each in statements(self.loops) for root in expressions(each))
        found: list[Expression] = [
            p for root in roots for p in walk(root) if isinstance(p, Element)
        ]
        for passes in (loop.range for loop in loops_in(self.loops) if loop.range):
            found += passes.start, passes.condition
        return set(values_in(*self.inside.behind(found, values_in)))

    def _is_fixed(self, part: Expression) -> bool:
        is_outside = not any(value in self.inside for value in values_in(part))
        return is_outside and part.type == self._wide and is_movable(part)

    def _distance(self, distance: Distance) -> Variable:
        ends = distance.to, distance.origin
        if any(end in self.inside for end in ends):
            raise refuse("it compares pointers into different rows", self.location)
        name = f"{distance.to.name}_minus_{distance.origin.name}_"
        while name in self.kernel.scalars or name in self.kernel.arrays:
            name += "_"
        text = " - ".join(self.kernel.arrays[end.name].spelling for end in ends)
        self.scalars[name] = Scalar(name, f"({text})", distance.type, "local")
        if (known := self._estimates.of(distance)) is not None:
            self.values[name] = known
        return Variable(name, distance.type)

    def _part_of_array(self, pointer: Value, depth: int = 0) -> Expression | None:
        """A pointer that is set once, before the loops, is seen through: `row = a + i * n`."""
        if depth > _LONGEST_CHAIN or not self._is_set_once(pointer):
            return None
        (address,) = self.kernel.definitions.operands(pointer)
        address = substitute(address, lambda base: self._part_of_array(base, depth + 1), self._wide)
        return (
            address if is_movable(address) and all(map(self._holds, values_in(address))) else None
        )

    def _is_set_once(self, value: Value) -> bool:
        """Whether it is a local pointer that one assignment gives its only value."""
        if not isinstance(value, Pointer) or self.kernel.arrays[value.name].storage != "local":
            return False
        definitions = self.kernel.definitions
        is_assigned = isinstance(definitions.owner.get(value), Assign)
        return is_assigned and definitions.settings[value.name] == 1

    def _holds(self, value: Value) -> bool:
        """Whether its variable can be named in front of the loops, and still holds it there."""
        symbol = self.kernel.symbol(value.name)
        is_assigned = isinstance(value, Variable) and value.name in self.effects.assigns
        return value in self.loops[0].scope and not symbol.in_memory and not is_assigned

    def _substitute_prologues(self) -> None:
        """A helper has no statements outside its loops. So `scale = 1.0f / n` goes to its uses."""
        for statement in (each for loop in self.loops for each in loop.prologue):
            match statement:
                case Assign(target=Variable() as target) if not self._expansion.known(target):
                    value = self._expanded(statement.value)
                    is_pure = not any(isinstance(part, Element | Call) for part in walk(value))
                    if is_pure and self._expansion.is_closed(value):
                        self._from_prologue[target] = rounded(value)
                case Assign(target=Variable() | Pointer()) | Declare():
                    pass
                case _:
                    text = "the loop's first clause does more than set variables"
                    raise refuse(text, self.location)

    def _live_results(self) -> set[Value]:
        """Every result is read, but perhaps only by the next of these loops."""
        results = values_in(*(result.target for loop in self.loops for result in loop.results))
        within, everywhere = self.inside.uses, self.kernel.definitions.uses
        return {each for each in results if not within[each] or everywhere[each] > within[each]}

    def _webs(self) -> dict[Value, Web]:
        scalars, own = self.kernel.scalars, self.effects.declares
        in_memory = {name for name in scalars.keys() - own if scalars[name].in_memory}
        read = self.inside.uses

        def is_stored(value: Value, definition: Definition) -> bool:
            if isinstance(definition, Declare):
                return isinstance(value, Variable) and value in read
            return not isinstance(definition, Range) and (
                value.name in in_memory or not self._is_substituted(value)
            )

        stored = [value for value, each in self.inside.of.items() if is_stored(value, each)]
        found = webs(self.loops, self.inside, stored, self._live, in_memory)
        self._check_first_clauses(found.keys())
        lost = {value.name for value in stored if isinstance(value, Pointer)}
        for each in statements(self.loops):
            if (
                isinstance(each, Assign)
                and isinstance(each.target, Pointer)
                and each.target.name in lost
            ):
                raise refuse(self._why_not_followed(each), each.location)
        return found

    def _is_substituted(self, value: Value) -> bool:
        return value in self._from_prologue or self._expansion.known(value) is not None

    def _check_first_clauses(self, stored: Set[Value]) -> None:
        for loop in self.loops:
            for value, definition in Definitions(loop.prologue).of.items():
                if value not in stored:
                    continue
                if isinstance(definition, Declare):
                    raise self._unset(value)
                if not self._is_substituted(value):
                    raise self._changing_start()
                if isinstance(value, Variable):
                    raise refuse(f"the loop's first clause also sets '{value.name}'", loop.location)
            closed = (result.target for result in loop.results if isinstance(result, Assign))
            for value in (each for each in values_in(*closed) if each in stored):
                text = f"the loop's header sets '{value.name}', which may be used after it"
                raise refuse(text, loop.location)

    def _why_not_followed(self, setting: Assign) -> str:
        (name,), (base, *_) = names_in(setting.target), values_in(setting.value)
        if base.name != name and any(result.name == name for result in self._live):
            return f"the pointer '{name}' is set in the loop, and may be used after it"
        return f"the pointer '{name}' does not move by a fixed amount"

    def _unset(self, value: Value) -> CannotTune:
        text = f"'{value.name}' may be read before the loop has set it"
        return refuse(text, self.location, "declare it before the loop, with a value")

    def _changing_start(self) -> CannotTune:
        text = "the loop starts from a value that may change"
        return refuse(text, self.location, "compute it before the loop")
