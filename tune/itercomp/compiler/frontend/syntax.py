"""A syntax tree of preprocessed C, which keeps libclang from the modules that read it."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from clang import cindex

from itercomp.compiler.frontend.c_types import (
    FIXED_ARRAY,
    OPEN_ARRAY,
    POINTER,
    RECORD,
    REFERENCES,
    VARIABLE_ARRAY,
    CType,
    padding_of,
    type_of,
    without_reference,
)
from itercomp.compiler.frontend.libclang import (
    exported,
    message_of,
    new_index,
    offset_of,
    operator_spelling,
)

_KINDS = {
    2: "struct", 3: "union", 5: "enum", 6: "field", 7: "enumerator", 8: "function", 9: "variable",
    10: "parameter", 20: "typedef", 100: "unexposed", 101: "name", 102: "member", 103: "call",
    106: "number", 107: "number", 109: "string", 110: "number", 111: "parentheses", 112: "unary",
    113: "subscript", 114: "binary", 115: "compound-assignment", 116: "conditional", 117: "cast",
    119: "list", 121: "statement-expression", 122: "generic", 136: "sizeof", 200: "attributed",
    201: "label", 202: "block", 203: "case", 204: "case", 205: "if", 206: "switch", 207: "while",
    208: "do", 209: "for", 210: "goto", 211: "goto", 212: "continue", 213: "break", 214: "return",
    215: "asm", 229: "asm", 230: "empty", 231: "declarations", 602: "static-assertion",
    4: "struct", 22: "namespace", 23: "linkage", 36: "typedef", 124: "cast", 128: "cast",
    118: "compound-literal", 130: "number", 144: "lambda", 225: "range-for",
}  # fmt: skip
_METHODS, _CONSTRUCTORS, _FUNCTION_TEMPLATE, _CLASS_TEMPLATES = (21, 26), (24, 25), 30, (31, 32)
_CLASSES = (2, 3, 4, *_CLASS_TEMPLATES)
_BASE, _MEMBER_NAME, _TEMPLATE_PARAMETERS = 44, 47, (27, 28, 29)
_TYPE_ARGUMENT, _INTEGER_ARGUMENT = 1, 4
_FRIEND, _TRY, _THROW, _LABEL_ADDRESS = 603, 224, 133, 120
_PRIVATE = (cindex.AccessSpecifier.PRIVATE, cindex.AccessSpecifier.PROTECTED)
_THIS, _NULL_POINTERS = 132, (123, 131)
_POSTFIX_OPERATORS = (1, 2)
_EVALUATED_INTEGER, _EVALUATED_FLOAT = 1, 2
_STORAGE = {2: "extern", 3: "static", 7: "register"}
_FILE = "preprocessed.c"
# The operands that `x[N]...` expands to are all at one place in the text.
_WITH_PACKS = ("list", "call", "binary", "compound-assignment")


class Node:
    """`start` and `end` are offsets into the parsed text."""

    def __init__(self, cursor: Any, parent: Node | None = None) -> None:
        self._cursor = cursor
        self.parent = parent
        extent = cursor.extent
        self.start, self.end = offset_of(extent.start), offset_of(extent.end)
        self.kind = _KINDS.get(cursor._kind_id, "other")
        self.is_expression: bool = 100 <= cursor._kind_id < 200
        self.is_statement: bool = 200 <= cursor._kind_id < 300

    @cached_property
    def children(self) -> tuple[Node, ...]:
        visited = tuple(Node(cursor, self) for cursor in self._cursor.get_children())
        if self.kind in _WITH_PACKS:
            return visited
        children: dict[object, Node] = {}
        for child in visited:
            # libclang visits some nodes more than once, such as the `x` of `x ?: y`.
            children.setdefault((child.start, child.end, child.kind), child)
        return tuple(children.values())

    @cached_property
    def operands(self) -> tuple[Node, ...]:
        return tuple(child for child in self.children if child.is_expression)

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def contains(self, other: Node) -> bool:
        return self.start <= other.start and other.end <= self.end

    @cached_property
    def name(self) -> str:
        return str(self._cursor.spelling)

    @cached_property
    def name_offset(self) -> int:
        return offset_of(self._cursor.location)

    @cached_property
    def type(self) -> CType:
        return type_of(self._cursor.type.get_canonical())

    @property
    def result_type(self) -> CType:
        return type_of(self._cursor.result_type.get_canonical())

    @property
    def referent(self) -> CType:
        """Its type, or what that refers to if it is a reference."""
        return type_of(without_reference(self._cursor.type))

    @property
    def result_referent(self) -> CType | None:
        """None unless the function returns a reference."""
        type_ = self._cursor.result_type.get_canonical()
        return type_of(without_reference(type_)) if type_._kind_id in REFERENCES else None

    @cached_property
    def record(self) -> str:
        """Tells apart the struct that it is, refers to or points at. Empty if there is none."""
        type_ = self._cursor.type.get_canonical()
        if type_._kind_id in (POINTER, *REFERENCES):
            type_ = type_.get_pointee().get_canonical()
        is_struct = type_._kind_id == RECORD and not type_.get_address_space()
        return str(type_.get_declaration().get_usr()) if is_struct else ""

    @cached_property
    def held_struct(self) -> Node | None:
        """The struct that it is, refers to, points at or is an array of."""
        type_ = without_reference(self._cursor.type)
        if type_._kind_id == POINTER:
            type_ = type_.get_pointee().get_canonical()
        while type_._kind_id in (FIXED_ARRAY, OPEN_ARRAY, VARIABLE_ARRAY):
            type_ = type_.get_array_element_type().get_canonical()
        is_struct = type_._kind_id == RECORD and not type_.get_address_space()
        return Node(type_.get_declaration()) if is_struct else None

    @property
    def held_record(self) -> str:
        return self.held_struct.record if self.held_struct else ""

    @property
    def size(self) -> int:
        """Of its type. It is negative where that is not a constant."""
        return int(self._cursor.type.get_size())

    @property
    def held_size(self) -> int:
        """Of what it points at, or else its own."""
        type_ = self._cursor.type.get_canonical()
        return int((type_.get_pointee() if type_._kind_id == POINTER else type_).get_size())

    @property
    def fields(self) -> list[Node]:
        """Of a struct. A template's instance has no children, but it has these."""
        return [Node(cursor) for cursor in self._cursor.type.get_fields()]

    @cached_property
    def pattern(self) -> Node | None:
        """The definition of the template that it is an instance of."""
        cursor = cindex.conf.lib.clang_getSpecializedCursorTemplate(self._cursor)
        return None if cursor is None else Node(cursor).definition or Node(cursor)

    @cached_property
    def owner_record(self) -> str:
        """The `record` of the class that has this member. Empty for anything else."""
        owner = self._named_owner
        return str(owner.get_usr()) if owner is not None and owner._kind_id in _CLASSES else ""

    @property
    def owner(self) -> Node | None:
        """The class that has this member."""
        return Node(self._named_owner) if self.owner_record else None

    @property
    def owner_type(self) -> str:
        """Of a member."""
        return str(self._cursor.semantic_parent.type.get_canonical().spelling)

    @property
    def owner_size(self) -> int:
        return int(self._cursor.semantic_parent.type.get_size())

    @property
    def offset(self) -> int:
        """Of a field, in bytes."""
        return int(self._cursor.get_field_offsetof()) // 8

    @property
    def is_private(self) -> bool:
        """Or protected."""
        return self._cursor.access_specifier in _PRIVATE

    @property
    def has_public_type(self) -> bool:
        """Whether its type is of numbers or the library's, so that any code can spell it."""
        last = self.type.levels[-1]
        return bool(last.arithmetic) or last.spelling.removeprefix("const ").startswith("std::")

    @property
    def is_plain_data(self) -> bool:
        return bool(self._cursor.type.get_canonical().is_pod())

    @property
    def is_this(self) -> bool:
        return bool(self._cursor._kind_id == _THIS)

    @property
    def is_null_pointer(self) -> bool:
        """`nullptr`, or the `NULL` of C++."""
        return self._cursor._kind_id in _NULL_POINTERS

    @property
    def is_method(self) -> bool:
        """Of a class at file or namespace scope, which a lambda's is not."""
        is_local = any(c._kind_id not in (*_CLASSES, 22, 23, 350) for c in self._around())
        return self._cursor._kind_id == _METHODS[0] and not (
            is_local or "(lambda" in self.owner_type
        )

    @property
    def is_static_method(self) -> bool:
        return bool(self._cursor.is_static_method())

    @property
    def is_const_method(self) -> bool:
        return bool(self._cursor.is_const_method())

    @property
    def is_virtual(self) -> bool:
        return bool(self._cursor.is_virtual_method())

    @property
    def is_copy_or_move(self) -> bool:
        """A constructor or an `operator=`."""
        cursor = self._cursor
        return bool(
            cursor.is_copy_constructor()
            or cursor.is_move_constructor()
            or cursor.is_copy_assignment_operator_method()
            or cursor.is_move_assignment_operator_method()
        )

    @property
    def is_defaulted(self) -> bool:
        """The compiler writes it."""
        return bool(self._cursor.is_default_method())

    @property
    def is_deleted(self) -> bool:
        return bool(self._cursor.is_deleted_method())

    @property
    def is_mutable(self) -> bool:
        return bool(self._cursor.is_mutable_field())

    @property
    def is_base(self) -> bool:
        return bool(self._cursor._kind_id == _BASE)

    @property
    def is_member_name(self) -> bool:
        """In a designator, or before a constructor's initialiser."""
        return bool(self._cursor._kind_id == _MEMBER_NAME)

    @property
    def is_template_parameter(self) -> bool:
        return self._cursor._kind_id in _TEMPLATE_PARAMETERS

    @property
    def template_arguments(self) -> list[str | int | None]:
        """Of a function's instance: each a type, an integer, or None for anything else."""
        cursor, found = self._cursor, list[str | int | None]()
        kind_of = cindex.conf.lib["clang_Cursor_getTemplateArgumentKind"]
        kind_of.argtypes = [cindex.Cursor, ctypes.c_uint]
        for index in range(cursor.get_num_template_arguments()):
            if (kind := kind_of(cursor, index)) == _TYPE_ARGUMENT:
                found.append(cursor.get_template_argument_type(index).get_canonical().spelling)
            else:
                is_integer = kind == _INTEGER_ARGUMENT
                found.append(cursor.get_template_argument_value(index) if is_integer else None)
        return found

    @property
    def is_template(self) -> bool:
        return bool(self._cursor._kind_id == _FUNCTION_TEMPLATE)

    @property
    def definition(self) -> Node | None:
        """For an instance of a template, it has the instance's types."""
        cursor = self._cursor.get_definition()
        return None if cursor is None else Node(cursor)

    @property
    def instance(self) -> int:
        """Unlike `identity`, it tells a template's instances apart."""
        return int(self._cursor.canonical.data[0] or 0)

    def is_same(self, other: Node) -> bool:
        return bool(self._cursor.canonical == other._cursor.canonical)

    @property
    def is_underaligned(self) -> bool:
        """Its type is a typedef that promises less alignment than the type that it names."""
        type_ = self._cursor.type
        return bool(0 < type_.get_align() < type_.get_canonical().get_align())

    @cached_property
    def is_conversion(self) -> bool:
        """An implicit one. Reading a variable and the decay of an array count.

        So does the name of a template's parameter, whose child is the instance's value.
        """
        is_value = self.kind == "name" and not self.name and self.declaration is None
        if not (is_value or self.kind == "unexposed") or len(self.children) != 1:
            return False
        return (self.children[0].start, self.children[0].end) == (self.start, self.end)

    @cached_property
    def operator(self) -> str:
        """Empty for anything but a unary, binary or assigning operator."""
        if self.kind not in ("unary", "binary", "compound-assignment"):
            return ""
        arity = "Unary" if self.kind == "unary" else "Binary"
        code = exported(f"clang_getCursor{arity}OperatorKind")(self._cursor)
        return operator_spelling(arity, code)

    @property
    def is_postfix(self) -> bool:
        code = exported("clang_getCursorUnaryOperatorKind")(self._cursor)
        return self.kind == "unary" and code in _POSTFIX_OPERATORS

    @property
    def is_alignof(self) -> bool:
        if self.kind != "sizeof":
            return False
        return any("alignof" in token.spelling.lower() for token in self._cursor.get_tokens())

    @cached_property
    def declaration(self) -> Node | None:
        """What a name refers to. The result is not linked into the tree."""
        cursor = self._cursor.referenced
        return None if cursor is None else Node(cursor)

    @cached_property
    def identity(self) -> int:
        """The same for all declarations of one thing."""
        return int(self._cursor.canonical.location.offset)

    @property
    def is_definition(self) -> bool:
        return bool(self._cursor.is_definition())

    @property
    def is_invalid(self) -> bool:
        return bool(exported("clang_isInvalidDeclaration")(self._cursor))

    @cached_property
    def storage(self) -> str:
        return _STORAGE.get(exported("clang_Cursor_getStorageClass")(self._cursor), "")

    @property
    def has_linkage(self) -> bool:
        return bool(self._cursor.linkage != cindex.LinkageKind.NO_LINKAGE)

    @property
    def is_internal(self) -> bool:
        """Of a function: no other file can give it another body."""
        is_inline = exported("clang_Cursor_isFunctionInlined")(self._cursor)
        return bool(is_inline or self._cursor.linkage == cindex.LinkageKind.INTERNAL)

    @property
    def is_plain_field(self) -> bool:
        """A member of a struct, with an address of its own that suits its type."""
        if self.kind != "field" or self._cursor.is_bitfield():
            return False
        record, alignment = self._cursor.semantic_parent, self._cursor.type.get_align()
        return (
            _KINDS.get(record._kind_id) == "struct"
            and not _is_anonymous(record)
            and record.type.get_align() >= alignment > 0
            and self._cursor.get_field_offsetof() % (8 * alignment) == 0
        )

    @property
    def is_overlaid_pointer(self) -> bool:
        """A public, aligned pointer in a union or an anonymous struct, such as an image's data."""
        if self.kind != "field" or self.type.form != "pointer" or self.is_private:
            return False
        anonymous = list(takewhile(_is_anonymous, self._around()))
        record, alignment = self._named_owner, self._cursor.type.get_align()
        return (
            all(each.access_specifier not in _PRIVATE for each in anonymous)
            and record.type.get_align() >= alignment > 0
            and record.type.get_offset(self.name) % (8 * alignment) == 0
        )

    @property
    def _named_owner(self) -> Any:
        return next((each for each in self._around() if not _is_anonymous(each)), None)

    @property
    def is_plain_control(self) -> bool:
        """Not a statement with one of the declarations that C++ allows before or in a test."""
        if any(child.kind == "variable" for child in self.children):
            return False
        if self.kind not in ("if", "switch"):
            return True
        words = (str(token.spelling) for token in self._cursor.get_tokens())
        depth = 0
        for word in words:
            depth += (word == "(") - (word == ")")
            if word in (";", "{") or (word == ")" and not depth):
                return word == ")"
        return False

    @property
    def scopes(self) -> tuple[str, ...]:
        """The names of the namespaces and classes around a declaration, outermost first."""
        names: list[str] = []
        cursor = self._cursor.semantic_parent
        while cursor is not None:
            if _KINDS.get(cursor._kind_id) in ("namespace", "struct") and cursor.spelling:
                names.insert(0, cursor.spelling)
            cursor = cursor.semantic_parent
        return tuple(names)

    @property
    def owners(self) -> tuple[str, ...]:
        """As `scopes`, with unions and class templates."""
        named = (c for c in self._around() if c._kind_id in (*_CLASSES, 22) and c.spelling)
        return tuple(str(cursor.spelling) for cursor in named)[::-1]

    def _around(self) -> Iterator[Any]:
        cursor = self._cursor.semantic_parent
        while cursor is not None:
            yield cursor
            cursor = cursor.semantic_parent

    @property
    def is_function(self) -> bool:
        """Of any kind: also a member or a template."""
        return self._cursor._kind_id in (8, *_METHODS, *_CONSTRUCTORS, _FUNCTION_TEMPLATE)

    @property
    def is_constructor(self) -> bool:
        """Or a destructor."""
        return self.name.lstrip("~").partition("<")[0] in self.owners[-1:] and self.is_member

    @property
    def is_member(self) -> bool:
        return any(cursor._kind_id in _CLASSES for cursor in self._around())

    @property
    def is_templated(self) -> bool:
        kinds = (cursor._kind_id for cursor in (self._cursor, *self._around()))
        return any(kind in (_FUNCTION_TEMPLATE, *_CLASS_TEMPLATES) for kind in kinds)

    @property
    def is_in_instance(self) -> bool:
        """Of a class template. Its like in the other instances has the same `identity`."""
        return any(Node(each).pattern for each in self._around() if each._kind_id in _CLASSES)

    @property
    def names_local_type(self) -> bool:
        """Of a function: it is an instance for a type that another function declares."""
        return str(self._cursor.get_usr()).count("@F@") > 1

    @property
    def is_default_constructor(self) -> bool:
        return bool(self._cursor.is_default_constructor())

    @property
    def may_be_defined_again(self) -> bool:
        """By another file of a C++ program, which then shares the function's static variables."""
        is_inline = exported("clang_Cursor_isFunctionInlined")(self._cursor)
        is_external = self._cursor.linkage == cindex.LinkageKind.EXTERNAL
        return bool(is_external and (is_inline or self.is_templated))

    @property
    def holds_members(self) -> bool:
        return self._cursor._kind_id in (*_CLASSES, _FRIEND)

    @property
    def is_body(self) -> bool:
        return self.kind == "block" or self._cursor._kind_id == _TRY

    @property
    def is_throw(self) -> bool:
        return bool(self._cursor._kind_id == _THROW)

    @property
    def is_label_address(self) -> bool:
        return bool(self._cursor._kind_id == _LABEL_ADDRESS)

    @property
    def is_variadic(self) -> bool:
        """libclang says so of a function without a prototype too."""
        type_ = self._cursor.type.get_canonical()
        return bool(type_.kind == cindex.TypeKind.FUNCTIONPROTO and type_.is_function_variadic())

    @property
    def is_reference(self) -> bool:
        return self._cursor.type.get_canonical()._kind_id in REFERENCES

    @property
    def is_thread_local(self) -> bool:
        return bool(exported("clang_getCursorTLSKind")(self._cursor))

    @property
    def may_be_class(self) -> bool:
        return not (self.type.arithmetic or self.type.inner or self.is_reference)

    @property
    def byte_offset(self) -> int | None:
        """Of a field in its own struct: 0 in a template, and None for a bit-field."""
        return (
            None if self._cursor.is_bitfield() else max(self._cursor.get_field_offsetof() // 8, 0)
        )

    @property
    def is_plain_member(self) -> bool:
        """A field that has a name, and shares its bytes with no other."""
        return self.kind == "field" and bool(self.name) and next(self._around())._kind_id != 3

    @property
    def arguments(self) -> list[Node]:
        """A function's parameters. libclang lists none for a template."""
        return [Node(cursor) for cursor in self._cursor.get_arguments()]

    @property
    def first_declaration(self) -> Node:
        return Node(self._cursor.canonical)

    @property
    def written_type(self) -> str:
        return str(self._cursor.type.spelling)

    @property
    def written_result_type(self) -> str:
        return str(self._cursor.result_type.spelling)

    @property
    def returns_address(self) -> bool:
        return self._cursor.result_type.get_canonical()._kind_id in (POINTER, *REFERENCES)

    @property
    def result_padding(self) -> list[int] | None:
        return padding_of(self._cursor.result_type.get_canonical())

    @cached_property
    def initialiser(self) -> Node | None:
        cursor = exported("clang_Cursor_getVarDeclInitializer")(self._cursor)
        if cursor == cindex.conf.lib.clang_getNullCursor():
            return None
        start = cursor.extent.start.offset
        return next((child for child in self.operands if child.start == start), None)

    def evaluate(self) -> int | float | None:
        """Side effects are ignored, so rule them out first."""
        result = exported("clang_Cursor_Evaluate")(self._cursor)
        if not result:
            return None
        value: int | float | None = None
        kind = exported("clang_EvalResult_getKind")(result)
        if kind == _EVALUATED_FLOAT:
            value = exported("clang_EvalResult_getAsDouble")(result)
        elif kind == _EVALUATED_INTEGER:
            value = exported("clang_EvalResult_getAsLongLong")(result)
        exported("clang_EvalResult_dispose")(result)
        return value


def parse(text: str, arguments: Sequence[str]) -> tuple[list[Node], list[tuple[int, str]]] | None:
    """The file-scope declarations, and each error with its offset. None for an unknown target."""
    try:
        unit = new_index().parse(_FILE, arguments, [(_FILE, text.encode("latin-1"))])
    except cindex.TranslationUnitLoadError:
        return None
    errors = [
        (diagnostic.location.offset, message_of(diagnostic))
        for diagnostic in unit.diagnostics
        if diagnostic.severity >= cindex.Diagnostic.Error and diagnostic.location.file
    ]
    return [Node(cursor) for cursor in unit.cursor.get_children()], errors


def _is_anonymous(record: Any) -> bool:
    return bool(exported("clang_Cursor_isAnonymousRecordDecl")(record))
