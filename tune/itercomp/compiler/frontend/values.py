"""Translates expressions that have no side effects, numbers and pointers alike, into the IR."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from itercomp.compiler.frontend.binding import inline
from itercomp.compiler.frontend.call_sites import CallSite, call_site, called_name
from itercomp.compiler.frontend.containers import (
    PLACES,
    container_call,
    container_size,
    container_start,
    data_of,
    element_of,
)
from itercomp.compiler.frontend.conversions import Conversions, as_test, cast
from itercomp.compiler.frontend.cplusplus import chooser, is_object
from itercomp.compiler.frontend.fields import array_field, pointer_flag, scalar_field
from itercomp.compiler.frontend.inlining import InlinedCall, as_expression
from itercomp.compiler.frontend.layouts import layout_of
from itercomp.compiler.frontend.library import callee, chosen, pure_name, selected
from itercomp.compiler.frontend.row_pointers import nested_vector, row_table
from itercomp.compiler.frontend.struct_arrays import channel, in_array
from itercomp.compiler.frontend.struct_places import is_in_value, locate, number_in
from itercomp.compiler.frontend.struct_values import computed_struct
from itercomp.compiler.frontend.struct_variables import view_types
from itercomp.compiler.frontend.structs import Located, Split
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import bare, is_assignment, variable_of
from itercomp.compiler.ir.expressions import (
    COMPARISONS,
    LOGICAL,
    Address,
    Binary,
    Call,
    Constant,
    Distance,
    Element,
    Expression,
    Pointer,
    Select,
    Type,
    Unary,
    Variable,
)
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.ssa import Body, Declare
from itercomp.compiler.ir.ssa import statements as nested
from itercomp.compiler.ir.substitution import start_of

_REASONS = {
    "statement-expression": "it has statements inside an expression",
    "string": "it uses a string",
    "list": "it uses an initialiser list",
    "sizeof": "it takes the size of a variable-length array",
}


@dataclass(frozen=True)
class Values:
    """Each method raises `UnsupportedError` for what the IR cannot express."""

    symbols: Symbols
    lenient: bool = False  # volatile elements pass: such results only show what is touched
    stepping: Sequence[Node] = ()  # each `k--` that the caller accounts for; it reads as `k`
    results: Mapping[Node, Expression | None] = field(default_factory=dict)  # of hoisted calls

    @property
    def conversions(self) -> Conversions:
        return Conversions(self.symbols.unit.dialect)

    def with_results(self, results: Mapping[Node, Expression | None]) -> Values:
        return replace(self, results=dict(results))

    def of(self, node: Node) -> Expression:
        if constant := self.symbols.constants.of(node):
            return constant
        if node.kind == "parentheses" or node.operator == "__extension__" or node in self.stepping:
            return self.of(node.operands[0])
        if node.kind == "generic" and (arm := selected(node)):
            return self.of(arm)
        if node in self.symbols.elements:
            return self._read(node)
        if node.kind == "call":
            return self._call(node)
        if is_in_value(node, self.symbols):
            return self._in_value(node)
        if node.kind == "member":
            member = scalar_field(node, self.symbols)
            return Variable(member.name, member.type)
        if (tested := _null_test(node)) and (number := node.type.arithmetic):
            is_set = self.test(tested)
            return cast(
                Unary("!", is_set, is_set.type) if node.operator == "==" else is_set, number
            )
        if node.kind == "binary" and node.operator == "-" and node.operands[1].type.inner:
            return cast(self._distance(node), arithmetic_type(node))
        if node.kind == "list" and (number := node.type.arithmetic) and not node.operands[1:]:
            zero = Constant(0, self.conversions.int)
            return cast(self.of(node.operands[0]) if node.operands else zero, number)
        if node.kind in _REASONS:
            raise UnsupportedError(_REASONS[node.kind], node)
        if is_assignment(node):
            raise UnsupportedError(f"it has '{node.operator}' inside an expression", node)
        if node.kind in ("name", "subscript") or (node.kind, node.operator) == ("unary", "*"):
            return self._read(node)
        if node.kind == "cast" and (
            not node.operands or (self.symbols.unit.is_cplusplus and is_object(node.operands[-1]))
        ):
            raise UnsupportedError("it casts to a reference", node)
        if node.is_conversion or node.kind == "cast":
            return cast(self.of(node.operands[-1]), arithmetic_type(node))
        return self._operation(node)

    def is_taken_out(self, step: Node) -> bool:
        return step in self.stepping

    def loop_test(self, node: Node) -> Expression:
        """Here alone pointers may be compared: elsewhere they may be in different arrays."""
        test = bare(node)
        if test.kind == "binary" and test.operator == "&&":
            left, right = map(self.loop_test, test.operands)
            return Binary("&&", left, right, self.conversions.int)
        if test.kind == "binary" and test.operator in COMPARISONS and test.operands[0].type.inner:
            zero = Constant(0, self.conversions.ptrdiff)
            return Binary(test.operator, self._distance(test), zero, self.conversions.int)
        return self.test(node)

    def test(self, node: Node) -> Expression:
        """A value of which it only matters whether it is 0."""
        if bare(node).kind == "string":  # as in `assert(n && "no rows")`
            return Constant(1, self.conversions.int)
        if node.type.form == "pointer":
            integer = self.conversions.int
            flag = pointer_flag(bare(node), self.symbols, integer)
            return Binary(">", Variable(flag.name, integer), Constant(0, integer), integer)
        return as_test(self.of(node))

    def stored(self, node: Node) -> Expression:
        """What an assigning operator leaves in a number."""
        type_ = arithmetic_type(node.operands[0])
        if node.operator == "=":
            return cast(self.of(node.operands[1]), type_)
        promoted = self.conversions.promoted(type_)
        if node.kind == "unary":
            operator, right = node.operator[0], cast(Constant(1, self.conversions.int), promoted)
        else:
            operator, right = node.operator[:-1], self.of(node.operands[1])
        # The tree has already converted the right side to the type that is computed in.
        common = promoted if operator in ("<<", ">>") else right.type
        return cast(Binary(operator, cast(self.of(node.operands[0]), common), right, common), type_)

    def target(self, node: Node) -> Variable | Element:
        node = bare(node)
        if node.type.inner:
            name = f" '{node.name}'" if node.kind == "name" else ""
            raise UnsupportedError(f"it changes the pointer{name}", node)
        if not (target := self.lvalue(node)):
            self.writable(self.of(node), node)
            raise UnsupportedError("it assigns to something that is not a variable", node)
        return self.writable(target, node)

    def lvalue(self, node: Node) -> Variable | Element | None:
        """The object that a number is. None for a part of a temporary, and where that may be."""
        statements: Body = ()
        if node.kind != "call" and is_in_value(node, self.symbols):
            statements, own = number_in(node, self)
        elif node.kind == "call" and node not in self.symbols.elements:
            found = self.inlined(node)
            if found and isinstance(found.returned, Expression):
                statements, own = found.statements, found.returned
            elif found and isinstance(found.result, Variable):
                return None
            else:
                own = self.of(node)
                return own if isinstance(own, Element) and not chooser(node) else None
        else:
            own = self.of(node)
        if any(isinstance(each, Declare) and each.target == own for each in nested(statements)):
            return None
        number = self.of(node) if statements else own
        return number if isinstance(number, Variable | Element) else None

    def writable(self, target: Expression, at: Node) -> Variable | Element:
        kernel = self.symbols.kernel
        if not isinstance(target, Variable | Element):
            raise UnsupportedError("it assigns to something that is not a variable", at)
        if isinstance(target, Element) and kernel.all_arrays[target.array].const:
            raise UnsupportedError(f"it writes to '{target.array}', which is const", at)
        if isinstance(target, Variable) and kernel.all_scalars[target.name].storage == "field":
            if target.name not in kernel.assignable:
                label = kernel.all_scalars[target.name].label
                raise UnsupportedError(f"it writes to '{label}'", at)
            kernel.unset.add(target.name)
        return target

    def pointer(self, node: Node) -> Address:
        """What a pointer, or an array that decays to one, points at."""
        place = self._pointee(node)
        levels = node.type.levels[1:]
        array = self._array(place)
        rows = array.dimensions[len(place.indices) :]
        is_same_shape = len(levels) == len(rows) + 1 and all(
            level.form == "variable-array" or _length(row) == level.length
            for level, row in zip(levels, rows, strict=False)
        )
        # A cast may give a variable-length row any other length.
        is_reshaped = node.kind == "cast" and any(t.form == "variable-array" for t in levels)
        if not is_same_shape or is_reshaped or levels[-1].arithmetic != array.element:
            raise UnsupportedError(f"it reads '{array.spelling}' as another type", node)
        return place

    def address(
        self, node: Node, element: Type, rows: Sequence[Expression | None], volatile: bool
    ) -> Address:
        """As the value of a pointer to such rows, or to such an element if there are none."""
        address = self.pointer(node)
        array = self._array(address)
        is_same = (array.element, array.dimensions[len(address.indices) :]) == (
            element,
            tuple(rows),
        )
        if not is_same or (array.volatile and not volatile):
            raise UnsupportedError(f"it reads '{array.spelling}' as another type", node)
        return address

    def referred(self, node: Node, reference: Pointer) -> Address:
        """The element that a reference is bound to."""
        place = self._place(node)
        array, own = self._array(place), self.symbols.kernel.all_arrays[reference.name]
        is_same = array.element == own.element and not bare(node).type.is_enum
        if not is_same or array.volatile or array.dimensions[len(place.indices) :]:
            raise UnsupportedError(f"it reads '{array.spelling}' as another type", node)
        return place

    def _array(self, address: Address) -> Array:
        return self.symbols.kernel.all_arrays[address.base.name]

    def _compared(self, pointer: Node, user: Node) -> Address:
        """Pointers to structs are in the same order as those to their commonest numbers."""
        kinds = view_types(layout_of(pointer, self.symbols.unit)) if user.operator != "-" else []
        if not kinds:
            return self.pointer(pointer)
        return self._first(locate(pointer, self, user), kinds[0], user)

    def _distance(self, node: Node) -> Expression:
        to, origin = (self._compared(each, node) for each in node.operands)
        first, second = self._array(to), self._array(origin)
        if first.element != second.element or first.dimensions[1:] or second.dimensions[1:]:
            raise UnsupportedError("it compares pointers into rows", node)
        wide, offset = self.conversions.ptrdiff, self.conversions.offset
        gap: Expression = Constant(0, wide)
        if to.base != origin.base:
            gap = Distance(to.base, origin.base, wide)
        return cast(offset(offset(gap, "+", to.indices[0]), "-", origin.indices[0]), wide)

    def inlined(
        self, call: Node, site: CallSite | None = None, target: Split | None = None
    ) -> InlinedCall | None:
        """None unless the function can be inlined. It raises only for an argument."""
        site = site or call_site(call)
        if not site or chooser(call) or pure_name(call, self.symbols.unit):
            return None
        return inline(call, site, target, self)

    def struct(self, node: Node) -> Located:
        return computed_struct(node, self)

    def _in_value(self, node: Node) -> Expression:
        if result := self.results.get(node):
            return result
        statements, number = number_in(node, self)
        if value := as_expression(statements, number, self.conversions.ptrdiff):
            return value
        raise UnsupportedError("it computes a struct under a condition", node)

    def _operation(self, node: Node) -> Expression:
        if node.kind not in ("unary", "binary", "conditional") or node.operator == ",":
            what = (
                "the comma operator"
                if node.operator
                else "C++"
                if self.symbols.unit.is_cplusplus
                else "an extension of C"
            )
            raise UnsupportedError(f"it uses {what} inside an expression", node)
        if node.operator == "&" and node.kind == "unary":
            raise UnsupportedError("it takes an address", node)
        tests = 2 if node.operator in ("!", *LOGICAL) else node.kind == "conditional"
        parts = [*map(self.test, node.operands[:tests]), *map(self.of, node.operands[tests:])]
        type_ = arithmetic_type(node)
        if node.operator in ("!", *LOGICAL, *COMPARISONS):
            type_ = self.conversions.int  # C++ says `bool`, which would keep it from vectors
        if node.kind == "conditional":
            return Select(parts[0], cast(parts[1], type_), cast(parts[2], type_), type_)
        if node.kind == "binary":
            return Binary(node.operator, parts[0], parts[1], type_)
        if node.operator == "+":
            return cast(parts[0], type_)
        if node.operator in ("-", "~", "!"):
            return Unary(node.operator, parts[0], type_)
        raise UnsupportedError(f"it uses '{node.operator}'", node)

    def _call(self, node: Node) -> Expression:
        function = callee(node)
        if function and function.name == "__builtin_expect":
            self.of(node.operands[2])
            return self.of(node.operands[1])
        if choice := chooser(node):
            return chosen(choice, [self.of(argument) for argument in node.operands[1:]])
        if site := container_call(node, self.symbols, "size"):
            return container_size(site, node, self.symbols)
        if container_call(node, self.symbols, "operator[]"):
            return self._read(node)
        if result := self._result(node):
            if not isinstance(result, Address):
                return result
            arithmetic_type(node)
            return self._read(node)
        name = pure_name(node, self.symbols.unit)
        if name is None:
            raise UnsupportedError(f"it calls {called_name(node)}", node)
        return Call(name, tuple(map(self.of, node.operands[1:])), arithmetic_type(node))

    def _result(self, call: Node) -> Expression | None:
        """Of an inlined function. It is an `Address` for a pointer or a reference."""
        if result := self.results.get(call):
            return start_of(result, self.conversions.int) if isinstance(result, Pointer) else result
        inlined = self.inlined(call)
        return inlined.value if inlined else None

    def _returned(self, call: Node) -> Address:
        """What a call's pointer or reference leads to."""
        wide = self.conversions.ptrdiff
        if not self.lenient and (nested := nested_vector(call, self.symbols, wide)):
            return Address(Pointer(nested[0].name), tuple(map(self.of, nested[1:])))
        if site := container_call(call, self.symbols, *PLACES):
            start = container_start(site, call, self.symbols)
            array = data_of(start, element_of(site, call), self.symbols, call)
            index = map(self.of, site.arguments)
            if site.function.name.endswith("end"):
                return Address(Pointer(array.name), (container_size(site, call, self.symbols),))
            return Address(Pointer(array.name), (next(index, Constant(0, self.conversions.int)),))
        if isinstance(result := self._result(call), Address):
            return result
        if isinstance(result, Element) and (found := self.inlined(call)) and found.returned:
            return Address(result.base, result.indices)
        raise UnsupportedError(f"it calls {called_name(call)}", call)

    def _read(self, node: Node) -> Expression:
        if node.kind == "name" and not self._is_reference(node):
            return self._scalar(node)
        place = self._place(node)
        type_ = arithmetic_type(node)
        if (node.type.volatile or self._array(place).volatile) and not self.lenient:
            raise UnsupportedError(f"'{self._array(place).spelling}' is volatile", node)
        location = self.symbols.unit.positions.location(node.start)
        return Element(place.base, place.indices, type_, location)

    def _scalar(self, node: Node) -> Expression:
        type_ = arithmetic_type(node)
        variable = variable_of(node)
        if variable and isinstance(given := self.symbols.given.get(variable.identity), Expression):
            return given
        if variable and variable.identity in self.symbols.known:
            return self.symbols.known[variable.identity]
        if node.type.volatile and not self.lenient:
            raise UnsupportedError(f"'{node.name}' is volatile", node)
        if variable and variable.identity in self.symbols.unusable:
            raise UnsupportedError(self.symbols.unusable[variable.identity], node)
        if variable and self._is_field(variable):
            return Variable(scalar_field(node, self.symbols).name, type_)
        is_template = self.symbols.unit.source_of(node).endswith(">")
        if variable is None or variable.identity not in self.symbols.scalars or is_template:
            raise UnsupportedError(f"it uses '{node.name}'", node)
        return Variable(self.symbols.scalars[variable.identity].name, type_)

    def _is_reference(self, name: Node) -> bool:
        """A local one to a number, which is read as a pointer."""
        variable = variable_of(name)
        return bool(variable and variable.is_reference and variable.identity in self.symbols.arrays)

    def _is_field(self, variable: Node) -> bool:
        """A global that only a helper names, or a reference that the kernel is given."""
        symbols = self.symbols
        if variable.identity in symbols.borrowed:
            return True
        is_given = variable.kind == "parameter" and variable.identity in symbols.usage.variables
        is_plain = not (symbols.is_inlined or symbols.usage.is_hidden(variable) or self.lenient)
        return is_given and is_plain and variable.is_reference and _is_usable(variable, symbols)

    def _place(self, node: Node) -> Address:
        """Of `p[i]`, `i[p]`, `*p`, or a call that returns a reference."""
        node = bare(node)
        variable = variable_of(node)
        if isinstance(known := self.symbols.elements.get(node), Address):
            return known
        if variable and isinstance(given := self.symbols.given.get(variable.identity), Element):
            return Address(given.base, given.indices)
        if node.kind == "call" and node.type.arithmetic:
            return self._returned(node)
        if node.kind == "subscript":
            return self._sum(node, "+")
        if node.type.arithmetic and is_in_value(node, self.symbols):
            return self._within(node)
        if variable and self._is_reference(node):
            return self._named(variable, node)
        if (node.kind, node.operator) == ("unary", "*"):
            return self.pointer(node.operands[0])
        raise UnsupportedError("it takes an address", node)

    def _within(self, node: Node) -> Address:
        """Of a number, or an array of them, in a struct that has no path."""
        kind, found = node.type.levels[-1], locate(node, self, node)
        if not kind.arithmetic or kind.is_enum or node.type.levels[2:]:
            raise UnsupportedError(f"'{node.name}' has the type '{node.type.spelling}'", node)
        return self._first(found, kind.arithmetic, node)

    def _first(self, found: Located, kind: Type, at: Node) -> Address:
        place = channel(in_array(found.struct, self.symbols, at), kind, self.symbols, at)
        address = as_expression(found.statements, place, self.conversions.ptrdiff)
        if not isinstance(address, Address):
            raise UnsupportedError("it computes a pointer", at)
        return address

    def _sum(self, node: Node, operator: str) -> Address:
        base, term = node.operands if node.operands[0].type.inner else node.operands[::-1]
        if base.type.inner is None:
            raise UnsupportedError("it uses a vector type", node)
        place = self.pointer(base)
        index = self.conversions.offset(place.indices[-1], operator, self.of(term))
        return Address(place.base, (*place.indices[:-1], index))

    def _pointee(self, node: Node) -> Address:
        if node.kind in ("parentheses", "cast") or node.is_conversion:
            if not node.operands or node.operands[-1].type.inner is None:
                raise UnsupportedError("it makes a pointer from a number", node)
            return self.pointer(node.operands[-1])
        if node in self.stepping or (node.kind == "list" and len(node.operands) == 1):
            return self.pointer(node.operands[0])
        if is_in_value(node, self.symbols):
            return self._within(node)
        variable = variable_of(node)
        is_borrowed = (
            variable and variable.identity in self.symbols.borrowed - self.symbols.unusable.keys()
        )
        if node.kind == "member" or is_borrowed:
            array = array_field(node, self.symbols, self.conversions.int)
            return Address(Pointer(array.name), (Constant(0, self.conversions.int),))
        if variable:
            return self._named(variable, node)
        if node.kind == "call":
            return self._returned(node)
        if node.kind == "binary" and node.operator in ("+", "-"):
            return self._sum(node, node.operator)
        if (node.kind, node.operator) == ("unary", "&"):
            return self._place(node.operands[0])
        if not self.lenient and (table := row_table(node, self.symbols, self.conversions.ptrdiff)):
            first = Constant(0, self.conversions.int)
            return Address(Pointer(table.name), (self.of(node.operands[1]), first))
        if node.type.form != "pointer" and (node.kind == "subscript" or node.operator == "*"):
            row = self._place(node)
            return Address(row.base, (*row.indices, Constant(0, self.conversions.int)))
        if is_assignment(node):
            raise UnsupportedError("it moves a pointer inside an expression", node)
        self.of(node)
        raise UnsupportedError("it computes a pointer", node)

    def _named(self, variable: Node, node: Node) -> Address:
        symbols = self.symbols
        if variable.identity in symbols.unusable:
            raise UnsupportedError(symbols.unusable[variable.identity], node)
        if variable.type.form == "pointer" and variable.type.volatile and not self.lenient:
            raise UnsupportedError(f"'{variable.name}' is volatile", node)
        if variable.identity not in symbols.arrays:
            raise UnsupportedError(f"'{node.name}' has the type '{node.type.spelling}'", node)
        pointer = Pointer(symbols.arrays[variable.identity].name)
        return Address(pointer, (Constant(0, self.conversions.int),))


