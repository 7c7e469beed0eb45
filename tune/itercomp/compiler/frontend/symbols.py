"""The scalars and arrays of a function, under names that are unique in it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from itercomp.compiler.frontend.c_types import CType
from itercomp.compiler.frontend.constants import Constants
from itercomp.compiler.frontend.inlining import Callee
from itercomp.compiler.frontend.naming import UniqueNames
from itercomp.compiler.frontend.pragmas import attributes, is_alias
from itercomp.compiler.frontend.structs import InArray, Split, Struct, StructPath
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import tokens
from itercomp.compiler.frontend.type_attributes import may_be_misaligned, uses_may_alias
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import Usage, returns_member
from itercomp.compiler.ir.expressions import (
    Address,
    Constant,
    Distance,
    Element,
    Expression,
    Pointer,
    Type,
    Value,
    Variable,
    walk,
)
from itercomp.compiler.ir.kernel import Array, Scalar, Storage
from itercomp.core.errors import Location
from itercomp.core.semantics import has_excess_precision

RESULT = -1  # the key of a struct that is returned by value
Key = int | None  # the identity of a variable; None is for `this`
Bindings = Mapping[Key, Struct | Expression]  # what parameters stand for
_MOST_CALLEES = 3000  # that are read for one kernel
# It takes a function, a call's arguments, the structs among those, and the caller.
CalleeReader = Callable[[Node, tuple[Node, ...], Bindings, "Symbols"], Callee | None]


class UnsupportedError(Exception):
    """The IR cannot express `node`. `reason` completes "left as it is: ..."."""

    def __init__(self, reason: str, node: Node) -> None:
        super().__init__(reason)
        self.reason = reason
        self.node = node


class Symbols:
    """Tables by `Node.identity`. A variable that is in none of them has an unsupported type.

    A function that is inlined has tables of its own, and shares the kernel's globals.
    """

    def __init__(
        self,
        function: Node,
        unit: Unit,
        read_callee: CalleeReader,
        caller: Symbols | None = None,
        bound: Bindings | None = None,
    ) -> None:
        self.unit = unit
        self.function = function
        self.callers: list[Symbols] = [*(caller.callers if caller else ()), self]
        self.kernel = self.callers[0]
        self.usage = Usage(function, unit)
        self.names: UniqueNames = caller.names if caller else UniqueNames(unit)
        self.constants: Constants = caller.constants if caller else Constants(unit)
        self.may_alias: bool = caller.may_alias if caller else uses_may_alias(function, unit)
        self.scalars: dict[int, Scalar] = {}
        self.arrays: dict[int, Array] = {}
        self.known: dict[int, Constant] = {}  # the scalars that are constants
        self.unusable: dict[int, str] = {}  # with the reason
        self.result: Value | None = None  # where an inlined function leaves its value
        self.returned: Struct | Expression | None = None  # or what its reference leads to
        self.given: dict[Key, Struct | Expression] = dict(bound or {})
        pairs = self.given.items()
        self.bound = {key: each for key, each in pairs if isinstance(each, StructPath)}
        self.objects = {key: each for key, each in pairs if isinstance(each, Split | InArray)}
        self.elements: dict[Node, Address | InArray] = {}  # of each iterator that is followed
        self.temporaries: dict[Node, Split] = {}
        self.indices: dict[tuple[Node, int], Variable] = {}  # see `held_index`
        self.unread: set[int] = set()  # the structs and references with an opaque declaration
        self.this = self.bound.get(None)
        self.borrowed: set[int] = set()  # globals that the kernel does not name: they are fields
        self._read_callee = read_callee
        self._callees: dict[object, Callee] = {}

        # Only the kernel's are used.
        self.all_scalars: dict[str, Scalar] = {}  # by name, with those of inlined functions
        self.all_arrays: dict[str, Array] = {}
        self.scalar_fields: dict[str, Scalar] = {}  # by name
        self.array_fields: dict[str, Array] = {}
        self.borrowed_arrays: dict[str, Node] = {}  # those of them that are globals
        self.parts: set[str] = set()  # the scalars that are numbers of a struct
        self.own_parts: set[str] = set()  # the scalars and views of the kernel's own variables
        self.declared_later: set[str] = set()  # what only its place keeps the kernel from naming
        self.unset: set[str] = set()  # the fields that made-up inputs cannot set
        self.assignable: set[str] = set()  # the fields that a loop may store to
        self.aligned: set[int] = set()  # see `may_be_misaligned`
        self._not_inlined: set[object] = set()  # functions, each with a depth and its structs
        self._callees_read = 0

        self._names = self._own_names()
        self._variables = {name: self.usage.variables[key] for key, name in self._names.items()}
        for variable in self.usage.variables.values():
            if problem := self._problem(variable):
                self.unusable[variable.identity] = problem
            if constant := self.constants.of_variable(variable):
                self.known[variable.identity] = constant
            elif variable.identity not in self._names:
                self._borrow(variable)
            elif variable.type.arithmetic:
                self._add_scalar(variable, variable.type.arithmetic)
        if caller:
            self._add_result()

    @property
    def is_inlined(self) -> bool:
        return self is not self.kernel

    @property
    def returns_place(self) -> bool:
        """Whether its `return` sets `returned`: scalars have no address, nor has a struct."""
        function = self.function
        held = function.result_referent or function.result_type.inner
        if held is None or held.inner or held.spelling.endswith("void"):
            return False
        has_scalars = any(isinstance(each, Split | Variable) for each in self.given.values())
        return not held.arithmetic or (has_scalars and function.result_referent is not None)

    def is_own(self, variable: Node) -> bool:
        """Whether these tables are the ones that describe it."""
        return variable.identity in self._names

    def value_of(self, variable: Node) -> Value | None:
        """What a use of `variable` reads or writes."""
        if scalar := self.scalars.get(variable.identity):
            return Variable(scalar.name, scalar.type)
        array = self.arrays.get(variable.identity)
        return Pointer(array.name) if array else None

    def values_of(self, variable: Node) -> tuple[Value, ...]:
        """As `value_of`, with a struct's scalars and views."""
        struct = self.objects.get(variable.identity)
        if isinstance(struct, Split):
            return tuple(each for _, each in struct.numbers if isinstance(each, Variable))
        if isinstance(struct, InArray):
            return struct.start if isinstance(struct.start, tuple) else ()
        value = self.value_of(variable)
        return (value,) if value else ()

    def keep_parts(self, variable: Node) -> None:
        """The kernel has them even if no statement that can be read declares them."""
        if not self.is_inlined:
            self.own_parts.update(value.name for value in self.values_of(variable))

    def expose(self, variable: Node) -> None:
        """From now on, code that does not name this struct may read or change it."""
        if isinstance(self.objects.get(variable.identity), Split) and not self.is_inlined:
            for name in (value.name for value in self.values_of(variable)):
                self.all_scalars[name] = replace(self.all_scalars[name], address_taken=True)

    def location(self, node: Node) -> Location:
        return self.unit.positions.location(node.start)

    def callee(
        self, function: Node, call: Node, arguments: tuple[Node, ...], bound: Bindings
    ) -> Callee | None:
        """A function that cannot be inlined is read once, or a tree of calls would take ages."""
        failures = self.kernel._not_inlined
        kinds = (each if isinstance(each, StructPath) else type(each) for each in bound.values())
        key, own = (function.instance, len(self.callers), *kinds), (call, *bound.values())
        if own not in self._callees and key not in failures:
            self.kernel._callees_read += 1
            if self.kernel._callees_read > _MOST_CALLEES:
                return None
            if found := self._read_callee(function, arguments, bound, self):
                self._callees[own] = found
            else:
                failures.add(key)
        return self._callees.get(own)

    def add_reference(self, parameter: Node, type_: Type) -> Variable:
        self._add_scalar(parameter, type_)
        return Variable(self._names[parameter.identity], type_)

    def add_local_reference(self, variable: Node) -> None:
        """float &x = a[i]; x = 0;    ->    float *x = &a[i]; x[0] = 0;"""
        held = variable.referent
        if (
            not held.arithmetic
            or held.volatile
            or held.is_enum
            or self._storage(variable) != "local"
        ):
            return
        if self.has_excess_precision(held) or may_be_misaligned(variable, self.kernel.aligned):
            return
        name, spelling = self._names[variable.identity], f"(&{variable.name})"
        self.arrays[variable.identity] = self.kernel.all_arrays[name] = Array(
            name,
            spelling,
            held.arithmetic,
            (None,),
            "local",
            True,
            held.const,
            may_alias=self.may_alias,
            label=variable.name,
        )

    def visible_at(self, offset: int) -> frozenset[Value]:
        """What text at that offset can name."""
        return frozenset(v for each in self.usage.visible_at(offset) for v in self.values_of(each))

    def can_name(self, variable: Node) -> bool:
        """Whether the kernel may read a helper's global before its loops, whatever they do."""
        if variable.identity in self.usage.variables:
            return not self.usage.is_hidden(variable)
        named = [p for p in self.unit.named(variable.name) if p[0].identity == variable.identity]
        given = attributes([declaration for _, declaration in named], self.unit).keys()
        if named and named[0][0].start > self.function.start:
            self.declared_later.add(variable.name)
        return (
            bool(named)
            and variable.name not in self.declared_later
            and not (variable.is_member or variable.is_reference or variable.is_thread_local)
            and not given & {"weak", "weakref", "deprecated"}
            and not self.usage.is_hidden(variable)
            and self.is_unambiguous(variable)
        )

    def is_unambiguous(self, variable: Node) -> bool:
        """A global's spelling leaves out unnamed namespaces and the arguments of templates."""
        if variable.is_in_instance:
            return False
        others = (node for node, _ in self.unit.named(variable.name) if node.kind == "variable")
        return all(n.identity == variable.identity for n in others if n.scopes == variable.scopes)

    def is_private(self, variable: Node) -> bool:
        """Whether only a statement that names the variable can read or change it."""
        return not (
            variable.has_linkage
            or variable.storage == "static"
            or variable.type.volatile
            or variable.identity in self.usage.address_taken
            or (variable.is_reference and (variable.kind == "variable" or self.is_inlined))
        )

    def has_excess_precision(self, type_: CType) -> bool:
        """On the x87, a result depends on which values the compiler keeps in registers."""
        number = type_.levels[-1].arithmetic
        return number is not None and not self.is_exact(number)

    def is_exact(self, number: Type) -> bool:
        dialect = self.unit.dialect
        return not (number.is_float and has_excess_precision(dialect.semantics, dialect.macros))

    def full_type(self, variable: Node) -> CType:
        """A global's length may be given by just one of its declarations."""
        types = [node.type for node in self._declarations(variable)]
        return next((type_ for type_ in types if type_.form != "open-array"), variable.type)

    def add_array(self, variable: Node, dimensions: tuple[Expression | None, ...]) -> None:
        element = variable.type.levels[-1]
        assert element.arithmetic
        declarations = self._declarations(variable)
        storage = self._storage(variable)
        is_pointer = variable.type.form == "pointer" or variable.kind == "parameter"
        array = Array(
            name=self._names[variable.identity],
            spelling=self.spelling(variable),
            element=element.arithmetic,
            dimensions=dimensions,
            storage=storage,
            is_pointer=is_pointer,
            const=element.const,
            restrict=variable.type.restrict or self._has_restrict_in_brackets(variable),
            volatile=element.volatile,
            defined_here=_is_defined(declarations),
            initialised=storage in ("global", "static-local")
            and any(node.initialiser for node in declarations),
            in_memory=is_pointer and not self.is_private(variable),
            may_alias=self.may_alias or element.is_enum,  # C++ tells it from its integer type
            is_enum=element.is_enum,
        )
        self.arrays[variable.identity] = self.kernel.all_arrays[array.name] = array

    def is_fixed(self, value: Expression) -> bool:
        """Whether `value` may be written anywhere in the function, and mean the same."""
        return all(
            not isinstance(part, Element | Distance)
            and (not isinstance(part, Variable) or self._is_fixed(part.name))
            for part in walk(value)
        )

    def _is_fixed(self, name: str) -> bool:
        if name not in self._variables:
            return False  # any store may change a field
        variable, usage = self._variables[name], self.usage
        return not (
            usage.is_hidden(variable)
            or usage.may_change(variable)
            or self._may_be_stored_to(variable)
        )

    def _borrow(self, variable: Node) -> None:
        """A global that the kernel names too is shared with it."""
        kernel, key = self.kernel, variable.identity
        if kernel.usage.is_hidden(variable) or not variable.has_linkage:
            self.unusable[key] = f"it uses '{variable.name}'"
        elif key in kernel.unusable:
            self.unusable[key] = kernel.unusable[key]
        elif key in kernel.scalars:
            self.scalars[key] = kernel.scalars[key]
        elif key in kernel.arrays:
            self.arrays[key] = kernel.arrays[key]
        elif key not in kernel.usage.variables and kernel.can_name(variable):
            self.borrowed.add(key)

    def _add_result(self) -> None:
        """A reference is returned as an address, unless it is that of a member."""
        function = self.function
        spelling, type_, referent = (
            f"{function.name}()",
            function.result_type,
            function.result_referent,
        )
        if self.returns_place:
            return
        if referent and returns_member(function):
            type_, referent = referent, None
        pointee = referent or (type_.inner if type_.form == "pointer" else None)
        if type_.arithmetic:
            name = self.names.of_inlined(function, "result")
            self.result = Variable(name, type_.arithmetic)
            self.kernel.all_scalars[name] = Scalar(name, spelling, type_.arithmetic, "local")
        elif pointee and pointee.arithmetic and not pointee.volatile:
            name = self.names.of_inlined(function, "result")
            self.result = Pointer(name)
            self.kernel.all_arrays[name] = Array(
                name, spelling, pointee.arithmetic, (None,), "local", True, pointee.const
            )

    def _problem(self, variable: Node) -> str | None:
        named = self.unit.named(variable.name) if variable.has_linkage else []
        if is_alias(variable.name, [declaration for _, declaration in named], self.unit):
            return f"'{variable.name}' is another name for some other object"
        if variable.has_linkage and variable.is_in_instance:
            return f"'{variable.name}' is a static member of a template"
        type_ = variable.type.levels[-1].arithmetic
        if type_ and self.has_excess_precision(variable.type):
            return f"the target computes '{type_.name}' in a higher precision"
        is_in_memory = variable.type.inner or not self.is_private(variable)
        if type_ and is_in_memory and may_be_misaligned(variable, self.kernel.aligned):
            return f"'{variable.name}' has a type that need not be aligned"
        return None

    def _may_be_stored_to(self, variable: Node) -> bool:
        """Whether a pointer of this function could point at a global scalar and change it."""
        type_ = variable.type.arithmetic
        if not variable.has_linkage or variable.type.const:
            return False
        return any(
            self.may_alias
            or not self.unit.dialect.semantics.strict_aliasing
            or target is None
            or target.size == 1
            or (type_ and (target.is_float, target.size) == (type_.is_float, type_.size))
            for target in (each.arithmetic for each in self.usage.indirect_types)
        )

    def _add_scalar(self, variable: Node, type_: Type) -> None:
        declarations = self._declarations(variable)
        storage = self._storage(variable)
        given = [node.initialiser for node in declarations if node.initialiser]
        is_static = storage in ("global", "static-local")
        initial = self.constants.of(given[0]) if given and is_static else None
        scalar = Scalar(
            name=self._names[variable.identity],
            spelling=self.spelling(variable),
            type=type_,
            storage=storage,
            address_taken=variable.identity in self.usage.address_taken,
            const=variable.type.const,
            defined_here=_is_defined(declarations),
            initial=initial.value if initial else None,
            register=variable.storage == "register",
            is_enum=variable.type.is_enum,
            may_alias=self.may_alias or variable.type.is_enum,
        )
        self.scalars[variable.identity] = self.kernel.all_scalars[scalar.name] = scalar

    def spelling(self, variable: Node) -> str:
        if not (self.unit.is_cplusplus and variable.has_linkage):
            return variable.name
        is_hidden = self.usage.is_hidden(variable)
        is_qualified = variable.scopes or self.function.scopes or is_hidden
        return "::".join(["", *variable.scopes, variable.name]) if is_qualified else variable.name

    def _declarations(self, variable: Node) -> list[Node]:
        named = self.unit.named(variable.name) if variable.has_linkage else []
        return [variable, *(node for node, _ in named if node.identity == variable.identity)]

    def _has_restrict_in_brackets(self, variable: Node) -> bool:
        words = [token[0] for token in tokens(self.unit.text, variable.name_offset, variable.end)]
        is_array = variable.kind == "parameter" and variable.type.form != "pointer"
        return is_array and not {"restrict", "__restrict", "__restrict__"}.isdisjoint(words[1:])

    def _own_names(self) -> dict[int, str]:
        variables = self.usage.variables.values()
        if not self.is_inlined:
            return self.names.of_kernel(variables)
        own = (v for v in variables if not (v.has_linkage or v.storage == "static"))
        return {v.identity: self.names.of_inlined(self.function, v.name) for v in own}

    def _storage(self, variable: Node) -> Storage:
        if variable.kind == "parameter":
            return "local" if self.is_inlined else "parameter"
        if variable.has_linkage:
            return "global"
        return "static-local" if variable.storage == "static" else "local"


def _is_defined(declarations: list[Node]) -> bool:
    return any(node.storage != "extern" or node.initialiser for node in declarations)
