"""Expressions and types as C, with the vector extensions of gcc and clang."""

import json
from string import Template

from itercomp.compiler.codegen.c.literals import literal
from itercomp.compiler.codegen.c.names import Spelling
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import COMPARISONS, INT, LOGICAL, Type
from itercomp.compiler.ir.lowered.effects import winning_comparison
from itercomp.compiler.ir.lowered.gathers import gather_parts
from itercomp.compiler.ir.lowered.types import (
    PointerType,
    ValueType,
    VectorType,
    element_of,
    integer_type,
    lanes_of,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    BINARY_OPERATORS,
    UNARY_OPERATORS,
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    binary,
    is_op,
    parts_of,
)
from itercomp.target.isa.tables import instruction_named

_PAIR = integer_type(4, signed=False)  # what an `itercomp_pair` holds
# The spelling of each service, and the header that it needs besides support.h.
_SERVICES = {
    "min": ("itercomp_min({})", ""),
    "max": ("itercomp_max({})", ""),
    "floor_divide": ("itercomp_floor({})", ""),
    "checked_multiply": ("itercomp_times({})", ""),
    "apart": ("itercomp_apart({})", ""),
    "claim_slot": ("itercomp_claim({}, __builtin_frame_address(0))", ""),
    "release_slot": ("itercomp_release({})", ""),
    "row": ("itercomp_row({})", ""),
    "row_pitch": ("itercomp_pitch({})", ""),
    "row_origin": ("itercomp_origin({})", ""),
    "take_turns": ("itercomp_take_turns({})", ""),
    "huge_pages": ("itercomp_huge_pages({})", ""),
    "trusts_library": ("itercomp_trusts({})", "features.h"),
    "malloc": ("__builtin_malloc({})", ""),
    "free": ("__builtin_free({})", ""),
    "errno": ("errno", "errno.h"),
    "thread_number": ("(long)omp_get_thread_num()", "omp.h"),
    "fence": ('__asm__ __volatile__("")', ""),
}


def barrier(name: str, constraint: str) -> str:
    return f'__asm__("" : "+{constraint}"({name}));'


