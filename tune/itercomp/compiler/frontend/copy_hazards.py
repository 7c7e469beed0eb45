"""What would make a second copy of a function's body mean something else than the first.

This goes by the tokens, since the tree silently lacks a statement that libclang cannot read.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from itercomp.compiler.frontend.definitions import Definition, heads_of
from itercomp.compiler.frontend.pragmas import attributes, own_options
from itercomp.compiler.frontend.reach import Reach
from itercomp.compiler.frontend.signatures import parameters_of
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.tokens import Token, tokens
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.frontend.usage import is_assignment, variable_of
from itercomp.core.errors import Reason

OWN_NAMES = ("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__")
_MOVE = "move the loops into a function of their own"
_NEEDS_ITS_FRAME = re.compile(
    r"_*(builtin_)?((sig)?setjmp|vfork|getcontext|swapcontext)|co_(await|yield|return)"
    r"|__builtin_(return_address|frame_address|apply_args|va_arg_pack\w*|(ms_|c23_)?va_start)"
)
_TELLS_CALLER = ("__builtin_FUNCTION", "source_location")
_ATTRIBUTES = (
    "naked", "interrupt", "signal", "noreturn", "Noreturn", "returns_twice", "gnu_inline", "simd",
    "cmse_nonsecure_entry", "no_caller_saved_registers", "strictfp", "overloadable",
)  # fmt: skip
_ASM_SYMBOL = re.compile(r'(?:"|\\[nt]|[\s;])[A-Za-z_.$][\w.$]*:|\.(macro|globl|global|equiv)\b')
_VECTOR = re.compile(r"vector_size_*\s*\((?!\s*\(?(4|8|16)\)?\s*\))|ext_vector_type")
_TEMPLATE_VARIABLE = re.compile(
    r"\btemplate\b(.*\b(static|thread_local)\s+(?!const)|(?![^;]*\bconst))[^(){};]*\w\s*[=;\[]",
    re.DOTALL,
)
_STORAGE = ("static", "_Thread_local", "thread_local", "__thread")

Hazard = tuple[int, str, str]  # an offset, what the function does there, and a remedy


def copy_hazard(
    definition: Definition, reach: Reach, state: int | None, unit: Unit
) -> Reason | None:
    """`state` is where the function has static state."""
    if reason := own_options(definition.text_only, heads_of(definition, unit), unit):
        return reason
    for offset, text, remedy in (*_in_head(definition, unit), *_in_body(definition, reach, unit)):
        return no_copy(offset, text, remedy, unit)
    if state is not None and unit.is_cplusplus and definition.function.may_be_defined_again:
        text, remedy = "other files share its static variable", "move that out of the function"
        return no_copy(state, text, remedy, unit)
    return None


def no_copy(offset: int, text: str, remedy: str, unit: Unit) -> Reason:
    location = unit.positions.location(offset)
    return Reason("cannot-copy", f"it cannot be compiled twice, since {text}", location, remedy)


def static_state(
    definition: Definition, callees: Sequence[Definition], reach: Reach, unit: Unit
) -> int | None:
    """Where it has state of which each copy would get its own.

    A copy's lambdas and local classes are new types, for which templates get new static variables.
    """
    if (tag := _tag_of_static_member(definition, reach, unit)) is not None:
        return tag
    has_types = any(node.kind in ("lambda", "struct") for node in definition.body.walk())
    templates = [each for each in callees if has_types and each.function.is_templated]
    return next(filter(None, (_own_state(each, unit) for each in (definition, *templates))), None)


def _tag_of_static_member(definition: Definition, reach: Reach, unit: Unit) -> int | None:
    """Where it has a class that chooses a template's variable, as in `Counter<Tag>::calls`."""
    text = unit.source_of(definition.body)
    tags = (
        node.start
        for node in definition.body.walk()
        if node.kind == "struct" and re.search(rf"[<,]\s*{re.escape(node.name)}\s*[>,]", text)
    )
    own = (piece.text for piece in reach.named if not (piece.is_system or piece.definition))
    tag = next(tags, None)
    return tag if tag and any(map(_TEMPLATE_VARIABLE.search, own)) else None


def _own_state(definition: Definition, unit: Unit) -> int | None:
    """Where the body has a static variable that may change, or takes a label's address."""
    body = definition.body
    nodes = list(body.walk())
    fixed = [
        range((node.parent or node).start, node.name_offset)
        for node in nodes
        if node.kind == "variable" and node.storage == "static"
        if all(
            _is_fixed(each, unit)
            for each in (node.parent or node).children
            if each.kind == "variable"
        )
    ]
    fixed += [range(node.start, node.name_offset) for node in nodes if node.is_function]
    for token in tokens(unit.text, body.start, body.end):
        if token[0] in _STORAGE and not any(token.start() in each for each in fixed):
            return token.start()
    # A table of labels may be kept from one call to the next.
    return next((node.start for node in nodes if node.is_label_address), None)


