"""Translates a function's statements. Whatever the IR cannot express becomes `Opaque`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from itercomp.compiler.frontend.appends import appended_vector
from itercomp.compiler.frontend.assertions import is_assertion, is_failure
from itercomp.compiler.frontend.assignments import assign, assignments, point
from itercomp.compiler.frontend.block_calls import block_loop
from itercomp.compiler.frontend.cplusplus import chosen_arms
from itercomp.compiler.frontend.declarations import declare, initialise
from itercomp.compiler.frontend.hoisting import hoist, hoist_steps
from itercomp.compiler.frontend.jumps import without_jumps
from itercomp.compiler.frontend.loops import (
    Clauses,
    clauses_of,
    end_of,
    has_label,
    header_of,
    range_header,
)
from itercomp.compiler.frontend.opaque import describe
from itercomp.compiler.frontend.pragmas import (
    has_binding_pragma,
    names_in_clauses,
    parallel_directive,
    plain_parallel_for,
)
from itercomp.compiler.frontend.ranges import Counted, count_iterators, count_range
from itercomp.compiler.frontend.returned_places import return_place
from itercomp.compiler.frontend.struct_places import locate
from itercomp.compiler.frontend.struct_values import construct
from itercomp.compiler.frontend.structs import Split
from itercomp.compiler.frontend.symbols import RESULT, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import LOOPS, bare, is_assignment, is_in_loop, variable_of
from itercomp.compiler.frontend.values import Values
from itercomp.compiler.ir.expressions import Call, Constant, Pointer, Value, Variable, walk
from itercomp.compiler.ir.ssa import (
    Assign,
    If,
    Jump,
    Opaque,
    OpaqueKind,
    SourceLoop,
    Span,
    Statement,
)

_JUMPS: dict[str, tuple[Jump, str]] = {
    "return": ("return", "it returns from the function"),
    "break": ("break", "it has a 'break'"),
    "continue": ("continue", "it has a 'continue'"),
    "goto": ("goto", "it has a 'goto'"),
}
_FOREIGN = {
    r"try\b": "it has a 'try'",
    r"for\b": "its range-'for' has a structured binding, an initialiser or a label",
    r"[\w\s]*\bauto\b[\w\s&]*\[": "it has a structured binding",
}


class Statements:
    def __init__(self, values: Values) -> None:
        self._values = values
        self._symbols = values.symbols
        self._unit = values.symbols.unit
        self._positions = self._unit.positions
        self._numbers = count()
        self._runs = count(1)
        self._run = 0
        self._in_parallel = False
        function = values.symbols.function
        heading = self._unit.text[function.start : function.name_offset].split()
        # Such a function cannot call a helper.
        self._is_constexpr = not {"constexpr", "consteval"}.isdisjoint(heading)

    def block(self, node: Node) -> tuple[Statement, ...]:
        """A statement in a scope of its own."""
        outer, self._run = self._run, next(self._runs)
        body = tuple(self._statement(node))
        self._run = outer
        return body

    def _statement(self, node: Node) -> list[Statement]:
        directive = parallel_directive(node.start, self._unit)
        if directive is None:
            return self._plain(node)
        private = plain_parallel_for(node.start, self._unit) if node.kind == "for" else None
        span = None if private is None else self._span(node)
        outer, self._in_parallel = self._in_parallel, True
        reason = f"it is under an {directive} directive"
        if private is not None:
            match result := self._loop(node, clauses_of(node, self._positions)):
                case [SourceLoop(step=[Assign(target=Variable())]) as loop]:
                    result = [replace(loop, span=span, parallel=private)]
                case _:
                    result = [self._opaque("other", reason, node, body=result)]
        elif node.kind == "range-for":
            result = [self._foreign(node, reason)]
        elif node.kind == "for":
            clauses = clauses_of(node, self._positions)
            *before, unread = self._uncounted(clauses, UnsupportedError(reason, node))
            if clauses.initial and clauses.initial.is_expression:
                # It sets a private copy of the counter, so the variable may keep its value.
                before = [self._opaque("other", reason, node, body=before)]
            result = [*before, unread]
        else:
            result = [self._opaque("other", reason, node, body=self._plain(node))]
        self._in_parallel = outer
        return [*self._clause_reads(node.start, reason, node), *result]

    def _clause_reads(self, offset: int, reason: str, at: Node) -> list[Statement]:
        """The syntax tree lacks the `k` of `num_threads(k)`, which an earlier loop may compute."""
        usage, names = self._symbols.usage, names_in_clauses(offset, self._unit)
        named = (v for v in usage.visible_at(offset) if v.name in names and usage.may_change(v))
        private = filter(self._symbols.is_private, named)
        reads = tuple(filter(None, map(self._symbols.value_of, private)))
        return [replace(self._opaque("other", reason, at), reads=reads)] if reads else []

    def _plain(self, node: Node) -> list[Statement]:
        if node.is_expression:
            # Alone, a call such as `memcpy` is as quick as a loop.
            may_join = self._symbols.is_inlined or is_in_loop(node)
            loop = block_loop(bare(node), self._values) if may_join else None
            return [loop] if loop else self._expression(node)
        if node.kind == "return" and self._symbols.is_inlined:
            return self._return(node)
        if node.kind in _JUMPS:
            jump = self._opaque(*_JUMPS[node.kind], node, node.operands)
            is_named = node.kind == "goto" and not node.operands
            return [replace(jump, label=node.children[0].name) if is_named else jump]
        is_control = node.kind in ("if", "switch", "while", "for")
        if self._unit.is_cplusplus and is_control and not node.is_plain_control:
            return [self._foreign(node, f"its '{node.kind}' declares a variable or has a ';'")]
        match node.kind:
            case "empty":
                return []
            case "block":
                return self._block(node)
            case "declarations":
                self._run = next(self._runs)
                return [part for child in node.children for part in self._declaration(child)]
            case "if":
                return self._if(node)
            case "for":
                return self._for(node)
            case "range-for" if self._is_plain_range(node):
                return self._range(node)
            case "while" | "do":
                test, body = node.children if node.kind == "while" else node.children[::-1]
                return self._loop(node, Clauses(None, test, None, body))
            case "switch":
                return [self._switch(node)]
            case "label" | "case":
                self._run = next(self._runs)
                label = self._opaque("label", "it has a label", node)
                label = replace(label, label=node.name) if node.kind == "label" else label
                return [label, *self._statement(node.children[-1])]
            case "attributed" if node.children:
                inner = self._statement(node.children[-1])
                return [replace(s, span=None) if isinstance(s, SourceLoop) else s for s in inner]
        if self._unit.is_cplusplus and node.kind != "asm":
            return [self._foreign(node, self._foreign_reason(node))]
        is_jump = "goto" in self._unit.source_of(node).partition("(")[0]
        reason = "it has inline assembly" if node.kind == "asm" else "it uses an extension of C"
        return [self._opaque("goto" if is_jump else "other", reason, node, node.children)]

    def _foreign_reason(self, node: Node) -> str:
        text = self._unit.source_of(node)
        found = (reason for start, reason in _FOREIGN.items() if re.match(start, text))
        return next(found, "it has a statement of C++ that is not read")

    def _foreign(self, node: Node, reason: str) -> Statement:
        """Nothing within it is rewritten, since its control flow is not known to us."""
        is_jump = any(part.kind in ("goto", "label") for part in node.walk())
        location = self._positions.location(node.start)
        has_loop = any(part.kind in (*LOOPS, "range-for") for part in node.walk())
        kinds: list[OpaqueKind] = ["loop"] if has_loop else []
        jumps: tuple[Jump, ...] = ("break", "continue")
        kinds += (jump for jump in jumps if any(part.kind == jump for part in node.walk()))
        body = tuple(Opaque(kind, reason, location) for kind in kinds)
        statement = Opaque("label" if is_jump else "other", reason, location, body=body)
        return describe(statement, [node], self._symbols)

    def _block(self, node: Node) -> list[Statement]:
        self._run = next(self._runs)
        body = [part for child in node.children for part in self._statement(child)]
        self._run = next(self._runs)
        if directive := parallel_directive(node.end - 1, self._unit):
            reason = f"it has an {directive} directive"
            body += self._clause_reads(node.end - 1, reason, node)
            body.append(self._opaque("other", reason, node))
        return body

    def _expression(self, node: Node) -> list[Statement]:
        node = bare(node)
        if node.operator == ",":
            return [part for operand in node.operands for part in self._expression(operand)]
        if node.kind == "cast" and node.type.spelling == "void" and node.operands:
            return self._expression(node.operands[-1])
        if node.kind == "name" and not node.type.volatile:
            return []
        if self._symbols.is_inlined or is_in_loop(node):
            if is_failure(node):
                failure = self._opaque("failure", "it has an assertion", node, [node])
                return [replace(failure, assigns=())]
            if is_assertion(node):
                return (
                    self._if(node) if node.kind == "conditional" else self._block(node.children[0])
                )
        try:
            steps = hoist(node, self._values, is_statement=True)
            if node.record and not node.type.inner:
                return [*steps.before, *locate(node, steps.values, node).statements, *steps.after]
            if is_assignment(node):
                return [*steps.before, *assignments(node, steps.values), *steps.after]
            parts = () if node in steps.values.results else walk(steps.values.of(node))
            if any(isinstance(part, Call) for part in parts):
                raise UnsupportedError("it calls a function and drops the result", node)
        except UnsupportedError as error:
            unread = self._opaque("other", error.reason, error.node, [node])
            return [replace(unread, appends_to=appended_vector(node, self._symbols))]
        return [*steps.before, *steps.after]

    def _return(self, node: Node) -> list[Statement]:
        """Of an inlined function. The jump that is left is turned into branches later."""
        jump, result = self._opaque(*_JUMPS["return"], node), self._symbols.result
        if not node.operands:
            return [jump]
        made = self._symbols.objects.get(RESULT)
        if result is None and made is None and not self._symbols.returns_place:
            return [*self._expression(node.operands[0]), jump]
        setting: Sequence[Statement]
        try:
            steps = hoist(node.operands[0], self._values)
            if isinstance(made, Split):
                setting = construct(made, node.operands[0], steps.values)
            elif result is None:
                setting = return_place(node.operands[0], steps)
            elif not isinstance(result, Pointer):
                setting = assign(result, node.operands[0], node, steps.values)
            elif self._symbols.function.result_referent:
                address = steps.values.referred(node.operands[0], result)
                setting = [Assign(result, address, self._positions.location(node.start))]
            else:
                array = self._symbols.kernel.all_arrays[result.name]
                setting = [point(array, node.operands[0], node, steps.values)]
        except UnsupportedError as error:
            return [self._opaque("other", error.reason, error.node, node.operands)]
        return [*steps.before, *setting, *steps.after, jump]

    def _declaration(self, node: Node) -> list[Statement]:
        if node.kind != "variable":
            if self._unit.is_cplusplus and any(map(variable_of, node.walk())):
                return [self._foreign(node, self._foreign_reason(node))]
            if any(is_assignment(part) or part.kind == "call" for part in node.walk()):
                return [self._opaque("other", "it declares a type with side effects", node, [node])]
            if any(level.form == "variable-array" for level in node.type.levels):
                return [
                    self._opaque("other", "it declares a type of variable length", node, [node])
                ]
            return []
        declared = declare(node, self._values)
        try:
            if node.initialiser is None:
                return [*declared, *initialise(node, self._values)]
            steps = hoist(node.initialiser, self._values)
            return [*declared, *steps.before, *initialise(node, steps.values), *steps.after]
        except UnsupportedError as error:
            return [*declared, self._unread(node, error)]

    def _unread(self, variable: Node, error: UnsupportedError) -> Opaque:
        symbols = self._symbols
        symbols.unread.add(variable.identity)
        source = variable.initialiser
        names_itself = source and any(n.name == variable.name for n in source.walk())
        if self._unit.is_cplusplus or names_itself:
            symbols.expose(variable)  # a constructor may keep its `this`
        changed = symbols.values_of(variable) if source else ()
        return self._opaque("other", error.reason, error.node, variable.operands, (), changed)

    def _if(self, node: Node) -> list[Statement]:
        if (chosen := chosen_arms(node, self._unit.text)) is not None:
            return [statement for arm in chosen for statement in self.block(arm)]
        test = node.children[0]
        arms = [self.block(child) for child in node.children[1:]]
        try:
            steps = hoist(test, self._values)
            condition = steps.values.test(test)
        except UnsupportedError as error:
            body = self._alternatives(arms, error.reason, node)
            return [self._opaque("other", error.reason, error.node, [test], body)]
        then, otherwise = ((*steps.after, *arm) for arm in [*arms, ()][:2])
        return [*steps.before, If(condition, then, otherwise, self._positions.location(node.start))]

    def _switch(self, node: Node) -> Statement:
        test, body = node.children
        arms: list[list[Statement]] = [[]]
        for child in body.children if body.kind == "block" else [body]:
            while child.kind == "case":
                arms.append([])
                self._run = next(self._runs)
                child = child.children[-1]
            arms[-1] += self._statement(child)
        self._run = next(self._runs)
        reason = "it has a 'switch'"
        return self._opaque("other", reason, node, [test], self._alternatives(arms, reason, node))

    def _alternatives(
        self, arms: Sequence[Sequence[Statement]], reason: str, node: Node
    ) -> Sequence[Statement]:
        """One `Opaque` for each arm, since none of them is sure to run before another."""
        arms = [arm for arm in arms if arm]
        if len(arms) == 1:
            return arms[0]
        return [self._opaque("other", reason, node, body=arm) for arm in arms]

    def _span(self, loop: Node) -> Span | None:
        if self._in_parallel or self._is_constexpr or self._symbols.is_inlined:
            return None
        end, is_bound = end_of(loop, self._positions), has_binding_pragma(loop.start, self._unit)
        return self._positions.loop_span(loop.start, end, self._run, is_bound)

    def _is_plain_range(self, node: Node) -> bool:
        """The tree leaves out a statement in front of the variable."""
        if len(node.children) != 3 or node.children[0].kind != "variable":
            return False
        heading = self._unit.text[node.start : node.children[0].start]
        return "".join(heading.split()) == "for(" and not has_label(node.children[2])

    def _range(self, node: Node) -> list[Statement]:
        variable, container, body = node.children
        try:
            counted = count_range(node, self._values)
        except UnsupportedError as error:
            inner = [*declare(variable, self._values), self._unread(variable, error)]
            inner += self.block(body)
            return [self._opaque("loop", error.reason, error.node, [container], inner)]
        first = tuple(self._declaration(variable))
        loop = self._counted(node, replace(counted, first=first), body)
        loop = replace(loop, header=range_header(node, counted.text, loop.span, self._unit))
        if not counted.text:
            return [loop]
        return [
            self._opaque(
                "other", "the range of a loop in it depends on data", container, [container]
            ),
            loop,
        ]

    def _for(self, node: Node) -> list[Statement]:
        clauses = clauses_of(node, self._positions)
        if self._unit.is_cplusplus and not has_label(clauses.body):
            with suppress(UnsupportedError):
                if counted := count_iterators(clauses, self._values):
                    return [self._counted(node, counted, clauses.body)]
        return self._loop(node, clauses)

    def _counted(self, node: Node, counted: Counted, body: Node) -> SourceLoop:
        return SourceLoop(
            number=next(self._numbers),
            span=self._span(node),
            prologue=counted.prologue,
            condition=counted.condition,
            body=counted.first + without_jumps(self.block(body), "continue"),
            step=counted.step,
            location=self._positions.location(node.start),
            inlined_from=self._symbols.function.name if self._symbols.is_inlined else None,
            scope=self._symbols.visible_at(node.start),
        )

    def _loop(self, node: Node, clauses: Clauses) -> list[Statement]:
        try:
            if clauses.condition is None:
                raise UnsupportedError("the loop has no condition", node)
            if has_label(clauses.body):
                reason = "the loop has a label, so it can be entered in the middle"
                raise UnsupportedError(reason, node)
            steps = hoist_steps(clauses.condition, self._values)
            condition = steps.values.loop_test(clauses.condition)
        except UnsupportedError as error:
            return self._uncounted(clauses, error)
        leaves = any(part.kind in ("break", "continue") for part in clauses.body.walk())
        if node.kind == "do" and condition == Constant(0, condition.type) and not leaves:
            return list(self.block(clauses.body))
        loop = SourceLoop(
            number=next(self._numbers),
            span=self._span(node),
            prologue=tuple(self._initial(clauses.initial)),
            before_test=steps.before,
            condition=condition,
            after_test=steps.after,
            body=without_jumps(self.block(clauses.body), "continue"),
            step=tuple(self._initial(clauses.increment)),
            location=self._positions.location(node.start),
            tests_first=node.kind != "do",
            inlined_from=self._symbols.function.name if self._symbols.is_inlined else None,
            scope=self._symbols.visible_at(node.start),
        )
        return [replace(loop, header=header_of(node, clauses, loop.span, self._unit))]

    def _uncounted(self, clauses: Clauses, error: UnsupportedError) -> list[Statement]:
        before = self._initial(clauses.initial)
        parts = [part for part in (clauses.condition, clauses.increment) if part]
        body = self.block(clauses.body)
        return [*before, self._opaque("loop", error.reason, error.node, parts, body)]

    def _initial(self, clause: Node | None) -> list[Statement]:
        if clause is None:
            return []
        if clause.is_expression:
            return self._expression(clause)
        return [part for child in clause.children for part in self._declaration(child)]

    def _opaque(
        self,
        kind: OpaqueKind,
        reason: str,
        at: Node,
        parts: Sequence[Node] = (),
        body: Sequence[Statement] = (),
        assigns: tuple[Value, ...] = (),
    ) -> Opaque:
        location = self._positions.location(at.start)
        inner = [self.block(block) for part in parts for block in _blocks_in(part)]
        if inner:
            body = self._alternatives([*inner, body], reason, at)
        statement = Opaque(kind, reason, location, assigns=assigns, body=tuple(body))
        return describe(statement, parts, self._symbols)


def _blocks_in(expression: Node) -> Iterator[Node]:
    for child in expression.children if expression.kind != "lambda" else ():
        yield from [child] if child.kind == "block" else _blocks_in(child)
