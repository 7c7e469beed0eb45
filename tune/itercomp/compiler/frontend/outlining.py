"""Reads a function's outline, which needs none of its statements to be understood."""

import re
from dataclasses import replace

from itercomp.compiler.frontend.call_tree import CallTree
from itercomp.compiler.frontend.copy_hazards import OWN_NAMES, copy_hazard, no_copy, static_state
from itercomp.compiler.frontend.cplusplus import lost_text
from itercomp.compiler.frontend.definitions import Definition, plain_name
from itercomp.compiler.frontend.entry_integers import entry_integers
from itercomp.compiler.frontend.marks import directives
from itercomp.compiler.frontend.reach import Reach
from itercomp.compiler.frontend.signatures import signature_of
from itercomp.compiler.frontend.thread_bodies import thread_bodies
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.ir.outline import Copyable, Outline
from itercomp.compiler.ir.ssa import Span
from itercomp.core.errors import CannotTune, Reason

_FLOAT = re.compile(r"\b(float|double|_Float\d+x?|__fp16|__bf16)\b|\b\d+\.|\B\.\d|\b\d+[eE][-+]?\d")


def outline_of(definition: Definition, reach: Reach, unit: Unit) -> Outline:
    body = definition.body
    has_errors = any(body.start <= offset < body.end for offset, _ in definition.owner.errors)
    is_whole = not has_errors and lost_text(body, unit.text) is None
    calls = CallTree(reach, unit)
    tests = entry_integers(definition, calls.callees, unit, is_whole)
    integers = tuple(tests)
    state = static_state(definition, calls.callees, reach, unit)
    copyable, refusal = None, None
    try:
        copyable = replace(
            _copyable(definition, reach, state, unit),
            can_flatten=calls.can_flatten,
            thread_bodies=tuple(thread_bodies(definition, integers, unit)),
        )
    except CannotTune as error:
        refusal = error.reason
    is_generic = definition.function.is_templated
    pragmas = (text for offset, text in unit.file.pragmas if body.start < offset < body.end)
    return Outline(
        no_copy=refusal,
        has_static_state=state is not None,
        has_floats=is_generic or any(_FLOAT.search(piece.text) for piece in reach.named),
        has_calls=is_generic or not is_whole or any(node.kind == "call" for node in body.walk()),
        uses_openmp="_OPENMP" in unit.dialect.macros and any(p.startswith("omp ") for p in pragmas),
        integers=integers,
        takes_constants=state is None and not calls.has_variable_exponent,
        callees=frozenset(
            plain_name(piece.definition.function) for piece in reach.named[1:] if piece.definition
        ),
        copyable=copyable,
        entry_tests=tuple((name, test) for name, test in tests.items() if test),
    )


def place_for_helpers(definition: Definition, unit: Unit) -> int | None:
    """In the source: before the function, and before any class or namespace around it."""
    scopes = [scope for scope in definition.function.ancestors() if scope.kind == "namespace"]
    return unit.positions.spot_before(scopes[-1].start if scopes else definition.owner.start)


def _copyable(definition: Definition, reach: Reach, state: int | None, unit: Unit) -> Copyable:
    function = definition.function
    if unit.positions.origin(function.name_offset).included:
        text, location = (
            f"'{function.name}' is defined in a header",
            unit.positions.location(function.name_offset),
        )
        remedy = f"move its definition to {unit.command.source.name}"
        raise CannotTune(Reason("defined-in-header", text, location, remedy))
    if hazard := copy_hazard(definition, reach, state, unit):
        raise CannotTune(hazard)
    body = unit.positions.within_braces(definition.body.start, definition.body.end)
    if body is None or place_for_helpers(definition, unit) is None:
        text, remedy = "a macro or an '#if' gives one of its braces", "write its definition out"
        raise CannotTune(no_copy(function.name_offset, text, remedy, unit))
    signature, text = signature_of(definition, unit), unit.source_of(definition.body)
    return Copyable(
        signature=signature,
        body=body,
        is_cplusplus=unit.is_cplusplus,
        is_clang=unit.dialect.family == "clang",
        redefined=_redefined(body, definition, unit),
        own_names=tuple(name for name in OWN_NAMES if name in text),
        needs_trivial=tuple(
            formal.name
            for formal in signature.formals
            if formal.may_be_class and _tells_from_reference(formal.name, text)
        ),
        is_main=function.name == "main" and not function.owners and signature.result != "void",
        calls_itself=not unit.is_cplusplus and _calls_itself(definition, text),
    )


def _calls_itself(definition: Definition, body: str) -> bool:
    function = definition.function
    if not (uses := re.findall(rf"(?<![\w$]){re.escape(function.name)}(?![\w$])(\s*\()?", body)):
        return False
    called = (node.declaration for node in definition.body.walk() if node.kind == "call")
    calls = sum(bool(each and each.identity == function.identity) for each in called)
    return all(uses) and calls == len(uses)


def _tells_from_reference(parameter: str, body: str) -> bool:
    """A copy gets an object by reference, which `return` would not move from."""
    name = re.escape(parameter)
    return bool(re.search(rf"\b(return|throw|decltype)[\s(]+{name}\s*[);]", body))


def _redefined(body: Span, definition: Definition, unit: Unit) -> tuple[str, ...]:
    """The macros that the body changes. It may use the preprocessor for nothing else that lasts."""
    source, at = unit.file.source[body.start : body.end], definition.function.name_offset
    if _uses_counter(source, unit):
        raise CannotTune(no_copy(at, "it uses '__COUNTER__'", "use '__LINE__' instead", unit))
    names = []
    for _, words in directives(source):
        if words[:1] in (["define"], ["undef"]):
            names += words[1:2]
        elif words[:1] in (["include"], ["include_next"], ["import"]) or "_macro" in "".join(
            words[1:2]
        ):
            text = f"its body has '#{' '.join(words[:2])}'"
            raise CannotTune(no_copy(at, text, "move that out of the function", unit))
    return tuple(dict.fromkeys(names))


def _uses_counter(source: str, unit: Unit) -> bool:
    pending, seen = [source], set[str]()
    while pending:
        names = set(re.findall(r"[\w$]+", pending.pop())) - seen
        seen |= names
        pending += (unit.file.macros[name] for name in names if name in unit.file.macros)
    return "__COUNTER__" in seen
