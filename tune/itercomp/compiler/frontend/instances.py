"""Finds the instance of a template whose loops are read, and a test that tells it from the others.

template <class T, int N> void blur(T *x)    ->    __is_same(T, float) && N == (decltype(N))3LL
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from itercomp.compiler.frontend.definitions import Definition, definitions_in, plain_name
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit

_DEEPEST = 4  # templates that lead from a plain function to it
_PLAIN_TYPE = re.compile(r"[\w:<>, *-]+", re.ASCII)
_UNNAMED = "(anonymous namespace)::"
_KEYWORD = re.compile(
    r"const|volatile|(un)?signed|w?char(\d*_t)?|short|int|long|float|double|bool|void"
    r"|true|false|nullptr|_[A-Z_]\w*"
)


@dataclass(frozen=True, slots=True)
class Instance:
    function: Node  # its tree has the instance's types, and the template's places in the text
    test: str  # a constant expression within the template

    @property
    def names(self) -> frozenset[str]:
        """Of the types that it is given, which the template's own text does not lead to."""
        return frozenset(re.findall(r"[A-Za-z_]\w*", self.test))


def first_instance(template: Definition, unit: Unit) -> Instance | None:
    """The first that the file's own code uses, of those whose arguments the template can name."""
    for function in _instances(template, unit, _DEEPEST):
        if tests := _tests(function, template, unit):
            return Instance(function, " && ".join(tests))
    return None


def _instances(template: Definition, unit: Unit, depth: int) -> Iterator[Node]:
    name, seen = plain_name(template.function), set[int]()
    for user in _users(name, unit):
        if user.body.start == template.body.start:
            continue
        bodies: Iterator[Node] = iter([user.function])
        if user.function.is_templated:
            bodies = _instances(user, unit, depth - 1) if depth else iter(())
        for node in (node for body in bodies for node in body.walk()):
            named = node.declaration if node.kind in ("name", "member") else None
            function = named.definition if named and named.name == name else None
            if function is None or function.is_templated or not function.children:
                continue
            if function.children[-1].start == template.body.start and function.instance not in seen:
                seen.add(function.instance)
                yield function


def _users(name: str, unit: Unit) -> Iterator[Definition]:
    """Those whose text may call it."""
    word = name if name.isidentifier() else name.removeprefix("operator").strip()[:1]
    for declaration in unit.declarations:
        if word in unit.source_of(declaration) and not unit.is_system(declaration.nodes[-1]):
            found = definitions_in(declaration, unit)
            yield from (each for each in found if word in unit.source_of(each.body))


def _tests(function: Node, template: Definition, unit: Unit) -> list[str]:
    """Empty where one cannot be written."""
    if function.names_local_type:
        return []
    pairs: list[tuple[str, str | int | None]] = []
    if template.function.is_template:
        parameters = [each for each in template.function.children if each.is_template_parameter]
        arguments = function.template_arguments
        if len(parameters) != len(arguments) or template.function.is_member:
            return []
        for parameter, argument in zip(parameters, arguments, strict=True):
            # `auto N` is another instance for each type of N.
            is_known = isinstance(argument, str) or parameter.type.arithmetic
            pairs.append((parameter.name, argument if is_known else None))
    elif function.is_method:
        pairs.append((function.owners[-1], function.owner_type))  # within it, its name is its type
    tests = [_test(name, argument, template, unit) for name, argument in pairs]
    return list(filter(None, tests)) if all(tests) else []


def _test(name: str, argument: str | int | None, template: Definition, unit: Unit) -> str | None:
    if argument is None or not name.isidentifier():
        return None
    if isinstance(argument, int):
        # libclang extends the sign of any type, and so gives -1 for `true`.
        return f"{name} == (decltype({name})){argument}LL"
    type_ = _from_anywhere(argument, template, unit)
    return type_ and f"__is_same({name}, {type_})"


def _from_anywhere(spelling: str, template: Definition, unit: Unit) -> str | None:
    """Grid<Pixel>    ->    ::Grid<::Pixel>

    Within the template, `Pixel` may be a parameter or another namespace's type.
    """
    type_, before = spelling.replace(_UNNAMED, ""), unit.text[: template.body.start]
    names = (w for w in re.findall(r"\b[A-Za-z_]\w*", type_) if not _KEYWORD.fullmatch(w))
    if not _PLAIN_TYPE.fullmatch(type_) or not all(re.search(rf"\b{n}\b", before) for n in names):
        return None
    # A type of the same name outside an unnamed namespace would hide the one in it.
    for name in re.findall(rf"{re.escape(_UNNAMED)}(\w+)", spelling):
        if len({node.identity for node, _ in unit.named(name)}) > 1:
            return None
    return re.sub(
        r"(?<![\w:])[A-Za-z_]\w*",
        lambda w: w[0] if _KEYWORD.fullmatch(w[0]) else f"::{w[0]}",
        type_,
    )