class ExpressionPrinter:
    """It notes what its text needs. `prefix` starts the names of typedefs at file scope."""

    def __init__(self, names: Spelling, prefix: str) -> None:
        self._names, self._prefix = names, prefix
        self.vector_types: dict[VectorType, str] = {}
        self.aliasing_types: dict[Type, str] = {}
        self.services: set[str] = set()
        self.headers: set[str] = set()

    def type(self, kind: ValueType) -> str:
        """Of an array, it is that of the elements."""
        element = element_of(kind)
        if isinstance(kind, VectorType):
            if kind not in self.vector_types:
                name = f"{element.name.replace(' ', '_')}@x{kind.lanes}"
                self.vector_types[kind] = self._names.of(name)
            return self.vector_types[kind]
        if not isinstance(kind, PointerType):
            return element.name
        name = element.name
        if kind.may_alias:
            # Compilers look into a call that is not inlined, and trust the types that it stores.
            name = self.aliasing_types[element] = f"{self._prefix}_any_{name.replace(' ', '_')}"
        return f"{'const ' * kind.const}{name} *{'__restrict ' * kind.restrict}"

    def text(self, value: Expr) -> str:
        if isinstance(value, Var):
            return self._names.of(value.name)
        if isinstance(value, Op):
            return self._operation(value)
        if isinstance(value, MemRef):
            return self._load(value, value.type)
        if isinstance(value, Index):
            return self._form(value.form)
        if isinstance(value.type, Type):
            return literal(value.value, value.type)
        return f"({self.type(value.type)}){{0}}"

    def initialiser(self, value: Expr) -> str:
        if isinstance(value, Const) and repr(value.value) == "0":
            return "0" if isinstance(value.type, Type) else "{0}"
        if isinstance(value, Op) and value.name == "gather":
            return f"{{{self._listed(value)}}}"
        return self.text(value)

    def target(self, value: Expr) -> str:
        if isinstance(value, MemRef) and isinstance(value.type, VectorType):
            return f"*({self.type(value.type)} *)&{self._element(value)}"
        return self.text(value)

    def _form(self, form: Affine) -> str:
        of = self._names.of
        return str(
            Affine(tuple([(of(name), factor) for name, factor in form.terms]), form.constant)
        )

    def _factor(self, form: Affine) -> str:
        text = self._form(form)
        return f"({text})" if " " in text or text[0] == "-" else text

    def _offset(self, element: MemRef) -> str:
        terms = [f"{self._factor(row)} * {self._factor(pitch)}" for row, pitch in element.rows]
        if panel := element.panel:
            position = self._factor(panel.position)
            terms.append(f"{position} / {panel.width} * {panel.pitch}")
            terms += [] if panel.aligned else [f"{position} % {panel.width}"]
        if element.offset.terms or element.offset.constant or not terms:
            terms.append(self._form(element.offset))
        return " + ".join(terms).replace("+ -", "- ")

    def _element(self, element: MemRef) -> str:
        return f"{self._names.of(element.array)}[{self._offset(element)}]"

    def _load(self, element: MemRef, kind: ValueType) -> str:
        """The bits that lie there, as a `kind`."""
        if not isinstance(element.type, VectorType):
            return self._element(element)
        # A vector's type promises the alignment of its elements.
        if isinstance(kind, VectorType) and kind.element.size <= element.type.element.size:
            return f"*(const {self.type(kind)} *)&{self._element(element)}"
        if (element.type.element.size, element.type.lanes) == (2, 2) and kind == _PAIR:
            # Where there are no vectors, compilers would load the halves one by one.
            return f"((const itercomp_pair *)(const void *)&{self._element(element)})->both_"
        return f"({self.type(kind)}){self._load(element, element.type)}"

    def _listed(self, op: Op) -> str:
        return ", ".join(map(self.text, op.operands))

    def _lanes(self, op: Op) -> str:
        """Braces convert a narrow constant, so it needs no cast."""
        lanes = (
            str(e.value) if isinstance(e, Const) and size_of(e.type) < INT.size else self.text(e)
            for e in op.operands
        )
        return ", ".join(lanes)

    def _operand(self, parent: Op, place: int) -> str:
        operand = parent.operands[place]
        text = self.text(operand)
        return text if _is_bare(_operator_of(operand, text), parent.name, place) else f"({text})"

    def _operation(self, op: Op) -> str:
        name, operands = op.name, op.operands
        if name == "+" and isinstance(operands[1], Index):
            return f"{self._operand(op, 0)} + {self.text(operands[1])}".replace("+ -", "- ")
        if name in BINARY_OPERATORS:
            return f"{self._operand(op, 0)} {name} {self._operand(op, 1)}"
        if name in UNARY_OPERATORS:
            return UNARY_OPERATORS[name] + self._operand(op, 0)
        if name in _SERVICES:
            spelling, header = _SERVICES[name]
            self.services.add(name)
            self.headers.update([header] if header else [])
            return spelling.format(self._listed(op))
        match name:
            case "bitcast" if (
                isinstance(loaded := operands[0], MemRef) and lanes_of(loaded.type) > 1
            ):
                return self._load(loaded, op.type)
            case "convert" if isinstance(op.type, VectorType):
                return f"__builtin_convertvector({self._listed(op)}, {self.type(op.type)})"
            case "convert" | "bitcast":
                return f"({self.type(op.type)}){self._operand(op, 0)}"
            case "select":
                return "{} ? {} : {}".format(*(self._operand(op, place) for place in range(3)))
            case "load":
                gather = gather_parts(op)
                position = gather.position(each for each, _ in gather.terms)
                if gather.offset != Affine():
                    position = binary("+", position, Index(gather.offset))
                return f"{self._names.of(gather.array)}[{self.text(position)}]"
            case "lane":
                return f"{self._operand(op, 0)}[{self.text(operands[1])}]"
            case "broadcast" if isinstance(op.type, VectorType):
                return f"({self.type(op.type)}){{{', '.join([self._lanes(op)] * op.type.lanes)}}}"
            case "vector" | "gather":
                return f"({self.type(op.type)}){{{self._lanes(op)}}}"
            case "shuffle" if isinstance(operands[1].type, VectorType):
                return f"__builtin_shufflevector({self._listed(op)})"
            case "shuffle":
                return f"__builtin_shufflevector({self.text(operands[0])}, {self._listed(op)})"
            case "address":
                return f"&{self._listed(op)}"
            case "either":
                # Compilers would make a branch of `?:`.
                mask, first, second = map(self.text, operands)
                a, b = (f"(__UINTPTR_TYPE__)&{place}" for place in (first, second))
                chosen = f"{b} + (({a} - {b}) & (__UINTPTR_TYPE__){mask})"
                return f"*(__typeof__(&{first}))({chosen})"
            case "invoke":
                return f"{op.attribute}({self._listed(op)})"
            case "cpu_supports":
                return f"__builtin_cpu_supports({json.dumps(op.attribute)})"
            case "instruction":
                return self._instruction(op)
            case "prefetch" if isinstance(element := operands[0], MemRef):
                # As an integer, the address may lie outside the array.
                offset = f"(unsigned long)({self._offset(element)}) * {size_of(element.type)}"
                start = f"(unsigned long){self._names.of(element.array)}"
                return f"__builtin_prefetch((const void *)({start} + {offset}))"
            case "call" if not winning_comparison(op):
                return f"__builtin_{op.attribute}({self._listed(op)})"
        return f"__extension__({{ {' '.join(self._statements(op))} }})"

    def _statements(self, op: Op) -> tuple[str, ...]:
        """For what needs variables. They are numbered, so that none hides one of an operand's."""
        kind, values = self.type(op.type), [self.text(operand) for operand in op.operands]
        depth = sum(is_op(part, "barrier", "call", "round") for part in parts_of(op))
        if op.name == "barrier":
            name = f"itercomp_hidden{depth}"
            return f"{kind} {name} = {values[0]};", barrier(name, op.attribute), f"{name};"
        if op.name == "round":
            # A cast would not do: clang fuses through it.
            return (
                f"const {kind} itercomp_rounded{depth} = {values[0]};",
                f"itercomp_rounded{depth};",
            )
        order = winning_comparison(op)
        assert order, f"{op.name} has not been legalised"
        # Unlike `<`, these raise nothing for a NaN.
        a, b = f"itercomp_first{depth}", f"itercomp_second{depth}"
        return (
            f"const {kind} {a} = {values[0]}, {b} = {values[1]};",
            f"{b} != {b} ? {a} : {a} != {a} ? {b} : {a} {order} {b} ? {a} : {b};",
        )

    def _instruction(self, op: Op) -> str:
        entry, kind = instruction_named(op.attribute), self.type(op.type)
        assert entry
        self.headers.update([entry.header] if entry.header else [])
        given = {name: self._operand(op, place) for place, name in enumerate(entry.operand_types)}
        text = Template(entry.spelling).substitute(given, type=kind)
        # Builtins and headers have vector types of their own.
        return f"({kind}){text}" if isinstance(op.type, VectorType) else text