def _is_fixed(variable: Node, unit: Unit) -> bool:
    """Each copy gives it the same value, and nothing can tell the copies' variables apart."""
    type_ = next(level for level in variable.type.levels if not level.form.endswith("array"))
    if not type_.const or type_.volatile:
        return False
    if any(node.is_function and node.returns_address for node in variable.ancestors()):
        return False  # callers may compare what they get
    if not unit.is_cplusplus:
        return True
    if not (type_.arithmetic or type_.form == "pointer"):
        return False  # a class may have a mutable member
    is_constexpr = (
        "constexpr" in unit.text[(variable.parent or variable).start : variable.name_offset]
    )
    return is_constexpr or all(_is_constant(part) for part in variable.walk())


def _is_constant(part: Node) -> bool:
    variable = variable_of(part)
    if variable:
        return variable.type.const and variable.kind != "parameter" and part.evaluate() is not None
    return part.kind not in ("call", "member", "lambda", "other") or not part.is_expression


def _in_head(definition: Definition, unit: Unit) -> Iterator[Hazard]:
    function, body = definition.function, definition.body
    heads, at = heads_of(definition, unit), function.name_offset
    words = [token[0] for token in tokens(unit.text, definition.start, body.start)]
    errors = [
        error for error in definition.owner.errors if definition.start <= error[0] < body.start
    ]
    if function.is_invalid or errors:
        cause = errors[0][1] if errors else "it uses a type with an error"
        yield at, f"its declaration cannot be read: {cause}", _MOVE
    if body.kind != "block":
        yield body.start, "its body is a 'try' block", "put the 'try' inside the braces"
    if function.is_variadic:
        yield at, "it takes a variable number of arguments", _MOVE
    for name, (offset, _) in attributes(heads, unit).items():
        if name in _ATTRIBUTES:
            yield offset, f"it has the attribute '{name}'", _MOVE
    for word in {"constexpr", "consteval", "_Noreturn"}.intersection(words):
        yield at, f"it is '{word}'", _MOVE
    if unit.is_cplusplus:
        if unit.dialect.macros["__cplusplus"].startswith("1997"):
            yield at, "that needs C++11", "compile the file as C++11 or later"
        if "section" in attributes(heads, unit):
            yield at, "it has the attribute 'section'", _MOVE
        return
    declared = [{token[0].strip("_") for token in tokens(unit.source_of(head))} for head in heads]
    if all("inline" in each and not each & {"static", "extern"} for each in declared):
        yield at, "it is 'inline' and not 'static'", "declare it 'static inline'"
    if "{" in words:
        yield at, "its declaration defines a type", "define the type before the function"
    for parameter in parameters_of(definition):
        if not parameter.name:
            yield parameter.start, "a parameter has no name", "name it"
        if any(part.kind == "call" or is_assignment(part) for part in parameter.walk()):
            yield parameter.start, f"the length of '{parameter.name}' has a side effect", _MOVE


def _in_body(definition: Definition, reach: Reach, unit: Unit) -> Iterator[Hazard]:
    body = definition.body
    found = tokens(unit.text, body.start, body.end)
    depths = list(accumulate((token[0] == "{") - (token[0] == "}") for token in found))
    if depths[-1] or not all(depths[:-1]):  # after an error, libclang may guess its end
        yield body.start, "its end cannot be found", _MOVE
    for index, token in enumerate(found):
        if token.lastgroup == "name" and _NEEDS_ITS_FRAME.fullmatch(token[0]):
            yield token.start(), f"it uses '{token[0]}'", _MOVE
        elif token[0] in ("asm", "__asm", "__asm__") and _defines_symbol(found, index):
            yield token.start(), "its assembly defines a symbol", "use a numeric label, or '%='"
        elif token[0] in OWN_NAMES and _changes_in_copy(token, definition, unit):
            yield token.start(), f"'{token[0]}' would change", _MOVE
        elif token[0] == "#":
            yield token.start(), "it has a '#pragma pack'", "move that out of the function"
    for piece in reach.named:
        for name in piece.names.intersection(_TELLS_CALLER):
            yield definition.function.name_offset, f"'{name}' would change", _MOVE
        if _VECTOR.search(piece.text):
            text = "it uses vectors that other instructions would pass in other registers"
            yield definition.function.name_offset, text, "compile the file for those instructions"


def _defines_symbol(found: Sequence[Token], start: int) -> bool:
    for token in found[start:]:
        if token[0] in (":", "::", ";"):
            break
        if token.lastgroup == "literal" and _ASM_SYMBOL.search(token[0]):
            return True
    return False


def _changes_in_copy(name: Token, definition: Definition, unit: Unit) -> bool:
    """A macro gives the copy the function's name. Only a failed assertion may show a flaw in it."""
    around = [node for node in definition.body.walk() if node.start <= name.start() < node.end]
    if any(node.kind == "call" and node.name.startswith("__assert") for node in around):
        return False
    if not unit.is_cplusplus and name[0] == "__PRETTY_FUNCTION__":
        return unit.dialect.family == "clang"
    return any(node.kind == "lambda" or node.is_function for node in around)