def arithmetic_type(node: Node) -> Type:
    if node.type.arithmetic:
        return node.type.arithmetic
    if node.kind == "name" and node.type.inner:
        raise UnsupportedError(f"it uses the pointer '{node.name}' as a value", node)
    raise UnsupportedError(f"it uses the type '{node.type.spelling}'", node)


def _is_usable(reference: Node, symbols: Symbols) -> bool:
    is_exact = not symbols.has_excess_precision(reference.referent)
    return is_exact and not may_be_misaligned(reference, symbols.aligned)


def _null_test(node: Node) -> Node | None:
    """The pointer of `p == NULL`, `p != 0`, or a conversion to `bool`."""
    if node.is_conversion and node.type.arithmetic and node.operands[0].type.form == "pointer":
        return node.operands[0] if node.type.arithmetic.kind == "bool" else None
    if node.kind == "binary" and node.operator in ("==", "!="):
        for pointer, other in (node.operands, node.operands[::-1]):
            if pointer.type.form == "pointer" and _is_null(other):
                return pointer
    return None


def _is_null(node: Node) -> bool:
    while (node := bare(node)).kind == "cast" and node.operands:
        node = node.operands[-1]
    return node.is_null_pointer or (node.kind == "number" and node.evaluate() == 0)


def _length(dimension: Expression | None) -> int | float | None:
    return dimension.value if isinstance(dimension, Constant) else None