def _operator_of(value: Expr, text: str) -> str:
    """The outermost one of its text. Any cast counts as "cast", and what has none gives ""."""
    if isinstance(value, Index):
        is_sum = " + " in text or " - " in text
        return "+" if is_sum else "*" if " " in text else "neg" if text[0] == "-" else ""
    if isinstance(value, MemRef):
        return "cast" if isinstance(value.type, VectorType) else ""
    if not isinstance(value, Op):
        return ""
    if value.name in ("convert", "bitcast", "instruction"):
        return "cast"
    return value.name if is_op(value, "select", *BINARY_OPERATORS, *UNARY_OPERATORS) else ""


def _is_bare(inner: str, outer: str, place: int) -> bool:
    """Whether an operand needs no parentheses, and no compiler would suggest them."""
    if inner in ("", "cast", "~"):
        return not inner or outer != "lane"
    if outer == "select":
        return inner in COMPARISONS
    if outer in ("+", "-"):
        return inner in ("*", "/") or (place == 0 and inner in ("+", "-"))
    if outer in COMPARISONS:
        return inner in ("+", "-", "*", "/", "%", "neg")
    if outer in LOGICAL and inner in COMPARISONS:
        return True
    return place == 0 and inner == outer and outer in ("*", "|", "&", *LOGICAL)
