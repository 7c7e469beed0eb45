"""Statements as indented C."""

from textwrap import wrap

from itercomp.compiler.codegen.c.expressions import ExpressionPrinter, barrier
from itercomp.compiler.codegen.c.names import Identifiers
from itercomp.compiler.codegen.memory import ALIGNMENT
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.lowered.statements import (
    AssignStmt,
    CommentStmt,
    DeclStmt,
    EvalStmt,
    ForStmt,
    IfStmt,
    ReturnStmt,
    ScopeStmt,
    Stmt,
    Stmts,
    WhileStmt,
)
from itercomp.compiler.ir.lowered.types import (
    INDEX,
    ArrayType,
    PointerType,
    VectorType,
    element_of,
    integer_type,
)
from itercomp.compiler.ir.lowered.values import Expr, Index, Op, Var, binary, index
from itercomp.core.machine import Dialect

_TABLE_WIDTH = 92
INDENT = "    "


class StatementPrinter:
    def __init__(self, names: Identifiers, values: ExpressionPrinter, dialect: Dialect) -> None:
        self._names, self._values, self._text, self._dialect = names, values, values.text, dialect
        self._is_c89 = dialect.macros.keys().isdisjoint(("__STDC_VERSION__", "__cplusplus"))

    def body(self, body: Stmts) -> list[str]:
        """The lines between a pair of braces. A last statement needs no scope of its own."""
        lines: list[str] = []
        with self._names.scope():
            for statement in body:
                own = self._lines(statement)
                if statement is body[-1] and own[0] == "{":
                    lines += own[1:-1]
                else:
                    lines += [INDENT + line for line in own]
        return lines

    def declaration(self, variable: Var, const: bool = False) -> str:
        kind, name = self._values.type(variable.type), self._names.declare(variable.name)
        if isinstance(variable.type, PointerType):
            return f"{kind}{'const ' * const}{name}"
        length = f"[{variable.type.length}]" if isinstance(variable.type, ArrayType) else ""
        return f"{'const ' * const}{kind} {name}{length}"

    def _lines(self, statement: Stmt) -> list[str]:
        text = self._text
        match statement:
            case DeclStmt():
                return self._declared(statement)
            case AssignStmt(target, value, if_changed=True):
                return self._stored_if_changed(target, value)
            case AssignStmt(target, value):
                return [f"{self._assignment(target, value)};"]
            case EvalStmt(value):
                return [f"{text(value)};"]
            case ReturnStmt(value):
                return [f"return {text(value)};"]
            case CommentStmt():
                return [f"/* {statement.text} */"]
            case ScopeStmt(body):
                return ["{", *self.body(body), "}"]
            case IfStmt(condition, (ReturnStmt(value),), ()):
                return [f"if ({text(condition)}) return {text(value)};"]
            case IfStmt():
                return self._branches(statement)
            case ForStmt():
                return self._loop(statement)
            case WhileStmt(condition, body, counter, step, unroll):
                header = f"while ({text(condition)})"
                if counter:
                    header = f"for (; {text(condition)}; {self._advance(counter, step)})"
                return [*self._unrolling(unroll), f"{header} {{", *self.body(body), "}"]
        raise AssertionError(f"a {type(statement).__name__} has not been expanded")

    def _declared(self, statement: DeclStmt) -> list[str]:
        variable, value, storage = statement.variable, statement.value, statement.storage
        is_array = isinstance(variable.type, ArrayType)
        if storage == "shared":
            return self._shared(variable)
        if storage == "table":
            assert isinstance(value, Op)
            numbers = wrap(", ".join(map(self._text, value.operands)), _TABLE_WIDTH)
            head = f"static {self.declaration(variable, const=True)} = {{"
            return [head, *(INDENT + line for line in numbers), "};"]
        if isinstance(value, Op) and value.name == "barrier" and isinstance(value.type, VectorType):
            first = self._declared(DeclStmt(variable, value.operands[0]))
            return [*first, barrier(self._text(variable), value.attribute)]
        given = f" = {self._values.initialiser(value)}" if value else ""
        text = self.declaration(variable, const=storage in ("const", "unused"))
        if storage == "unused" or (is_array and value):
            text += " __attribute__((unused))"
        elif is_array:
            text += f" __attribute__((aligned({ALIGNMENT})))"
        return [f"{'static ' * (storage == 'static')}{text}{given};"]

    def _shared(self, array: Var) -> list[str]:
        """Defines it as C++ does an inline variable, so that the linker keeps one. C has no way to.

        A weak array would take its room once for each object.
        """
        symbol, kind = array.name, array.type
        assert isinstance(kind, ArrayType)
        directives = (
            f'.pushsection .bss.{symbol},\\"awG\\",%nobits,{symbol},comdat',
            f".weak {symbol}",
            f".hidden {symbol}",
            f".balign {ALIGNMENT}",
            f"{symbol}: .zero {kind.length * kind.element.size}",
            ".popsection",
        )
        return [
            f'__asm__(".ifndef {symbol}\\n"',
            *(f'        "{directive}\\n"' for directive in directives),
            '        ".endif");',
            f'extern {kind.element.name} {self._text(array)}[] __asm__("{symbol}");',
        ]

    def _assignment(self, target: Expr, value: Expr) -> str:
        if isinstance(target, Var) and target.type == INDEX:
            own = index(target.name)
            match value:
                case Index(Affine(terms, step)) if terms == own.form.terms:
                    return self._advance(target.name, step)
                case Op("-", (left, right)) if left == own:
                    return f"{self._text(target)} -= {self._text(right)}"
        return f"{self._values.target(target)} = {self._text(value)}"

    def _advance(self, counter: str, step: int) -> str:
        return self._names.of(counter) + ("++" if step == 1 else f" += {step}")

    def _stored_if_changed(self, target: Expr, value: Expr) -> list[str]:
        kind, place, given = element_of(target.type), self._text(target), self._text(value)
        if not kind.is_float:
            new = self._names.declare("new#")
            declared = f"const {kind.name} {new} = {given};"
            return [declared, f"if ({place} != {new}) {{", f"{INDENT}{place} = {new};", "}"]
        # Equal floats may differ in a zero's sign, and a NaN differs from itself.
        old, new = self._names.declare("old#"), self._names.declare("new#")
        number, bits = map(self._names.of, ("@number", "@bits"))
        members = f"{kind.name} {number}; {integer_type(kind.size, signed=False).name} {bits};"
        return [
            f"union {{ {members} }} {old}, {new};",
            f"{old}.{number} = {place};",
            f"{new}.{number} = {given};",
            f"if ({old}.{bits} != {new}.{bits}) {{",
            f"{INDENT}{place} = {new}.{number};",
            "}",
        ]

    def _branches(self, test: IfStmt) -> list[str]:
        lines = [f"if ({self._text(test.condition)}) {{", *self.body(test.body)]
        match test.otherwise:
            case ():
                return [*lines, "}"]
            case (IfStmt() as chained,):
                first, *rest = self._branches(chained)
                return [*lines, f"}} else {first}", *rest]
        return [*lines, "} else {", *self.body(test.otherwise), "}"]

    def _loop(self, loop: ForStmt) -> list[str]:
        name, pragmas = self._names.of(loop.counter), self._unrolling(loop.unroll)
        if team := loop.parallel:
            self._values.headers.add("omp.h")
            threads = f"(int)itercomp_min({team.threads}, omp_get_max_threads())"
            clauses = f"num_threads({threads}) schedule({team.schedule}, 1)"
            pragmas = [f"#pragma omp parallel for {clauses}"]
        start = f"{'' if self._is_c89 else 'long '}{name} = {self._text(loop.first)}"
        test = self._text(binary("<", index(loop.counter), loop.end))
        header = f"for ({start}; {test}; {self._advance(loop.counter, loop.step)}) {{"
        lines = [*pragmas, header, *self.body(loop.body), "}"]
        if not self._is_c89:
            return lines
        return ["{", *(INDENT + line for line in (f"long {name};", *lines)), "}"]

    def _unrolling(self, times: int) -> list[str]:
        prefix = "GCC " if self._dialect.family == "gcc" or times == 1 else ""
        return [f"#pragma {prefix}unroll {times}"] if times else []
